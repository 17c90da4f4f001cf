import { BASELINE } from '../../diagram/font';
import { sum, type Box, type Point } from '../../diagram/geometry';
import { MARK } from '../../diagram/scene/palette';
import type { TextStyle } from '../../diagram/text';
import type { Glyph } from './face';
import type { Fonts, Sign } from './fonts';
import { element } from './svg';

export interface SetText {
  width: number;
  /** From the left end of its baseline: path data for the letters, and markup for what has colours of its own. */
  drawAt(start: Point): { outline: string; pictures: string };
}

/** In em. An emoji takes about the room that a system's would. */
const [EMOJI_ADVANCE, EMOJI_SIDE] = [1.25, 1.2];
const [LACKING_ADVANCE, LACKING_SIDE] = [1, 0.85];
/** Pretendard has no italic, so it is slanted as a browser slants it. */
const SLANT = 0.25;
/** A glyph that is drawn at each of these offsets, in em, is as heavy as bold Pretendard. */
const THICKENING = [-0.016, 0.016].flatMap((x) => [-0.012, 0.012].map((y): Point => [x, y]));

const advanceOf = (sign: Sign) => ('face' in sign ? sign.advance : 'emoji' in sign ? EMOJI_ADVANCE : LACKING_ADVANCE);

/** Measures and draws the text of one picture. It comes out as outlines, so no text can be taken for markup. */
export class Typesetter {
  /** The characters for which a mark has been drawn, since no font has them. */
  readonly lacking = new Set<string>();

  constructor(readonly fonts: Fonts) {}

  set(text: string, style: TextStyle): SetText {
    const { px, isBold, spacing = 0 } = style;
    const signs = this.fonts.signsOf(text, isBold);
    const stepOf = (sign: Sign) => advanceOf(sign) * px + spacing;
    return {
      width: sum(signs.map(stepOf)),
      drawAt: ([x, y]) => {
        let [outline, pictures] = ['', ''];
        for (const sign of signs) {
          if ('face' in sign) outline += outlineOf(sign, [x, y], style);
          else pictures += this.#pictureOf(sign, [x + (advanceOf(sign) * px) / 2, y - BASELINE * px], px);
          x += stepOf(sign);
        }
        return { outline, pictures };
      },
    };
  }

  #pictureOf(sign: Exclude<Sign, Glyph>, [x, y]: Point, px: number): string {
    const square = (em: number): Box => ({ x: x - (em * px) / 2, y: y - (em * px) / 2, w: em * px, h: em * px });
    if ('emoji' in sign) return this.fonts.emoji.markup(sign.emoji, square(EMOJI_SIDE));
    this.lacking.add(sign.lacking);
    const { w: width, h: height, ...corner } = square(LACKING_SIDE);
    return element('rect', { ...corner, width, height, rx: px / 6, fill: MARK, stroke: 'none' });
  }
}

function outlineOf({ face, id, offset, isThickened }: Glyph, [x, y]: Point, { px, isItalic }: TextStyle): string {
  const shiftedBy = ([right, higher]: Point) =>
    face.outline(id, ([across, up]) => [
      x + (across + offset[0] + right + (isItalic ? up * SLANT : 0)) * px,
      y - (up + offset[1] + higher) * px,
    ]);
  return isThickened ? THICKENING.map(shiftedBy).join('') : shiftedBy([0, 0]);
}
