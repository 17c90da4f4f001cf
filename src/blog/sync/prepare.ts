import { isDeepStrictEqual } from 'node:util';
import * as l10n from '@vscode/l10n';
import { freshBody } from '../../markdown/merge/fresh-body';
import { withHeldLineEnds } from '../../markdown/merge/line-ends';
import { parsePost, type LocalImage, type ParsedPost } from '../../markdown/post';
import type { Flaw } from '../../markdown/text';
import { translate, type Translation } from '../../markdown/translate/translate';
import { sampleUploadAddress } from '../../velog/addresses';
import type { Post } from '../../velog/operations';
import type { FileMemo } from '../disk/file-memo';
import type { SmallText } from '../drawing/post-diagrams';
import type { Studio } from '../drawing/studio';
import type { Place } from '../images/find-file';
import type { Picture } from '../images/picture';
import type { UploadRecord } from '../images/upload-record';
import { fileProblem } from '../problem';
import { factsOf } from '../pull/fields';
import type { Content } from '../write/content';
import { contentFlaws } from '../write/limits';
import { loadPictures } from './load-pictures';
import { isUnedited, localDigestOf, parseRev } from './rev';
import type { Around } from './surveyor';
import { fieldsAsHeld } from './untouched-fields';

export interface Source extends Place {
  text: string;
  around: Around;
  record: Pick<UploadRecord, 'addressOf'>;
  username: string;
  signal: AbortSignal;
  byAgent?: boolean;
  /** Without it diagrams are read, and not drawn. */
  studio: Pick<Studio, 'render'> | undefined;
  /** Spares a check that runs at every keystroke the reading of each image. */
  remembered?: FileMemo<Picture | string>;
  report: (progress: string) => void;
}

/** A file that has passed every check that needs no network. */
export interface Prepared {
  post: ParsedPost;
  /** The last part of `velog_rev`. */
  localDigest: string;
  /** About the diagrams that were drawn, and pictures that are broken on Velog too. */
  warnings: Flaw[];
  /** Those of the warnings that say a drawn diagram is hard to read. */
  smallText: SmallText[];
  content(translation?: Translation): Content;
  /** `velog_rev` is no signature, so what it excused is refused unless the real post has that flaw too. */
  confirmExcuses: (stored: Post) => void;
  /** Each distinct picture. */
  pictures: Picture[];
  /** Each distinct picture that has no address yet. */
  toUpload: () => Picture[];
}

/** Throws one Problem that lists everything wrong with the file. */
export async function prepare(source: Source): Promise<Prepared> {
  const { flaws, ...prepared } = await inspect(source);
  if (flaws.length > 0) throw fileProblem(flaws);
  return prepared;
}

export interface Inspected extends Prepared {
  /** What would stop a save. */
  flaws: Flaw[];
  /** The image that a flaw is about. */
  imageOf: ReadonlyMap<Flaw, { image: LocalImage; isMissing: boolean }>;
  shown: ReadonlyMap<LocalImage, Picture>;
}

export async function inspect(source: Source): Promise<Inspected> {
  const { record, around } = source;
  const { base, held } = around;
  const post = parsePost(source.text, source.fileName, around);
  const { pictures, missing, imageOf, flaws: imageFlaws, warnings, smallText } = await loadPictures(post, source);
  const addressOf = (image: LocalImage) =>
    missing.has(image)
      ? undefined
      : (record.addressOf(pictures.get(image)?.hash ?? '', pictures.get(image)?.file) ??
        sampleUploadAddress(source.username));
  const { title, fields } = post;
  const asHeld = fieldsAsHeld(post, base);
  const content = (translation?: Translation): Content => {
    const body = translate(
      post.body(addressOf, (image) => pictures.get(image)?.alt),
      translation,
    );
    return {
      ...asHeld,
      title: around.isBare ? undefined : asHeld.title,
      body: held ? withHeldLineEnds(body, held, !around.isBare) : body,
      thumbnail: post.thumbnail((image) => addressOf(image) ?? image.target),
      slug: fields.slug?.value,
      series: fields.series?.value,
    };
  };

  const lineOf = (field: keyof Content) =>
    field === 'body'
      ? post.bodyLine
      : field === 'title'
        ? title.line
        : (fields[field === 'seriesId' ? 'series' : field]?.line ?? 1);
  const localDigest = localDigestOf(post, pictures.values());
  const id = fields.id?.value;
  // An unedited file says what Velog holds, which for an old post can be outside today's rules.
  const isAsSynced = Boolean(id) && isUnedited({ rev: parseRev(fields.rev?.value), localDigest });
  const isUntouched = (field: keyof Content, sent: Content) =>
    base !== undefined &&
    field !== 'body' &&
    field !== 'seriesId' &&
    isDeepStrictEqual(sent[field], factsOf(base)[field]);
  const untranslated = content();
  const limitFlaws = contentFlaws(untranslated)
    .filter(({ field }) => !isUntouched(field, untranslated))
    .map(({ field, message }) => ({ field, line: lineOf(field), message }));
  const broken = id && missing.size > 0 ? await source.brokenOnVelog(id) : undefined;
  if (base && broken) for (const target of [...freshBody(base.body).images, base.thumbnail ?? '']) broken.add(target);
  const notFound = new Map<string, Flaw>();
  for (const [{ target, isHeld }, flaw] of missing) {
    if (!isHeld && !isAsSynced && !broken?.has(target)) notFound.set(`${flaw.line} ${flaw.message}`, flaw);
    else warnings.push({ line: flaw.line, message: l10n.t('This image leads nowhere, on Velog as here.') });
  }
  const confirmExcuses = (stored: Post) => {
    const excused = [...missing].filter(([{ target, isHeld }]) => !isHeld && !broken?.has(target));
    const alsoBroken = new Set(excused.length > 0 ? [...freshBody(stored.body).images, stored.thumbnail] : []);
    const held =
      limitFlaws.length > 0 ? contentFlaws({ ...factsOf(stored), tags: stored.tags, body: stored.body }) : [];
    const unfounded = [
      ...excused.flatMap(([{ target }, flaw]) => (alsoBroken.has(target) ? [] : flaw)),
      ...limitFlaws.filter(({ field }) => !held.some((flaw) => flaw.field === field)),
    ];
    if (unfounded.length > 0) throw fileProblem(unfounded);
  };
  const flaws = [
    ...post.flaws,
    ...notFound.values(),
    ...imageFlaws,
    ...(isAsSynced ? [] : limitFlaws).map(({ line, message }) => ({ line, message })),
  ].sort((a, b) => a.line - b.line);

  const distinct = [
    ...new Map(
      [...pictures].flatMap(([{ isHeld }, picture]) => (isHeld ? [] : [[picture.hash, picture] as const])),
    ).values(),
  ];
  return {
    flaws,
    imageOf,
    shown: pictures,
    post,
    localDigest,
    warnings,
    smallText,
    content,
    confirmExcuses,
    pictures: distinct,
    toUpload: () => distinct.filter(({ hash }) => record.addressOf(hash) === undefined),
  };
}
