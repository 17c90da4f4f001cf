import type { Size } from './geometry';

export interface Font {
  px: number;
  isBold?: boolean;
}

export interface TextStyle extends Font {
  isItalic?: boolean;
  /** Added after each letter, in pixels. */
  spacing?: number;
}

export type Measure = (text: string, font: Font) => number;

/** Remembers widths for one picture, since each fit measures the same words again. */
export function remembering(measure: Measure): Measure {
  const widths = new Map<string, number>();
  return (text, font) => {
    const key = `${font.px} ${String(font.isBold)} ${text}`;
    let width = widths.get(key);
    if (width === undefined) widths.set(key, (width = measure(text, font)));
    return width;
  };
}

export interface TextBlock extends Size {
  lines: string[];
  font: Font;
  lineHeight: number;
  /** A word had to be cut where it has no joint. */
  isCut: boolean;
}

export const FONTS = {
  title: { px: 14, isBold: true },
  small: { px: 12.5 },
  smallBold: { px: 12.5, isBold: true },
} satisfies Record<string, Font>;

/** Text as it is drawn: composed, and with nothing that could reorder or hide it. */
export const plainText = (text: string) =>
  text
    .normalize('NFC')
    .replace(/\p{Bidi_Control}/gu, '')
    .replace(/\r\n?/g, '\n')
    .replace(/(?:(?!\n)[\s\p{Cc}])+/gu, ' ')
    .replace(/ ?\n[\n ]*/g, '\n')
    .trim();

/** Where a name such as `UserDetailsService` or `/api/v1/orders` can break, and between Chinese or Japanese letters. */
const JOINT =
  /(?<=[A-Z]{3})(?=[A-Z][a-z]{2})|(?<=[a-z])(?=[A-Z][a-z])|(?<=[a-z]{3})(?=[A-Z]{3})|(?<=[\p{L}\p{N}][-_/.·,:])(?=\p{L})|(?<=\p{L})(?=\([^)])|(?<=\p{sc=Han})(?=\p{sc=Han})/u;
export const graphemes = new Intl.Segmenter('ko', { granularity: 'grapheme' });

export interface Wrapping {
  font: Font;
  width: number;
  /** How wide one word may be before it is broken. Default: `width`. */
  widestWord?: number;
  leading?: number;
}

/** Wraps into lines of even length. Korean breaks at spaces, as it is read, and not between syllables. */
export function wrap(measure: Measure, text: string, wrapping: Wrapping): TextBlock {
  const { font, width, widestWord = width, leading = 1.3 } = wrapping;
  const widthOf = (piece: string) => measure(piece.trim(), font);
  let isCut = false;
  const broken = (word: string) => {
    if (widthOf(word) <= widestWord) return [word];
    return word.split(JOINT).flatMap((part) => {
      if (widthOf(part) <= widestWord) return [part];
      isCut = true;
      return Array.from(graphemes.segment(part), ({ segment }) => segment);
    });
  };
  const lines = plainText(text)
    .split('\n')
    .flatMap((paragraph) => {
      // A step's number stays with its first word.
      const pieces = paragraph.split(/(?<= )(?<!^(?:[①-⑳]|\d{1,2}[.)]) )/).flatMap(broken);
      return balanced(pieces, Math.max(width, ...pieces.map(widthOf)), widthOf);
    });
  const lineHeight = Math.round(font.px * leading);
  return {
    lines,
    font,
    lineHeight,
    isCut,
    w: Math.ceil(Math.max(0, ...lines.map(widthOf))),
    h: lines.length * lineHeight,
  };
}

function balanced(pieces: readonly string[], width: number, widthOf: (text: string) => number): string[] {
  const filled = (limit: number) => {
    const lines: string[] = [];
    for (const piece of pieces) {
      const longer = `${lines.at(-1) ?? ''}${piece}`;
      if (lines.length > 0 && widthOf(longer) <= limit) lines[lines.length - 1] = longer;
      else lines.push(piece);
    }
    return lines.map((line) => line.trim()).filter(Boolean);
  };
  let best = filled(width);
  for (let low = 0, high = width; best.length > 1 && high - low > 4;) {
    const limit = (low + high) / 2;
    const lines = filled(limit);
    if (lines.length > best.length) low = limit;
    else [best, high] = [lines, limit];
  }
  return best;
}

/** Nothing for text that is absent or blank. */
export const wrapIfAny = (measure: Measure, text: string | undefined, wrapping: Wrapping) =>
  text !== undefined && plainText(text) !== '' ? wrap(measure, text, wrapping) : undefined;
