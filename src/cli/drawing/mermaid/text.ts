import type { Point } from '../../../diagram/geometry';
import { placedSpans } from '../../../diagram/mermaid/svg/spans';
import type { InheritedStyle } from '../../../diagram/mermaid/svg/text-style';
import type { SvgElement } from '../../../diagram/mermaid/svg/tree';
import type { Attributes } from '../svg';
import type { Typesetter } from '../typesetter';
import { looksOf } from './attributes';

/** Words in one style, as drawn. */
export interface Run {
  outline: string;
  pictures: string;
  looks: Attributes;
}

/** The top of each line below the baseline, and their thickness, in em. */
const RULES = { underline: 0.1, 'line-through': -0.34 };
const RULE_THICKNESS = 0.07;

export function runsOf(element: SvgElement, elementStyle: InheritedStyle, typesetter: Typesetter): Run[] {
  const spans = placedSpans(element, elementStyle, (text, style) => typesetter.set(text, style));
  return spans.map(({ set, style, within, start }) => {
    const { outline, pictures } = set.drawAt(start);
    const looks = within.reduce<Attributes>((outer, span) => ({ ...outer, ...looksOf(span) }), {});
    return { outline: outline + rulesOf(start, set.width, style), pictures, looks };
  });
}

export const rulesOf = ([x, y]: Point, width: number, { decoration, px }: InheritedStyle) =>
  Object.entries(RULES)
    .filter(([name]) => decoration.includes(name))
    .map(([, top]) => `M${x} ${y + top * px}v${RULE_THICKNESS * px}h${width}v${-RULE_THICKNESS * px}Z`)
    .join('');
