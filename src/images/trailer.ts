import * as l10n from '@vscode/l10n';
import { hasText } from './bytes';
import { ImageRefused } from './refusal';

const GAIN_MAP_MARKS = ['ns.adobe.com/hdr-gain-map', 'urn:iso:std:iso:ts:21496', 'ns.apple.com/HDRGainMap'];
const SAMSUNG_HEADER_LENGTH = 12;
const SAMSUNG_ENTRY_LENGTH = 12;

/**
 * Judges what follows a PNG, GIF or WebP. It is never uploaded, but anything other than padding or a phone's
 * trailer suggests that the file is not what the writer takes it for.
 */
export function checkTrailer(trailer: Buffer): void {
  const padding = leadingZeros(trailer);
  if (padding === trailer.length || isSamsungTrailer(trailer, padding) || isVideo(trailer) || isGainMap(trailer))
    return;
  throw new ImageRefused(
    'image.trailing-data',
    l10n.t('The file has other data after the end of the picture. Export it again from an image editor.'),
  );
}

function leadingZeros(bytes: Buffer): number {
  let count = 0;
  while (count < bytes.length && bytes[count] === 0) count++;
  return count;
}

/** Records, then a directory that points back at each of them, then the directory's length and "SEFT". */
function isSamsungTrailer(trailer: Buffer, padding: number): boolean {
  const footer = trailer.length - 8;
  if (footer < 0 || !hasText(trailer, 'SEFT', footer + 4)) return false;
  const directory = footer - trailer.readUInt32LE(footer);
  if (directory < 0 || !hasText(trailer, 'SEFH', directory)) return false;
  let firstRecord = directory;
  for (let at = directory + SAMSUNG_HEADER_LENGTH; at + SAMSUNG_ENTRY_LENGTH <= footer; at += SAMSUNG_ENTRY_LENGTH) {
    firstRecord = Math.min(firstRecord, directory - trailer.readUInt32LE(at + 4));
  }
  return firstRecord <= padding;
}

function isVideo(trailer: Buffer): boolean {
  return hasText(trailer, '\0\0\0') && hasText(trailer, 'ftyp', 4);
}

function isGainMap(trailer: Buffer): boolean {
  return hasText(trailer, '\xff\xd8\xff') && GAIN_MAP_MARKS.some((mark) => trailer.includes(mark));
}
