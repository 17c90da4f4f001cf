import { isDeepStrictEqual } from 'node:util';
import * as l10n from '@vscode/l10n';
import { isDrawingName } from '../../markdown/images/reference';
import { freshBody } from '../../markdown/merge/fresh-body';
import { withHeldLineEnds } from '../../markdown/merge/line-ends';
import type { LocalImage } from '../../markdown/post';
import type { Flaw } from '../../markdown/text';
import { translate, type Translation } from '../../markdown/translate/translate';
import { sampleUploadAddress } from '../../velog/addresses';
import type { Post } from '../../velog/operations';
import type { Job } from '../document/job';
import { addressesIn, openUploadRecord, type Document } from '../document/read-document';
import { fieldsAsHeld } from '../document/untouched-fields';
import type { Content } from '../model/content';
import type { Excuse } from '../model/draft';
import type { Upload } from '../model/picture';
import { factsOf } from '../model/post';
import { isUnedited } from '../model/rev';
import { brief } from '../model/wording';
import { isDiagram, pictureLoader, tooManyDiagrams, type DrawingJob } from '../render/pictures';
import type { UploadRecord } from '../store/upload-record';
import { contentFlaws } from './limits';

/** A document after every check that needs no network, with its diagrams drawn. */
export interface Inspected {
  /** What stops a save. */
  flaws: Flaw[];
  /** About the diagrams that were drawn, and pictures that are broken on Velog too. */
  warnings: Flaw[];
  excused: Excuse[];
  /** The image that a flaw is about. */
  imageOf: Map<Flaw, { image: LocalImage; isMissing: boolean }>;
  pictures: Map<LocalImage, Upload>;
  record: UploadRecord;
}

export async function inspect(job: DrawingJob, document: Document): Promise<Inspected> {
  const { post, around, assets, id } = document;
  const record = await openUploadRecord(job, job.client.signedIn?.id ?? '', document.place);
  if (around.base && !job.redraws) record.keepShown(addressesIn([around.base]));
  const found: Inspected = {
    flaws: [...post.flaws],
    warnings: [],
    excused: [],
    imageOf: new Map(),
    pictures: new Map(),
    record,
  };
  // An unedited file says what Velog holds, which for an old post can be outside today's rules.
  const isAsSynced = id !== undefined && isUnedited(document);
  const load = pictureLoader(job, (hash) => record.addressOf(hash) !== undefined);
  const excess = tooManyDiagrams(post);
  if (excess) found.flaws.push(excess);
  let broken: Set<string> | undefined;
  for (const [image, asset] of excess ? [] : assets) {
    job.caller.signal.throwIfAborted();
    const { picture, problems, warnings } = await load(image, asset);
    const [flaw, isMissing] = [problems[0], 'fault' in asset && asset.isMissing === true];
    const passedOver = isMissing && whyNotShown(image);
    if (passedOver) {
      found.warnings.push({ line: image.line, message: passedOver });
      continue;
    }
    const isBroken =
      isMissing && (image.isHeld === true || (broken ??= await brokenOnVelog(job, document)).has(image.target));
    if (picture) found.pictures.set(image, picture);
    if (picture?.drawn !== undefined) record.requireDrawn(picture.hash, picture.drawn);
    if (flaw && (isMissing || !isDiagram(image))) found.imageOf.set(flaw, { image, isMissing });
    if (flaw && isMissing && isAsSynced && !isBroken) found.excused.push({ ...flaw, image: image.target });
    if (isBroken || (isMissing && isAsSynced))
      found.warnings.push({ line: image.line, message: l10n.t('This image leads nowhere, on Velog as here.') });
    else found.flaws.push(...problems);
    found.warnings.push(...warnings);
  }

  const content = contentOf(job, document, found);
  const held: Content | undefined = around.base && { ...factsOf(around.base), tags: around.base.tags };
  for (const { field, message } of contentFlaws(content)) {
    if (held && isDeepStrictEqual(content[field], held[field])) continue;
    const line = field === 'body' ? post.bodyLine : field === 'title' ? post.title.line : post.fields[field]?.line;
    const flaw = { line: line ?? 1, message };
    if (isAsSynced) found.excused.push({ ...flaw, field });
    else found.flaws.push(flaw);
  }
  return { ...found, flaws: distinct(found.flaws).sort((a, b) => a.line - b.line), warnings: distinct(found.warnings) };
}

/** A post does without these, so their absence stops no save. */
function whyNotShown({ target, role, isDialect }: LocalImage): string | undefined {
  if (role !== 'body' && isDrawingName(target))
    return l10n.t(
      '"{0}" has no exported picture, so only its name is sent. Turn on Auto-export PNG in Excalidraw.',
      brief(target),
    );
  return role !== 'body' && isDialect
    ? l10n.t('The cover "{0}" was not found, so it is not the thumbnail.', brief(target))
    : undefined;
}

const distinct = (flaws: readonly Flaw[]) => [
  ...new Map(flaws.map((flaw) => [`${flaw.line} ${flaw.message}`, flaw])).values(),
];

const imagesOn = (post: Post | undefined) => (post ? [...freshBody(post.body).images, post.thumbnail ?? ''] : []);

/** The paths in a post that led nowhere on Velog, when it was last pulled or backed up. */
async function brokenOnVelog({ history }: Job, { id, around }: Document): Promise<Set<string>> {
  return new Set(
    id === undefined ? [] : [around.base, around.record?.stored, await history.base(id)].flatMap(imagesOn),
  );
}

/** Those of the excused flaws that the real post does not have. */
export function unfounded(excused: readonly Excuse[], post: Post): Flaw[] {
  if (excused.length === 0) return [];
  const images = new Set(imagesOn(post));
  const fields = contentFlaws({ ...factsOf(post), tags: post.tags, body: post.body }).map(({ field }) => field);
  return excused.filter(
    (excuse) => !('image' in excuse ? images.has(excuse.image) : fields.some((field) => field === excuse.field)),
  );
}

/** What a document says, with a stand-in address for each picture that is not uploaded yet. */
export function contentOf(
  { client }: Job,
  { post, around: { base, held, isBare } }: Document,
  { pictures, record }: Pick<Inspected, 'pictures' | 'record'>,
  translation?: Translation,
): Content {
  const standIn = sampleUploadAddress(client.signedIn?.username ?? '');
  const addressOf = (image: LocalImage) => {
    const picture = pictures.get(image);
    return picture && (record.addressOf(picture.hash, picture.file) ?? standIn);
  };
  const restOf = (image: LocalImage) => {
    const { alt, parts } = pictures.get(image) ?? {};
    const origin = record.originOf(addressOf(image) ?? '');
    return { alt, more: origin ? origin.more : parts?.map(({ hash }) => record.addressOf(hash) ?? standIn) };
  };
  const translated = translate(post.body(addressOf, restOf), translation);
  const body = held ? withHeldLineEnds(translated, held, !isBare) : translated;
  if (isBare) return { body };
  const { slug, series } = post.fields;
  const thumbnail = post.thumbnail((image) => addressOf(image) ?? (image.isDialect ? undefined : image.target));
  return { ...fieldsAsHeld(post, base), body, thumbnail, slug: slug?.value, series: series?.value };
}

/** Each picture once. */
export const distinctPictures = ({ pictures }: Inspected) => [
  ...new Map([...pictures.values()].map((picture) => [picture.hash, picture])).values(),
];

/** A diagram's later parts come first, since the line that records the diagram holds their addresses. */
export function unsentPictures(inspected: Inspected): Upload[] {
  const isUnsent = ({ hash }: Upload) => inspected.record.addressOf(hash) === undefined;
  return distinctPictures(inspected)
    .filter(isUnsent)
    .flatMap((picture) => [...(picture.parts ?? []).filter(isUnsent), picture]);
}
