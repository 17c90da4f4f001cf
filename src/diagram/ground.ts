import type { SvgDrawing } from './protocol';

/** Red, green, blue and alpha, not premultiplied. */
export interface Pixels {
  pixels: Uint8Array;
  width: number;
  height: number;
}

/** Greys, as in Velog's two themes. */
const [LIGHT, DARK] = [255, 18];
/** An ink above the first is lost on the light page, and one below the second on the dark page. */
const [PALE, DEEP] = [204, 115];
const MOST_PADDING = 16;

/**
 * Puts a painted SVG on a ground on which it can be read in both of Velog's themes, and centres it in a clear frame of
 * `frameWidth`. Nothing, if nothing was painted.
 */
export function onGround(painted: Pixels, { frameWidth }: Pick<SvgDrawing, 'frameWidth'>): Pixels | undefined {
  const { pixels: from, width, height } = painted;
  if (from.every((value, at) => at % 4 !== 3 || value === 0)) return undefined;
  const ground = hasOwnGround(painted) ? undefined : groundFor(painted);
  // Exports are cut close, and a line on the very edge would merge with the page.
  const padding = ground === undefined ? 0 : Math.min(MOST_PADDING, Math.round(width / 50));
  const size = { width: Math.max(frameWidth, width + 2 * padding), height: height + 2 * padding };
  const pixels = new Uint8Array(size.width * size.height * 4);
  const left = (size.width - width) >> 1;
  for (let y = 0; y < size.height; y++) {
    const start = (y * size.width + left) * 4;
    if (y >= padding && y < padding + height)
      pixels.set(from.subarray((y - padding) * width * 4, (y - padding + 1) * width * 4), start);
    if (ground !== undefined) blend(pixels.subarray(start - 4 * padding, start + 4 * (width + padding)), ground);
  }
  return { pixels, ...size };
}

/** The outermost pixels do not count, since a ground of a fractional size covers them only in part. */
function hasOwnGround({ pixels, width, height }: Pixels): boolean {
  for (let y = 1; y < height - 1; y++)
    for (let x = 1; x < width - 1; x++) if (pixels[4 * (y * width + x) + 3] !== 255) return false;
  return true;
}

function blend(row: Uint8Array, ground: number): void {
  for (let at = 0; at < row.length; at += 4) {
    const alpha = (row[at + 3] ?? 0) / 255;
    for (let channel = at; channel < at + 3; channel++)
      row[channel] = Math.round((row[channel] ?? 0) * alpha + ground * (1 - alpha));
    row[at + 3] = 255;
  }
}

/** Judged by the inks that border on what is clear. A logo that shows on both pages needs no ground. */
function groundFor({ pixels, width }: Pixels): number | undefined {
  const isClear = (at: number) => (pixels[at + 3] ?? 255) < 128;
  let [edges, pale, deep] = [0, 0, 0];
  for (let at = 0; at < pixels.length; at += 4) {
    if (isClear(at) || !(isClear(at - 4) || isClear(at + 4) || isClear(at - 4 * width) || isClear(at + 4 * width)))
      continue;
    const luma = 0.299 * (pixels[at] ?? 0) + 0.587 * (pixels[at + 1] ?? 0) + 0.114 * (pixels[at + 2] ?? 0);
    edges++;
    if (luma > PALE) pale++;
    else if (luma < DEEP) deep++;
  }
  if (pale + deep < edges / 200) return undefined;
  // Pale cards are common beside dark text, and it is the text that must not be lost.
  return pale > 10 * deep && pale > edges / 5 ? DARK : LIGHT;
}
