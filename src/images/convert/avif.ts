import { cropped, mirrored, turned, type Bitmap } from './bitmap';
import type { Codecs } from './codecs';
import type { Box } from './heif-boxes';

type Decoded = { data: Uint8ClampedArray; width: number; height: number } | null;

/** The main picture, or the first frame. libavif leaves cropping, turning and mirroring to its caller. */
export async function decodeAvif(file: Buffer, properties: readonly Box[], codecs: Codecs): Promise<Bitmap> {
  const start = (await import('@jsquash/avif/codec/dec/avif_dec.js')).default as unknown as (options: {
    wasmBinary: Uint8Array;
  }) => Promise<{ decode(file: Uint8Array, depth: 8): Decoded }>;
  const image = (await start({ wasmBinary: codecs.wasm('avif.wasm') })).decode(file, 8);
  if (!image) throw new Error('undecodable picture');
  const { data, width, height } = image;
  const pixels = new Uint8Array(data.buffer, data.byteOffset, data.length);
  // Each counts once, however often the file names it.
  const steps = ['clap', 'irot', 'imir'].flatMap((name) => properties.find(({ type }) => type === name) ?? []);
  return steps.reduce(transformed, { pixels, width, height });
}

function transformed(bitmap: Bitmap, { type, data }: Box): Bitmap {
  if (type === 'clap') return withinAperture(bitmap, data);
  if (type === 'imir') return mirrored(bitmap, data.readUInt8() & 1 ? 'sides' : 'ends');
  return Array.from({ length: data.readUInt8() & 3 }).reduce<Bitmap>(turned, bitmap);
}

/** Four fractions: the size that is shown, and how far its centre is from the picture's. */
function withinAperture(bitmap: Bitmap, data: Buffer): Bitmap {
  const fraction = (index: number) => data.readInt32BE(8 * index) / data.readUInt32BE(8 * index + 4);
  const [width, height] = [Math.round(fraction(0)), Math.round(fraction(1))];
  const left = Math.floor(fraction(2) + (bitmap.width - width) / 2);
  const top = Math.floor(fraction(3) + (bitmap.height - height) / 2);
  const isInside = Math.min(left, top, bitmap.width - left - width, bitmap.height - top - height) >= 0;
  if (!isInside || width < 1 || height < 1) throw new Error('crop outside the picture');
  return cropped(bitmap, { left, top, width, height });
}
