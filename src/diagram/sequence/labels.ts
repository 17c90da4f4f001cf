import { decodeHTMLStrict } from 'entities';
import { wrap, type Font, type Measure, type TextBlock } from '../text';

export const TEXT: Font = { px: 13 };
export const BOLD: Font = { px: 13, isBold: true };

/** Only tags that dress words. Any other, such as the one in `List<Order>`, is the writer's text. */
const STYLE_TAG = /<\/?(?:b|i|u|s|em|strong|sub|sup)>/g;
/** A `\n` between words. One in quotes, or in a path, is what the label is about. */
const TYPED_BREAK = /(?<=[^\s"'`\\])(?<!\b[A-Z]:) ?\\n(?= ?[^\s"'`\\])/g;

/** A label as it is read, with its line breaks. */
export const wordsOf = (label: string) =>
  label
    .replace(/<\/?br ?\/?>/gi, '\n')
    .replace(TYPED_BREAK, (typed) => (/\\[^n]/.test(label) ? typed : '\n'))
    .replace(STYLE_TAG, '')
    .replace(/&?#(\w{1,10});|&\w{2,10};/g, (typed, code?: string) => {
      const entity =
        code === undefined || typed.startsWith('&') ? typed : /^\d+$/.test(code) ? `&#${code};` : `&${code};`;
      const decoded = decodeHTMLStrict(entity);
      return decoded === entity ? typed : decoded;
    });

/** Wrapped to `width`, or wider, up to `widest`, where a word would have to be cut. */
export function wrapWhole(measure: Measure, label: string, font: Font, width: number, widest: number): TextBlock {
  const words = wordsOf(label);
  for (let tried = Math.min(width, widest); ; tried = Math.min(tried * 1.15 + 1, widest)) {
    const block = wrap(measure, words, { font, width: Math.min(width, widest), widestWord: tried });
    if (!block.isCut) return block;
    if (tried === widest) return wrap(measure, words, { font, width: widest });
  }
}
