import type { Box } from '../../diagram/geometry';
import type { ReadAsset } from './assets';
import { element } from './svg';

/** As Iconify packs a set of pictures. */
interface PictureSet {
  icons: Record<string, { body: string } | undefined>;
  width: number;
}

/** The set has this picture, and its index leaves it out. */
const UNLISTED = { '1f449': 'backhand-index-pointing-right' };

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
    const { icons, width } = (this.#pictures ??= JSON.parse(this.read('emoji-pictures.json').toString()) as PictureSet);
    // Two pictures may use one id for different things.
    const body = icons[name]?.body.replace(/ id="|href="#|url\(#/g, `$&${name}-`);
    // Nothing is inherited from the words around it.
    const paint = { fill: '#000', stroke: 'none' };
    return element('g', { transform: `translate(${x} ${y}) scale(${w / width})`, ...paint }, body);
  }
}
