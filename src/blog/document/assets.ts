import * as l10n from '@vscode/l10n';
import pMap from 'p-map';
import { MAX_SOURCE_CHARACTERS } from '../../diagram/limits';
import { FileMemo } from '../../disk/file-memo';
import { errorCode, isNotUtf8, NotReadable, readOrdinaryFile, readText } from '../../disk/files';
import { ImageRefused } from '../../images/validate';
import { isDiagramFile } from '../../markdown/images/diagrams';
import type { LocalImage, ParsedPost } from '../../markdown/post';
import type { Post } from '../../velog/operations';
import { MAX_UPLOAD_BYTES } from '../../velog/rules';
import { digestOf, sha256 } from '../model/digest';
import { pictureOfBytes, type Picture } from '../model/picture';
import { remoteDigest } from '../model/post';
import { formatRev } from '../model/rev';
import type { Scope } from '../workspace/confine';
import type { ImageFinder } from '../workspace/find-image';
import { hashOf } from './diagram';

const READ_AT_ONCE = 8;

/** An image or a diagram that a post shows, or why it cannot be read. */
export type Asset = Picture | { label: string; fault: string; file?: string; isMissing?: boolean };

/** The one walk over a post's pictures. `velog_rev` and the upload record know each by its hash. */
export function assetsOf<InFile extends object>(post: ParsedPost, inFile: (image: LocalImage) => InFile | undefined) {
  const assets = new Map<LocalImage, Picture | InFile>();
  for (const image of post.images) {
    const { source, target } = image;
    const asset =
      source.kind === 'file'
        ? inFile(image)
        : source.kind === 'fence'
          ? { label: target, hash: hashOf(source), diagram: source, read: notDrawn }
          : pictureOfBytes(source.bytes, l10n.t('embedded image'));
    if (asset) assets.set(image, asset);
  }
  const digest = (title: string, shown: [LocalImage, Picture | InFile][]) =>
    digestOf([post.essence, title, shown.flatMap(([, asset]) => ('hash' in asset ? asset.hash : []))]);
  const { value: title, typed = title } = post.title;
  const [localDigest, earlier] = [digest(title, [...assets]), [...assets].filter(([image]) => !image.isDialect)];
  const isSame = earlier.length === assets.size && typed === title;
  return { assets, localDigest, earlierDigest: isSame ? localDigest : digest(typed, earlier) };
}

const notDrawn = () => Promise.resolve(undefined);

/** Finds and reads each file that a post shows. */
export async function readAssetFiles(post: ParsedPost, finder: ImageFinder, scope: Scope, isFresh: boolean) {
  const assetOf = async ({ target, role }: LocalImage, spellings: readonly string[]): Promise<Asset> => {
    const label = (spellings[0] ?? target).slice(0, 300).normalize('NFC');
    const [file, ...others] = await finder.find(spellings, role);
    if (file === undefined) return { label, fault: notFound(label), isMissing: true };
    if (others.length === 0) return readPicture(file, label, scope, isFresh);
    const choices = [file, ...others.slice(0, 4)].map((match) => scope.workspace.label(match)).join(', ');
    return { label, fault: l10n.t('"{0}" could be any of these files: {1}. Write its exact path.', label, choices) };
  };
  const byTarget = new Map<string, Promise<Asset>>();
  const read = async (image: LocalImage) => {
    scope.caller.signal.throwIfAborted();
    if (image.source.kind !== 'file') return [image, undefined] as const;
    const key = `${image.role} ${image.target}`;
    if (!byTarget.has(key)) byTarget.set(key, assetOf(image, image.source.spellings));
    return [image, await byTarget.get(key)] as const;
  };
  return new Map(await pMap(post.images, read, { concurrency: READ_AT_ONCE }));
}

const pictureFiles = new FileMemo<Omit<Picture, 'label'>>();

export async function readPicture(
  file: string,
  label: string,
  { unsaved }: Pick<Scope, 'unsaved'>,
  isFresh = false,
): Promise<Asset> {
  const isDiagram = isDiagramFile(file);
  const ofDiagram = (text: string) => {
    const diagram = { language: 'velog-diagram', text } as const;
    return { file, hash: hashOf(diagram), diagram, read: notDrawn };
  };
  const onDisk = async () => (isDiagram ? ofDiagram(await readText(file, 4 * MAX_SOURCE_CHARACTERS)) : imageIn(file));
  const typed = isDiagram ? unsaved.get(file) : undefined;
  try {
    return { label, ...(typed === undefined ? await pictureFiles.of(file, onDisk, { isFresh }) : ofDiagram(typed)) };
  } catch (error) {
    const isTooLong = isDiagram && error instanceof NotReadable && error.reason === 'too-large';
    const fault = isTooLong
      ? l10n.t('A diagram can have {0} characters at most.', MAX_SOURCE_CHARACTERS)
      : whyNot(label, error);
    return { label, file, fault };
  }
}

export async function imageIn(file: string): Promise<Omit<Picture, 'label'>> {
  const bytes = await readOrdinaryFile(file, MAX_UPLOAD_BYTES);
  return { file, hash: sha256(bytes), size: bytes.length, read: rereader(file, sha256(bytes)) };
}

/** Made apart from the first reading, so that it does not keep those bytes. */
const rereader = (file: string, hash: string) => async () => {
  const bytes = await readOrdinaryFile(file, MAX_UPLOAD_BYTES);
  return sha256(bytes) === hash ? bytes : undefined;
};

/** Says why an image cannot be uploaded. An error that is no fault of the image is thrown on. */
export function whyNot(label: string, error: unknown): string {
  if (error instanceof ImageRefused) return l10n.t('"{0}": {1}', label, error.message);
  if (error instanceof NotReadable) {
    return {
      folder: l10n.t('"{0}" is a folder, not an image.', label),
      special: l10n.t('"{0}" is a pipe or a device, not an image file.', label),
      'too-large': l10n.t('"{0}" is over the 30 MiB that Velog takes. Scale it down or compress it.', label),
    }[error.reason];
  }
  if (isNotUtf8(error)) return l10n.t('"{0}" is not UTF-8. Save it with that encoding.', label);
  const code = errorCode(error);
  if (code === undefined) throw error;
  return code === 'ENOENT' ? notFound(label) : l10n.t('"{0}" cannot be read ({1}).', label, code);
}

const notFound = (label: string) => l10n.t('The image "{0}" was not found.', label);

/** The `velog_rev` of a text that says all that a post does. `hashOfFile` stands in for the disk. */
export function revOf(post: ParsedPost, stored: Post, hashOfFile: (target: string) => string | undefined): string {
  const { localDigest } = assetsOf(post, ({ target }) => {
    const hash = hashOfFile(target);
    return hash === undefined ? undefined : { hash };
  });
  return formatRev({ remote: remoteDigest(stored), local: localDigest });
}
