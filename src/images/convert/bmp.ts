import { decode } from 'bmp-ts';
import type { Bitmap } from './bitmap';

const [HEADER_LENGTH, DEPTH, COMPRESSION, MASKS] = [14, 28, 30, 54];
const PLAIN_MASKS: Record<number, number[] | undefined> = { 16: [0x7c00, 0x3e0, 0x1f], 32: [0xff0000, 0xff00, 0xff] };

export function decodeBmp(file: Buffer): Bitmap {
  const [depth, compression] = [file.readUInt16LE(DEPTH), file.readUInt32LE(COMPRESSION)];
  const plain = PLAIN_MASKS[depth];
  // The longer headers always have masks, but they count only when the compression field says so.
  if (plain && compression === 0 && file.readUInt32LE(HEADER_LENGTH) > 40)
    plain.forEach((mask, index) => file.writeUInt32LE(mask, MASKS + 4 * index));

  const { data: pixels, width, height } = decode(file, { toRGBA: true });
  if (depth === 16) for (const channel of [0, 1, 2, 3]) stretch(pixels, channel, bitsOf(file, channel));
  // A picture with no alpha comes out with zeros there, and many programs write zeros themselves.
  let hasAlpha = false;
  for (let at = 3; at < pixels.length && !hasAlpha; at += 4) hasAlpha = pixels[at] !== 0;
  if (!hasAlpha) for (let at = 3; at < pixels.length; at += 4) pixels[at] = 255;
  return { pixels, width, height };
}

function bitsOf(file: Buffer, channel: number): number {
  const isLong = file.readUInt32LE(HEADER_LENGTH) >= 56;
  if (channel === 3 && !isLong) return 8;
  if (file.readUInt32LE(COMPRESSION) === 0 && channel < 3) return 5;
  return (
    file
      .readUInt32LE(MASKS + 4 * channel)
      .toString(2)
      .replaceAll('0', '').length || 8
  );
}

/** The library only shifts a short sample up, which makes white a light grey. */
function stretch(pixels: Uint8Array, channel: number, bits: number): void {
  const scale = 255 / (256 - 2 ** (8 - bits));
  for (let at = channel; at < pixels.length; at += 4) pixels[at] = Math.min(255, Math.round((pixels[at] ?? 0) * scale));
}
