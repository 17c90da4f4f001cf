import type { Box } from '../../diagram/geometry';
import type { ReadAsset } from './assets';
import { element } from './svg';

/** As Iconify packs a set of pictures. */
interface PictureSet {
  icons: Record<string, { body: string } | undefined>;
  aliases: Record<string, { parent: string; hFlip?: boolean } | undefined>;
  width: number;
}

const SKIN_TONES = ['light', 'medium-light', 'medium', 'medium-dark', 'dark'];
const RIGHT_HAND = 'backhand-index-pointing-right';

/** The set has 👉 as a mirror image of 👈, and its index leaves such pictures out. */
const UNLISTED = Object.fromEntries<string>([
  ['1f449', RIGHT_HAND],
  ...SKIN_TONES.map((tone, index) => [`1f449-${(0x1f3fb + index).toString(16)}`, `${RIGHT_HAND}-${tone}`] as const),
]);

/** Colour emoji as SVG. The pictures are large, so they are read only when one is drawn. */
export class Emoji {
  #names: Record<string, string | undefined> | undefined;
  #pictures: PictureSet | undefined;

  constructor(private readonly read: ReadAsset) {}

  nameOf(grapheme: string): string | undefined {
    this.#names ??= {
      ...UNLISTED,
      ...(JSON.parse(this.read('emoji-names.json').toString()) as Record<string, string>),
    };
    const codes = Array.from(grapheme.replace(/\p{Variation_Selector}/gu, ''), (sign) => sign.codePointAt(0) ?? 0);
    return this.#names[codes.map((code) => code.toString(16).padStart(4, '0')).join('-')];
  }

  markup(name: string, { x, y, w }: Box): string {
    this.#pictures ??= JSON.parse(this.read('emoji-pictures.json').toString()) as PictureSet;
    const { icons, aliases, width } = this.#pictures;
    const { parent = name, hFlip = false } = aliases[name] ?? {};
    // Two pictures may use one id for different things.
    const body = icons[parent]?.body.replace(/ id="|href="#|url\(#/g, `$&${name}-`);
    const scale = w / width;
    const transform = `translate(${hFlip ? x + w : x} ${y}) scale(${hFlip ? -scale : scale} ${scale})`;
    // Nothing is inherited from the words around it.
    return element('g', { transform, fill: '#000', stroke: 'none' }, body);
  }
}
