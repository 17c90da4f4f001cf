import type { FrameBox } from '../limits';
import type { Size } from '../picture';

export interface Bitmap extends Size {
  /** Red, green, blue and alpha, not premultiplied. */
  pixels: Uint8Array;
  /** An ICC profile. Without one the colours are sRGB. */
  profile?: Uint8Array;
}

/** One number for each pixel. */
export const wholePixels = ({ pixels, width, height }: Bitmap) =>
  new Uint32Array(pixels.buffer, pixels.byteOffset, width * height);

/** A new picture, each of whose pixels is the one with the index that `sourceOf` gives. */
function rearranged(bitmap: Bitmap, { width, height }: Size, sourceOf: (x: number, y: number) => number): Bitmap {
  const [from, to] = [wholePixels(bitmap), new Uint32Array(width * height)];
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) to[y * width + x] = from[sourceOf(x, y)] ?? 0;
  return { ...bitmap, pixels: new Uint8Array(to.buffer), width, height };
}

export const cropped = (bitmap: Bitmap, box: FrameBox) =>
  rearranged(bitmap, box, (x, y) => (y + box.top) * bitmap.width + x + box.left);

/** A quarter turn, anticlockwise. */
export function turned(bitmap: Bitmap): Bitmap {
  const { width, height } = bitmap;
  return rearranged(bitmap, { width: height, height: width }, (x, y) => x * width + width - 1 - y);
}

export function mirrored(bitmap: Bitmap, swaps: 'sides' | 'ends'): Bitmap {
  const { width, height } = bitmap;
  return rearranged(bitmap, bitmap, (x, y) =>
    swaps === 'sides' ? y * width + width - 1 - x : (height - 1 - y) * width + x,
  );
}

/** Each pixel is the mean of four, weighted by their alpha so that hidden colours do not bleed in. */
export function halved(bitmap: Bitmap): Bitmap {
  const [from, width, height] = [bitmap.pixels, bitmap.width >> 1, bitmap.height >> 1];
  const [pixels, row] = [new Uint8Array(width * height * 4), bitmap.width * 4];
  const weighted = (at: number, channel: number) => (from[at + channel] ?? 0) * (from[at + 3] ?? 0);
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0; x < width; x++, to += 4) {
      const above = 2 * y * row + 8 * x;
      const below = above + row;
      const alpha = (from[above + 3] ?? 0) + (from[above + 7] ?? 0) + (from[below + 3] ?? 0) + (from[below + 7] ?? 0);
      for (let c = 0; c < 3; c++) {
        const sum = weighted(above, c) + weighted(above + 4, c) + weighted(below, c) + weighted(below + 4, c);
        pixels[to + c] = Math.round(sum / (alpha || 1));
      }
      pixels[to + 3] = Math.round(alpha / 4);
    }
  }
  return { ...bitmap, pixels, width, height };
}

export function undoPremultiplying(pixels: Uint8Array): void {
  for (let at = 0; at < pixels.length; at += 4) {
    const alpha = pixels[at + 3] ?? 0;
    if (alpha === 0 || alpha === 255) continue;
    for (let channel = at; channel < at + 3; channel++)
      pixels[channel] = Math.min(255, Math.round(((pixels[channel] ?? 0) * 255) / alpha));
  }
}
