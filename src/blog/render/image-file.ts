import * as l10n from '@vscode/l10n';
import { NotReadable } from '../../disk/files';
import { convertedFormatOf, isConvertedFormat, type ConvertedFormat } from '../../images/convert/formats';
import { otherFormatOf } from '../../images/sniff';
import { ImageRefused, validateImage } from '../../images/validate';
import { MAX_UPLOAD_BYTES } from '../../velog/rules';
import { whyNot } from '../document/assets';
import { MAX_AGENT_UPLOAD_BYTES, tooLargeForAgent } from '../model/agent-limits';
import type { Picture, Upload } from '../model/picture';
import { Problem } from '../model/problem';
import type { Caller } from '../model/question';
import { readOriginal, type Notes } from './original';
import type { Renderer } from './renderer';

export type Judged = { picture: Upload; warning?: string } | { refusal: Problem };

/** With a format, the file is converted. */
type Verdict = Notes & { format?: ConvertedFormat };

/** By the hash of the bytes and the file's ending, since a check runs at every keystroke. */
const verdicts = new Map<string, Verdict | ImageRefused>();

/**
 * The picture to upload for an image, or why there is none. Without a renderer, a file in another format is checked as
 * far as it can be without converting it, and has no bytes.
 */
export async function judgeImage(
  picture: Picture,
  caller: Caller,
  renderer: Pick<Renderer, 'convert'> | undefined,
): Promise<Judged> {
  const [{ label }, { isAgent, signal }] = [picture, caller];
  const checkSize = (size = 0) => {
    if (size > MAX_UPLOAD_BYTES) throw new NotReadable('too-large');
    if (isAgent && size > MAX_AGENT_UPLOAD_BYTES) throw tooLargeForAgent(label);
  };
  try {
    checkSize(picture.size);
    const { format, words, warning } = await verdictOn(picture);
    if (!format) return { picture };
    if (renderer) caller.report(l10n.t('Converting "{0}"…', label));
    const read = async () => renderer?.convert(picture, format, signal);
    const size = (await read())?.length;
    checkSize(size);
    const said = warning && l10n.t('"{0}": {1}', label, warning);
    return { picture: { ...picture, size, words, read }, warning: said };
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof Problem && !error.code.startsWith('drawing.')) return { refusal: error };
    const what = error instanceof Problem ? l10n.t('"{0}": {1}', label, error.wording.what) : whyNot(label, error);
    return { refusal: new Problem('image.refused', { what }) };
  }
}

async function verdictOn(picture: Picture): Promise<Verdict> {
  const { hash, file = '' } = picture;
  const key = hash + file.slice(file.lastIndexOf('.'));
  let verdict = verdicts.get(key);
  if (!verdict) {
    const bytes = await picture.read();
    // One that has changed meanwhile is refused by the upload.
    if (!bytes) return {};
    verdict = await examine(file, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)).catch((error: unknown) => {
      if (error instanceof ImageRefused) return error;
      throw error;
    });
    verdicts.set(key, verdict);
  }
  if (verdict instanceof ImageRefused) throw verdict;
  return verdict;
}

async function examine(name: string, bytes: Buffer): Promise<Verdict> {
  const format = convertedFormatOf(name, bytes);
  if (format) {
    const { words, warning } = await readOriginal(format, bytes);
    return { format, words, warning };
  }
  const claimed = otherFormatOf(bytes);
  if (isConvertedFormat(claimed)) {
    const message = l10n.t(
      'The image is in {0} format, which is converted only from a file whose name ends in .{1}. Give it that name, or export it as PNG or JPEG.',
      ...[claimed, claimed.toLowerCase()],
    );
    throw new ImageRefused('image.unsupported', message);
  }
  await validateImage(bytes);
  return {};
}
