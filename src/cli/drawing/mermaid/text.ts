import { sum, type Point } from '../../../diagram/geometry';
import type { Attributes } from '../svg';
import type { Typesetter } from '../typesetter';
import { lengthOf, styleOf, type InheritedStyle } from './text-style';
import { looksOf, type SvgElement } from './tree';

/** Words in one style, as drawn. */
export interface Run {
  outline: string;
  pictures: string;
  looks: Attributes;
}

interface Move {
  x?: number;
  y?: number;
  dx?: number;
  dy?: number;
}

interface Span extends Move {
  text: string;
  style: InheritedStyle;
  looks: Attributes;
}

/** The top of each line below the baseline, and their thickness, in em. */
const RULES = { underline: 0.1, 'line-through': -0.34 };
const RULE_THICKNESS = 0.07;

/** Lays out a `<text>`, whose own style is `style`, as a browser does. */
export function runsOf(text: SvgElement, style: InheritedStyle, typesetter: Typesetter): Run[] {
  let [x, y] = [0, 0];
  return linesOf(spansOf(text, style)).flatMap((line) => {
    const spans = line.map((span) => ({ ...span, set: typesetter.set(span.text, span.style) }));
    const width = sum(spans.map(({ set, dx = 0 }, index) => set.width + (index > 0 ? dx : 0)));
    return spans.map(({ set, style, looks, ...move }, index) => {
      x = (move.x ?? x) + (move.dx ?? 0) - (index === 0 ? width * style.anchor : 0);
      y = (move.y ?? y) + (move.dy ?? 0);
      const start: Point = [x, y + style.drop * style.px];
      const { outline, pictures } = set.drawAt(start);
      x += set.width;
      return { outline: outline + rulesOf(start, set.width, style), pictures, looks };
    });
  });
}

function spansOf(text: SvgElement, textStyle: InheritedStyle): Span[] {
  const spans: Span[] = [];
  // A position belongs to the next letter, however deep that lies.
  let move: Move = {};
  const visit = ({ attributes, children }: SvgElement, style: InheritedStyle, looks: Attributes) => {
    for (const key of ['x', 'y', 'dx', 'dy'] as const) move[key] = lengthOf(attributes[key], style.px) ?? move[key];
    for (const child of children) {
      if (typeof child !== 'string') {
        if (child.name === 'tspan' || child.name === 'a')
          visit(child, styleOf(child.attributes, style), { ...looks, ...looksOf(child) });
        continue;
      }
      let words = child.replace(/[\t\n\r]/g, ' ');
      if (!style.keepsSpaces) {
        words = words.replace(/ +/g, ' ');
        if (spans.at(-1)?.text.endsWith(' ') ?? true) words = words.replace(/^ /, '');
      }
      if (words === '') continue;
      spans.push({ ...move, text: words, style, looks });
      move = {};
    }
  };
  visit(text, textStyle, {});
  const last = spans.at(-1);
  if (last && !last.style.keepsSpaces) last.text = last.text.replace(/ $/, '');
  return spans;
}

/** Each absolute position starts a line, which is anchored as a whole. */
function linesOf(spans: readonly Span[]): Span[][] {
  const lines: Span[][] = [];
  for (const span of spans) {
    const line = lines.at(-1);
    if (line && span.x === undefined && span.y === undefined) line.push(span);
    else lines.push([span]);
  }
  return lines;
}

export const rulesOf = ([x, y]: Point, width: number, { decoration, px }: InheritedStyle) =>
  Object.entries(RULES)
    .filter(([name]) => decoration.includes(name))
    .map(([, top]) => `M${x} ${y + top * px}v${RULE_THICKNESS * px}h${width}v${-RULE_THICKNESS * px}Z`)
    .join('');
