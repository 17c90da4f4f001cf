import { buffer } from 'node:stream/consumers';
import { createDeflate, deflateSync } from 'node:zlib';
import { latin1, uint32BE } from '../bytes';
import { writeChunk } from '../png/chunks';
import { PNG_SIGNATURE } from '../sniff';
import type { Bitmap } from './bitmap';

const EIGHT_BIT_RGBA = Uint8Array.of(8, 6, 0, 0, 0);
const BAND_ROWS = 256;
const FILTER_SUB = 1;

/** resvg can make a PNG too, but Node's zlib is much faster than WebAssembly that has only just started. */
export async function pngOf(bitmap: Bitmap, { isPhoto = false } = {}): Promise<Buffer> {
  const { width, height, profile } = bitmap;
  return Buffer.concat([
    latin1(PNG_SIGNATURE),
    ...writeChunk('IHDR', uint32BE(width), uint32BE(height), EIGHT_BIT_RGBA),
    ...(profile ? writeChunk('iCCP', latin1('ICC\0\0'), deflateSync(profile)) : []),
    ...writeChunk('IDAT', await deflated(bitmap, isPhoto)),
    ...writeChunk('IEND'),
  ]);
}

/** A band at a time, so that there is no second copy of a large picture. */
async function deflated({ pixels, width, height }: Bitmap, isPhoto: boolean): Promise<Buffer> {
  const deflate = createDeflate();
  const packed = buffer(deflate);
  const row = width * 4;
  // The first byte of each row names its filter. Flat colours pack well with none.
  const band = Buffer.alloc((row + 1) * Math.min(height, BAND_ROWS));
  for (let top = 0; top < height; top += BAND_ROWS) {
    const rows = Math.min(BAND_ROWS, height - top);
    for (let y = 0; y < rows; y++) {
      const line = band.subarray(y * (row + 1), (y + 1) * (row + 1));
      line.set(pixels.subarray((top + y) * row, (top + y + 1) * row), 1);
      if (isPhoto) subtractLeft(line);
    }
    await new Promise((resolve) => deflate.write(band.subarray(0, rows * (row + 1)), resolve));
  }
  deflate.end();
  return packed;
}

function subtractLeft(line: Buffer): void {
  line[0] = FILTER_SUB;
  for (let at = line.length - 1; at > 4; at--) line[at] = (line[at] ?? 0) - (line[at - 4] ?? 0);
}
