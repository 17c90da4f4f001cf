import * as l10n from '@vscode/l10n';
import { validateImage } from '../../images/validate';
import { parsePost, type LocalImage, type ParsedPost } from '../../markdown/post';
import type { Flaw } from '../../markdown/text';
import { sampleUploadAddress } from '../../velog/addresses';
import { isWithinReach, MAX_AGENT_UPLOAD_BYTES, outOfBounds, tooLargeForAgent } from '../agent-limits';
import { digestOf } from '../digest';
import type { Workspace } from '../disk/workspace';
import { ImageFinder } from '../images/find-file';
import { notFound, pictureInFile, pictureInText, whyNot, type Picture } from '../images/picture';
import type { UploadRecord } from '../images/upload-record';
import { Problem } from '../problem';
import type { Content } from '../write/content';
import { contentFlaws } from '../write/limits';

export interface Source {
  text: string;
  /** The title of last resort; empty for a document that has no file yet. */
  fileName: string;
  /** Where relative paths start. */
  folder: string | undefined;
  workspace: Workspace;
  record: UploadRecord;
  username: string;
  signal: AbortSignal;
  byAgent?: boolean;
}

/** A file that has passed every check that needs no network. */
export interface Prepared {
  post: ParsedPost;
  /** The last part of `velog_rev`. */
  localDigest: string;
  content(): Content;
  /** Each distinct picture that has no address yet. */
  toUpload(): Picture[];
}

/** Throws one Problem that lists everything wrong with the file. */
export async function prepare(source: Source): Promise<Prepared> {
  const { record } = source;
  const post = parsePost(source.text, source.fileName);
  const { pictures, flaws: imageFlaws } = await loadPictures(post, source);
  const addressOf = (image: LocalImage) =>
    record.addressOf(pictures.get(image)?.hash ?? '') ?? sampleUploadAddress(source.username);
  const { title, fields } = post;
  const content = (): Content => ({
    title: title.value,
    body: post.body(addressOf),
    thumbnail: post.thumbnail(addressOf),
    tags: fields.tags?.value,
    description: fields.description?.value,
    slug: fields.slug?.value,
    series: fields.series?.value,
  });

  const lineOf = (field: keyof Content) =>
    field === 'body'
      ? post.bodyLine
      : field === 'title'
        ? title.line
        : (fields[field === 'seriesId' ? 'series' : field]?.line ?? 1);
  const limitFlaws = contentFlaws(content()).map(({ field, message }) => ({ line: lineOf(field), message }));
  const flaws = [...post.flaws, ...imageFlaws, ...limitFlaws].sort((a, b) => a.line - b.line);
  if (flaws.length > 0) throw fileProblem(flaws);

  const hashes = [...pictures.values()].map(({ hash }) => hash);
  const distinct = [...new Map([...pictures.values()].map((picture) => [picture.hash, picture])).values()];
  return {
    post,
    localDigest: digestOf([post.essence, title.value, hashes]),
    content,
    toUpload: () => distinct.filter(({ hash }) => record.addressOf(hash) === undefined),
  };
}

export const fileProblem = (flaws: readonly Flaw[]) =>
  new Problem(
    'file.flawed',
    {
      what: flaws.length === 1 ? l10n.t('The post has a problem.') : l10n.t('The post has {0} problems.', flaws.length),
      state: l10n.t('Nothing was sent.'),
    },
    flaws,
  );

async function loadPictures(post: ParsedPost, { workspace, folder, fileName, record, signal, byAgent }: Source) {
  const finder = new ImageFinder(workspace, folder, post.fields.mediaFolder?.value, fileName);
  const inFiles = new Map<string, Picture | string>();

  /** Resolves with the picture, or with the reason why it cannot be uploaded. */
  const checked = async (label: string, load: () => Promise<[Picture, Uint8Array]> | [Picture, Uint8Array]) => {
    try {
      const [picture, bytes] = await load();
      if (record.addressOf(picture.hash) !== undefined) return picture;
      if (byAgent && bytes.length > MAX_AGENT_UPLOAD_BYTES) return tooLargeForAgent(label).message;
      await validateImage(bytes);
      return picture;
    } catch (error) {
      return whyNot(label, error);
    }
  };
  const load = async ({ source, target, role }: LocalImage): Promise<Picture | string> => {
    if (source.kind === 'embedded') {
      const label = l10n.t('embedded image');
      return checked(label, () => pictureInText(source.bytes, label));
    }
    const typed = (source.spellings[0] ?? target).slice(0, 300).normalize('NFC');
    const [file, ...others] = await finder.find(source.spellings, role);
    if (file === undefined) return notFound(typed);
    if (others.length > 0) {
      const choices = [file, ...others.slice(0, 4)].map((match) => workspace.label(match)).join(', ');
      return l10n.t('"{0}" could be any of these files: {1}. Write its exact path.', typed, choices);
    }
    if (byAgent && !(await isWithinReach(file, workspace))) return outOfBounds(typed).message;
    const result = inFiles.get(file) ?? (await checked(typed, () => pictureInFile(file, typed)));
    inFiles.set(file, result);
    return result;
  };

  const pictures = new Map<LocalImage, Picture>();
  const flaws = new Map<string, Flaw>();
  for (const image of post.images) {
    signal.throwIfAborted();
    const result = await load(image);
    if (typeof result === 'string') flaws.set(`${image.line} ${result}`, { line: image.line, message: result });
    else pictures.set(image, result);
  }
  return { pictures, flaws: [...flaws.values()] };
}
