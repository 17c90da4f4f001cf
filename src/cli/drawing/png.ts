import { buffer } from 'node:stream/consumers';
import { crc32, createDeflate } from 'node:zlib';

/** Red, green, blue and alpha, not premultiplied. */
export interface Bitmap {
  pixels: Uint8Array;
  width: number;
  height: number;
}

const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
const EIGHT_BIT_RGBA = [8, 6, 0, 0, 0];
const BAND_ROWS = 256;

/** resvg can make a PNG too, but Node's zlib is much faster than WebAssembly that has only just started. */
export async function pngOf(bitmap: Bitmap): Promise<Buffer> {
  const header = Buffer.concat([uint32(bitmap.width), uint32(bitmap.height), Buffer.from(EIGHT_BIT_RGBA)]);
  const data = await deflated(bitmap);
  return Buffer.concat([SIGNATURE, chunk('IHDR', header), chunk('IDAT', data), chunk('IEND', Buffer.alloc(0))]);
}

/** A band at a time, so that there is no second copy of a large picture. */
async function deflated({ pixels, width, height }: Bitmap): Promise<Buffer> {
  const deflate = createDeflate();
  const packed = buffer(deflate);
  const row = width * 4;
  // The first byte of each row names its filter. Flat colours pack well with none.
  const band = Buffer.alloc((row + 1) * BAND_ROWS);
  for (let top = 0; top < height; top += BAND_ROWS) {
    const rows = Math.min(BAND_ROWS, height - top);
    for (let y = 0; y < rows; y++) band.set(pixels.subarray((top + y) * row, (top + y + 1) * row), y * (row + 1) + 1);
    await new Promise((resolve) => deflate.write(band.subarray(0, rows * (row + 1)), resolve));
  }
  deflate.end();
  return packed;
}

function chunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([uint32(data.length), body, uint32(crc32(body))]);
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
