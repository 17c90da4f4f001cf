import * as l10n from '@vscode/l10n';
import { ImageRefused } from '../../images/validate';
import { MAX_UPLOAD_BYTES } from '../../velog/rules';
import { sha256 } from '../digest';
import { errorCode, NotReadable, readOrdinaryFile } from '../disk/files';

/** An image to upload. Its bytes are read again when its turn comes, so that a post never holds them all. */
export interface Picture {
  label: string;
  /** Of the original bytes, or of a diagram's source. */
  hash: string;
  /** A diagram's own. */
  alt?: string;
  /** A diagram's source. */
  words?: string;
  /** Absent for an image embedded in the text. */
  file?: string;
  /** Resolves with nothing when the bytes have changed. */
  read(): Promise<Uint8Array | undefined>;
}

export async function pictureInFile(file: string, label: string): Promise<[Picture, Uint8Array]> {
  const bytes = await readOrdinaryFile(file, MAX_UPLOAD_BYTES);
  const hash = sha256(bytes);
  const read = async () => {
    const again = await readOrdinaryFile(file, MAX_UPLOAD_BYTES);
    return sha256(again) === hash ? again : undefined;
  };
  return [{ label, file, hash, read }, bytes];
}

export function pictureInText(bytes: Uint8Array, label: string): [Picture, Uint8Array] {
  if (bytes.length > MAX_UPLOAD_BYTES) throw new NotReadable('too-large');
  return [{ label, hash: sha256(bytes), read: () => Promise.resolve(bytes) }, bytes];
}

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
  const code = errorCode(error);
  if (code === undefined) throw error;
  return code === 'ENOENT' ? notFound(label) : l10n.t('"{0}" cannot be read ({1}).', label, code);
}

export const notFound = (label: string) => l10n.t('The image "{0}" was not found.', label);
