import { hasText } from './bytes';

export const EXIF_PREFIX = 'Exif\0\0';

const ORIENTATION_TAG = 0x0112;
const TYPE_SHORT = 3;
const TYPE_LONG = 4;
const ENTRY_LENGTH = 12;

/** A new EXIF block that holds only the orientation of the given one; nothing if that is upright or unreadable. */
export function orientationOnly(exif: Buffer): Buffer | undefined {
  const orientation = readOrientation(hasText(exif, 'Exif\0') ? exif.subarray(EXIF_PREFIX.length) : exif);
  if (orientation === undefined || orientation < 2 || orientation > 8) return undefined;
  const tiff = Buffer.alloc(26);
  tiff.write('MM\0*', 'latin1');
  tiff.writeUInt32BE(8, 4); // Where the directory starts.
  tiff.writeUInt16BE(1, 8); // Its one entry: tag, type, count and value.
  tiff.writeUInt16BE(ORIENTATION_TAG, 10);
  tiff.writeUInt16BE(TYPE_SHORT, 12);
  tiff.writeUInt32BE(1, 14);
  tiff.writeUInt16BE(orientation, 18);
  return tiff;
}

function readOrientation(tiff: Buffer): number | undefined {
  const littleEndian = hasText(tiff, 'II*\0');
  if (tiff.length < 8 || !(littleEndian || hasText(tiff, 'MM\0*'))) return undefined;
  const view = new DataView(tiff.buffer, tiff.byteOffset, tiff.length);
  const directory = view.getUint32(4, littleEndian);
  if (directory + 2 > tiff.length) return undefined;
  const end = Math.min(tiff.length, directory + 2 + view.getUint16(directory, littleEndian) * ENTRY_LENGTH);
  for (let entry = directory + 2; entry + ENTRY_LENGTH <= end; entry += ENTRY_LENGTH) {
    if (view.getUint16(entry, littleEndian) !== ORIENTATION_TAG) continue;
    const type = view.getUint16(entry + 2, littleEndian);
    if (type === TYPE_SHORT) return view.getUint16(entry + 8, littleEndian);
    if (type === TYPE_LONG) return view.getUint32(entry + 8, littleEndian);
  }
  return undefined;
}
