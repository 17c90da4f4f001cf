import { contrast, paletteOf } from '../../src/diagram/scene/palette';
import { imageOf, type Svg } from './svg-image';

/** Ratios of contrast. An author's own colour, such as white on amber, is allowed less than one that Mermaid chose. */
const [LEAST_FOR_OWN, LEAST] = [2, 3];
const [INK, WHITE] = [paletteOf('light').ink, '#ffffff'];
const ONLY_WORDS = '*{visibility:hidden!important}[data-words]{visibility:visible!important}';

/** The colours of one run of words and of what lies behind it, each summed over its pixels. */
interface Sums {
  weight: number;
  words: number[];
  behind: number[];
}

/**
 * Mermaid uses one colour for words on many fills, and a `style` can change either without the other. So each run of
 * words is measured against what is really behind it, and only one that cannot be read gets another colour.
 */
export async function withReadableWords(picture: Svg, faces: string, ground: string, ownInks: string[]): Promise<Svg> {
  let count = 0;
  const numbered = picture.svg.replace(/<(?:text|tspan)(?=[\s>])/g, (tag) => `${tag} data-words="${count++}"`);
  const measured = await measure({ ...picture, svg: numbered }, count, faces, ground);
  const rules = Array.from(measured, ([run, { weight, ...sums }]) => {
    const [words, behind] = [hexOf(sums.words, weight), hexOf(sums.behind, weight)];
    const isOwn = ownInks.some((ink) => contrast(ink, words) < 1.05);
    if (contrast(words, behind) >= (isOwn ? LEAST_FOR_OWN : LEAST)) return '';
    const best = contrast(INK, behind) > contrast(WHITE, behind) ? INK : WHITE;
    return `[data-words="${run}"]{fill:${best}!important}`;
  });
  return { ...picture, svg: `<style>${rules.join('')}</style>${numbered}` };
}

/** The picture never enters the page, so its runs are told apart by painting each in a colour that spells its number. */
async function measure(picture: Svg, count: number, faces: string, ground: string): Promise<Map<number, Sums>> {
  const check = (high: number, low: number) => (high * 31 + low * 17 + 91) % 256;
  const spelt = Array.from({ length: count }, (_, run) => {
    const colour = `rgb(${run >> 8},${run & 255},${check(run >> 8, run & 255)})!important`;
    return `[data-words="${run}"]{fill:${colour};stroke:${colour}}`;
  });
  const solid = '*{opacity:1!important;fill-opacity:1!important;stroke-opacity:1!important;stroke-width:2px!important}';
  const [runs, words, behind] = await Promise.all([
    pixelsOf(picture, faces + ONLY_WORDS + solid + spelt.join('')),
    pixelsOf(picture, `${faces}${ONLY_WORDS}[data-words]{stroke:none!important}`),
    pixelsOf(picture, '[data-words]{visibility:hidden!important}', ground),
  ]);
  const measured = new Map<number, Sums>();
  for (let at = 0; at < runs.length; at += 4) {
    const weight = words[at + 3] ?? 0;
    if (weight === 0) continue;
    const [high = 0, low = 0, last, alpha] = runs.subarray(at, at + 4);
    // An emoji, or two runs that touch.
    if (alpha !== 255 || last !== check(high, low)) continue;
    const sums = measured.get(high * 256 + low) ?? { weight: 0, words: [0, 0, 0], behind: [0, 0, 0] };
    const add = (sum: number[], pixels: Uint8ClampedArray) =>
      sum.map((value, channel) => value + weight * (pixels[at + channel] ?? 0));
    measured.set(high * 256 + low, {
      weight: sums.weight + weight,
      words: add(sums.words, words),
      behind: add(sums.behind, behind),
    });
  }
  return measured;
}

async function pixelsOf(picture: Svg, css: string, ground = 'transparent'): Promise<Uint8ClampedArray> {
  const [width, height] = [Math.ceil(picture.width) || 1, Math.ceil(picture.height) || 1];
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!context) return new Uint8ClampedArray();
  context.fillStyle = ground;
  context.fillRect(0, 0, width, height);
  context.drawImage(await imageOf(picture, css), 0, 0, picture.width, picture.height);
  return context.getImageData(0, 0, width, height).data;
}

const hexOf = (sums: number[], weight: number) =>
  `#${sums
    .map((sum) =>
      Math.round(sum / weight)
        .toString(16)
        .padStart(2, '0'),
    )
    .join('')}`;
