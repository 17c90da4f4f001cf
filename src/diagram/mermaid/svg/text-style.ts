import { ASCENT, BASELINE, HEAVIEST_REGULAR } from '../../font';
import type { TextStyle } from '../../text';

/** All that an element of Mermaid's inherits and that bears on where its letters go. */
export interface InheritedStyle extends TextStyle {
  /** The share of a line that lies before its position. */
  anchor: number;
  /** From a line's position down to its baseline, in em. */
  drop: number;
  decoration: string;
  keepsSpaces: boolean;
}

const ROOT_PX = 16;
export const ROOT_STYLE: InheritedStyle = { px: ROOT_PX, anchor: 0, drop: 0, decoration: '', keepsSpaces: false };

type Table = Record<string, number | undefined>;
const ANCHORS: Table = { start: 0, middle: 0.5, end: 1 };
/** From Pretendard's ascent, descent and x-height. */
const DROPS: Table = {
  auto: 0,
  alphabetic: 0,
  middle: 0.265,
  central: BASELINE,
  hanging: 0.762,
  'text-before-edge': ASCENT,
};
const WEIGHTS: Table = { normal: 400, lighter: 400, bold: 700, bolder: 700 };
const NAMED_SIZES: Table = {
  'xx-small': 9,
  'x-small': 10,
  small: 13,
  medium: 16,
  large: 18,
  'x-large': 24,
  'xx-large': 32,
};
const UNITS: Table = { '': 1, px: 1, pt: 4 / 3, pc: 16, in: 96, cm: 96 / 2.54, mm: 96 / 25.4, rem: ROOT_PX };
const UNITS_IN_EM: Table = { em: 1, '%': 0.01, ex: 0.53, ch: 0.6 };

/** A CSS length in pixels, for text of the size `px`. */
export function lengthOf(text: string | undefined, px: number): number | undefined {
  const [, number, unit = ''] = /^(-?[\d.]+)([a-z%]{0,3})$/.exec(text?.toLowerCase() ?? '') ?? [];
  const length = Number(number) * (UNITS[unit] ?? (UNITS_IN_EM[unit] ?? NaN) * px);
  return Number.isFinite(length) ? length : undefined;
}

/** Mermaid 13 styles by attributes alone, so there is no style sheet to apply. */
export function styleOf(attributes: Record<string, string | undefined>, parent: InheritedStyle): InheritedStyle {
  const { 'font-size': size = '', 'font-weight': weight, 'font-style': slant } = attributes;
  const px = Math.abs(lengthOf(size, parent.px) ?? NAMED_SIZES[size] ?? parent.px);
  return {
    px,
    isBold: weight === undefined ? parent.isBold : (WEIGHTS[weight] ?? Number(weight)) > HEAVIEST_REGULAR,
    isItalic: slant === undefined ? parent.isItalic : slant !== 'normal',
    spacing: lengthOf(attributes['letter-spacing'], px) ?? parent.spacing,
    anchor: ANCHORS[attributes['text-anchor'] ?? ''] ?? parent.anchor,
    drop: DROPS[attributes['dominant-baseline'] ?? ''] ?? parent.drop,
    decoration: `${parent.decoration} ${attributes['text-decoration'] ?? ''}`,
    keepsSpaces: parent.keepsSpaces || attributes['xml:space'] === 'preserve',
  };
}
