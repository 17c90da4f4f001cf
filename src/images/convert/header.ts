import type { Size } from '../picture';
import { damaged, truncated, unsupported } from '../refusal';
import type { RasterFormat } from './formats';
import { readHeif } from './heif-boxes';
import { CONVERSION_LIMITS, tooManyPixels } from './limits';

const BMP_HEADERS = 54;
const OS2_HEADER_LENGTHS = [12, 16, 64];

/** All that can be refused without decoding, which is quick enough for a check at every keystroke. */
export function checkHeader(format: RasterFormat, file: Buffer): { isAnimated: boolean } {
  const { sizes, isAnimated } = format === 'BMP' ? { sizes: [bmpSize(file)], isAnimated: false } : readHeif(file);
  sizes.forEach(checkDecodedSize);
  return { isAnimated };
}

export function checkDecodedSize({ width, height }: Size): void {
  if (width <= 0 || height <= 0) throw damaged('zero width or height');
  if (width * height > CONVERSION_LIMITS.pixels || Math.max(width, height) > CONVERSION_LIMITS.side)
    throw tooManyPixels();
}

function bmpSize(file: Buffer): Size {
  if (OS2_HEADER_LENGTHS.includes(file.readUInt32LE(14))) throw unsupported('OS/2 BMP');
  if (file.length < BMP_HEADERS) throw truncated();
  // A negative height says that the rows run from the top.
  const size = { width: file.readInt32LE(18), height: Math.abs(file.readInt32LE(22)) };
  checkDecodedSize(size);
  const isRunLength = [1, 2].includes(file.readUInt32LE(30));
  const length = isRunLength ? file.readUInt32LE(34) : (size.width * size.height * file.readUInt16LE(28)) / 8;
  if (file.readUInt32LE(10) + length > file.length) throw truncated();
  return size;
}
