import { sum, type Point } from '../../geometry';
import { lengthOf, styleOf, type InheritedStyle } from './text-style';
import type { SvgElement } from './tree';

interface Move {
  x?: number;
  y?: number;
  dx?: number;
  dy?: number;
}

interface Span extends Move {
  text: string;
  style: InheritedStyle;
  /** The `<tspan>`s that it is in, from the outside. */
  within: SvgElement[];
}

/** Lays out a `<text>`, whose own style is `style`, as a browser does. `start` is the left end of a span's baseline. */
export function placedSpans<SetText extends { width: number }>(
  text: SvgElement,
  style: InheritedStyle,
  set: (text: string, style: InheritedStyle) => SetText,
) {
  let [x, y] = [0, 0];
  return linesOf(spansOf(text, style)).flatMap((line) => {
    const spans = line.map((span) => ({ ...span, set: set(span.text, span.style) }));
    const whole = sum(spans.map(({ set, dx = 0 }, index) => set.width + (index > 0 ? dx : 0)));
    return spans.map((span, index) => {
      x = (span.x ?? x) + (span.dx ?? 0) - (index === 0 ? whole * span.style.anchor : 0);
      y = (span.y ?? y) + (span.dy ?? 0);
      const start: Point = [x, y + span.style.drop * span.style.px];
      x += span.set.width;
      return { ...span, start };
    });
  });
}

function spansOf(text: SvgElement, textStyle: InheritedStyle): Span[] {
  const spans: Span[] = [];
  // A position belongs to the next letter, however deep that lies.
  let move: Move = {};
  const visit = ({ attributes, children }: SvgElement, style: InheritedStyle, within: SvgElement[]) => {
    for (const key of ['x', 'y', 'dx', 'dy'] as const) move[key] = lengthOf(attributes[key], style.px) ?? move[key];
    for (const child of children) {
      if (typeof child !== 'string') {
        if (child.name === 'tspan' || child.name === 'a')
          visit(child, styleOf(child.attributes, style), [...within, child]);
        continue;
      }
      let words = child.replace(/[\t\n\r]/g, ' ');
      if (!style.keepsSpaces) {
        words = words.replace(/ +/g, ' ');
        if (spans.at(-1)?.text.endsWith(' ') ?? true) words = words.replace(/^ /, '');
      }
      if (words === '') continue;
      spans.push({ ...move, text: words, style, within });
      move = {};
    }
  };
  visit(text, textStyle, []);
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
