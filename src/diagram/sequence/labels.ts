import { decodeHTMLStrict } from 'entities';
import { wrap, type Font, type Measure, type TextBlock } from '../text';

export const TEXT: Font = { px: 13 };
export const BOLD: Font = { px: 13, isBold: true };

/** Only tags that dress words. Any other, such as the one in `List<Order>`, is the writer's text. */
const STYLE_TAG = /<\/?(?:b|i|u|em|strong)>/g;
/** These change what the words say: without its tag, 10<sup>3</sup> would be 103. */
const MEANING_TAG = /<(sup|sub|s|del|strike)>([^<]{1,500})<\/\1>/g;
const SMALL_DIGITS = { sup: '⁰¹²³⁴⁵⁶⁷⁸⁹', sub: '₀₁₂₃₄₅₆₇₈₉' };

function inPlainText(_: string, tag: string, words: string): string {
  if (tag !== 'sup' && tag !== 'sub') return `~~${words}~~`;
  if (/^\d+$/.test(words)) return words.replace(/\d/g, (digit) => SMALL_DIGITS[tag].charAt(Number(digit)));
  return (tag === 'sup' ? '^' : '_') + (words.length === 1 ? words : `(${words})`);
}

/** A `\n` between words. One in quotes, or in a path, is what the label is about. */
const TYPED_BREAK = /(?<=[^\s"'`\\])(?<!\b[A-Z]:) ?\\n(?= ?[^\s"'`\\])/g;

/** A label as it is read, with its line breaks. */
export const wordsOf = (label: string) =>
  label
    .replace(/<\/?br ?\/?>/gi, '\n')
    .replace(TYPED_BREAK, (typed) => (/\\[^n]/.test(label) ? typed : '\n'))
    .replace(STYLE_TAG, '')
    .replace(MEANING_TAG, inPlainText)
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
