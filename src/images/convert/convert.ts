import { decodeAvif } from './avif';
import { halved, wholePixels, type Bitmap } from './bitmap';
import { decodeBmp } from './bmp';
import type { Codecs } from './codecs';
import { withColours } from './colour';
import type { RasterFormat } from './formats';
import { checkDecodedSize } from './header';
import { decodeHeic } from './heic';
import { readHeif } from './heif-boxes';
import { jpegOf } from './jpeg';
import { CONVERSION_LIMITS } from './limits';
import { pngOf } from './png';

export interface Raster {
  format: RasterFormat;
  bytes: Uint8Array;
}

/** In a screenshot or a drawing, at least this share of the pixels are the same as the one before. */
const FLAT_SHARE = 0.7;
const PALETTE_COLOURS = 256;

/** Makes a new file from the pixels and the colour profile alone. Resolves with nothing when they cannot be decoded. */
export async function convertRaster(raster: Raster, codecs: Codecs): Promise<Uint8Array | undefined> {
  const decoded = await decode(raster, codecs).catch(() => undefined);
  if (!decoded) return undefined;
  const bitmap = decoded.width * decoded.height > CONVERSION_LIMITS.keptPixels ? halved(decoded) : decoded;
  const isPhoto = !isFlat(bitmap) && !(raster.format === 'BMP' && hasFewColours(bitmap));
  return isPhoto && isOpaque(bitmap) ? jpegOf(bitmap, codecs) : pngOf(bitmap, { isPhoto });
}

async function decode({ format, bytes }: Raster, codecs: Codecs): Promise<Bitmap> {
  const file = Buffer.from(bytes);
  if (format === 'BMP') return decodeBmp(file);
  const { properties, colours } = readHeif(file);
  const bitmap = await (format === 'HEIC' ? decodeHeic(file, codecs) : decodeAvif(file, properties, codecs));
  // The header may have said less.
  checkDecodedSize(bitmap);
  return withColours(bitmap, colours);
}

function isOpaque({ pixels }: Bitmap): boolean {
  for (let at = 3; at < pixels.length; at += 4) if (pixels[at] !== 255) return false;
  return true;
}

function isFlat(bitmap: Bitmap): boolean {
  const pixels = wholePixels(bitmap);
  let repeats = 0;
  for (let at = 1; at < pixels.length; at++) if (pixels[at] === pixels[at - 1]) repeats++;
  return repeats >= FLAT_SHARE * pixels.length;
}

function hasFewColours(bitmap: Bitmap): boolean {
  const colours = new Set<number>();
  return wholePixels(bitmap).every((colour) => colours.add(colour).size <= PALETTE_COLOURS);
}
