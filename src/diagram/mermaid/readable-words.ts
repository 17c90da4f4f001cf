import { contrast, paletteOf } from '../scene/palette';

/** Ratios of contrast. An author's own colour, such as white on amber, is allowed less than one that Mermaid chose. */
const [LEAST_FOR_OWN, LEAST] = [2, 3];
const [INK, WHITE] = [paletteOf('light').ink, '#ffffff'];

export interface Colouring {
  /** What the picture lies on. */
  ground: string;
  /** The colours that the author gave to words. */
  ownInks: string[];
}

/** Red, green, blue and alpha, not premultiplied. */
type Pixels = Uint8Array | Uint8ClampedArray;

/** One picture, painted three ways at one size. */
export interface Layers {
  /** Only the words, each run in its opaque `runColour`. */
  runs: Pixels;
  /** Only the words, as they are. */
  words: Pixels;
  /** All but the words, on the ground. */
  behind: Pixels;
}

/** The colours of one run of words and of what lies behind it, each summed over its pixels. */
interface Sums {
  weight: number;
  words: number[];
  behind: number[];
}

const check = (high: number, low: number) => (high * 31 + low * 17 + 91) % 256;

/** Runs are told apart in the pixels by a colour that spells their number. */
export const runColour = (run: number) => `rgb(${run >> 8},${run & 255},${check(run >> 8, run & 255)})`;

/**
 * Mermaid uses one colour for words on many fills, and a `style` can change either without the other. So each run of
 * words is measured against what is really behind it, and only one that cannot be read gets another colour.
 */
export function readableInks(layers: Layers, ownInks: string[]): Map<number, string> {
  const inks = new Map<number, string>();
  for (const [run, { weight, ...sums }] of measure(layers)) {
    const [words, behind] = [hexOf(sums.words, weight), hexOf(sums.behind, weight)];
    const isOwn = ownInks.some((ink) => contrast(ink, words) < 1.05);
    if (contrast(words, behind) >= (isOwn ? LEAST_FOR_OWN : LEAST)) continue;
    inks.set(run, contrast(INK, behind) > contrast(WHITE, behind) ? INK : WHITE);
  }
  return inks;
}

function measure({ runs, words, behind }: Layers): Map<number, Sums> {
  const measured = new Map<number, Sums>();
  for (let at = 0; at < runs.length; at += 4) {
    const weight = words[at + 3] ?? 0;
    if (weight === 0) continue;
    const [high = 0, low = 0, last, alpha] = runs.subarray(at, at + 4);
    // An emoji, or two runs that touch.
    if (alpha !== 255 || last !== check(high, low)) continue;
    const sums = measured.get(high * 256 + low) ?? { weight: 0, words: [0, 0, 0], behind: [0, 0, 0] };
    const add = (sum: number[], pixels: Pixels) =>
      sum.map((value, channel) => value + weight * (pixels[at + channel] ?? 0));
    measured.set(high * 256 + low, {
      weight: sums.weight + weight,
      words: add(sums.words, words),
      behind: add(sums.behind, behind),
    });
  }
  return measured;
}

const hexOf = (sums: number[], weight: number) =>
  `#${sums
    .map((sum) =>
      Math.round(sum / weight)
        .toString(16)
        .padStart(2, '0'),
    )
    .join('')}`;
