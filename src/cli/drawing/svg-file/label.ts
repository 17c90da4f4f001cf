import { BASELINE } from '../../../diagram/font';
import { sum, type Point } from '../../../diagram/geometry';
import { graphemes } from '../../../diagram/text';
import { rulesOf } from '../mermaid/text';
import { lengthOf, type InheritedStyle } from '../../../diagram/mermaid/svg/text-style';
import type { SvgElement } from '../../../diagram/mermaid/svg/tree';
import { element } from '../svg';
import type { SetText, Typesetter } from '../typesetter';
import { paragraphsOf, shareOf, type Paragraph, type Word } from './label-lines';

type SetWord = Word & SetText;

interface Line {
  words: SetWord[];
  width: number;
  height: number;
  /** Of its largest letters. */
  px: number;
  gap: number;
  align: number;
  isContinued: boolean;
}

/** The label was fitted to another font, so a line may be this much wider before it is broken. */
const SLACK = 1.02;

/**
 * Lays out the text of a `<foreignObject>`, which resvg skips. draw.io writes every label as a flex box in one, and its
 * own stand-in for other programs is cut to one short line.
 */
export function labelMarkup(label: SvgElement, style: InheritedStyle, colour: string, typesetter: Typesetter): string {
  const { attributes: frame } = label;
  const { attributes: box } = label.children.find((child) => typeof child !== 'string') ?? { attributes: frame };
  const px = (length: string | undefined) => (length?.endsWith('%') ? undefined : lengthOf(length, style.px));
  const left = (px(frame.x) ?? 0) + (px(box['margin-left']) ?? 0) + (px(box['padding-left']) ?? 0);
  const top = (px(frame.y) ?? 0) + (px(box['padding-top']) ?? 0);
  const [width, height] = [px(box.width) ?? px(frame.width), px(box.height) ?? px(frame.height) ?? 0];

  const lines = paragraphsOf(label, style, colour).flatMap((each) => linesOf(each, width ?? Infinity, typesetter));
  const widest = lines.reduce((most, line) => Math.max(most, line.width), 0);
  const isFlex = box.display === 'flex';
  // Text that wraps fills its box. Other text in a flex box is as wide as its widest line.
  const wasWrapped = lines.some(({ isContinued }) => isContinued);
  const block = isFlex ? Math.max(widest, wasWrapped ? (width ?? 0) : 0) : (width ?? widest);
  const tall = sum(lines.map((line) => line.height + line.gap));
  const x = left + (isFlex ? ((width ?? block) - block) * (shareOf(box['justify-content']) ?? 0) : 0);
  let y = top + (isFlex ? (height - tall) * (shareOf(box['align-items']) ?? 0) : 0);
  const drawn = lines.map((line) => {
    const lineTop = y + line.gap;
    y = lineTop + line.height;
    return lineMarkup(line, [x + (block - line.width) * line.align, lineTop]);
  });
  const looks = { transform: frame.transform, opacity: frame.opacity, stroke: 'none' };
  return element('g', looks, drawn.join(''));
}

function linesOf({ words, style, gap }: Paragraph, room: number, typesetter: Typesetter): Line[] {
  const set = (word: Word): SetWord => ({ ...word, ...typesetter.set(word.text, word.style) });
  const pieces = words.map(set).flatMap((word) => {
    if (!word.style.breaksWords || word.width <= room) return word;
    return Array.from(graphemes.segment(word.text), ({ segment }) => set({ ...word, text: segment }));
  });
  const rows: SetWord[][] = [[]];
  let used = 0;
  for (const word of pieces) {
    if (word.style.wraps && word.text.trim() !== '' && used > 0 && used + word.width > room * SLACK) {
      rows.push([]);
      used = 0;
    }
    rows.at(-1)?.push(word);
    used += word.width;
  }
  return rows.map((row, index) => {
    if (row.at(-1)?.text === ' ') row.pop();
    const styles = [style, ...row.map((word) => word.style)];
    return {
      ...{ words: row, width: sum(row.map(({ width }) => width)), align: style.align },
      px: styles.reduce((most, { px }) => Math.max(most, px), 0),
      height: styles.reduce((most, { px, leading }) => Math.max(most, px * leading), 0),
      gap: index === 0 ? gap : 0,
      isContinued: index > 0,
    };
  });
}

function lineMarkup({ words, height, px }: Line, [x, y]: Point): string {
  let [grounds, letters] = ['', ''];
  for (const word of words) {
    const { width, style } = word;
    const start: Point = [x, y + height / 2 + px * BASELINE - style.rise];
    const { outline, pictures } = word.drawAt(start);
    if (style.ground)
      grounds += element('rect', { x, y, width, height, fill: style.ground, 'shape-rendering': 'crispEdges' });
    letters += element('path', { d: outline + rulesOf(start, width, style), fill: style.colour }) + pictures;
    x += width;
  }
  return grounds + letters;
}
