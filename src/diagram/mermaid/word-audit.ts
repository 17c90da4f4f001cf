import { at, meet, type Box } from '../geometry';
import type { Measure } from '../text';
import { placedSpans } from './svg/spans';
import { ROOT_STYLE, styleOf, type InheritedStyle } from './svg/text-style';
import { elementsIn, parseSvg, type SvgElement } from './svg/tree';

/** `message` is the words. */
export interface WordFault {
  code: 'WORDS_OVERLAP' | 'WORDS_CUT';
  message: string;
}

interface Words {
  text: string;
  box: Box;
  element: SvgElement;
}

/** Letters have some room at their sides. */
const SLACK = 2;
/** The height of a capital, in em. */
const LETTER = 0.7;
const MOST_REPORTED = 5;

/** The words of any picture of Mermaid's that leave it, or lie on other words. Those that are turned are not looked at. */
export function auditWords(svg: string, measure: Measure): WordFault[] {
  const root = parseSvg(svg);
  const [left = 0, top = 0, w = Infinity, h = Infinity] = root.attributes.viewBox?.split(/[\s,]+/).map(Number) ?? [];
  const all = wordsIn(root, ROOT_STYLE, [-left, -top], measure).sort((a, b) => a.box.y - b.box.y);
  const cut = all.filter(({ box }) => Math.min(box.x, box.y, w - box.x - box.w, h - box.y - box.h) < -SLACK);
  const overlapping = all.filter(({ box, element, text }, index) => {
    for (let next = index + 1; next < all.length && at(all, next).box.y < box.y + box.h; next++) {
      const other = at(all, next);
      // Some types draw a label twice, for its outline.
      const isTwin = other.text === text && Math.abs(other.box.x - box.x) < 1;
      if (other.element !== element && !isTwin && meet(box, other.box, -SLACK)) return true;
    }
    return false;
  });
  const faults = (code: WordFault['code'], found: readonly Words[]) =>
    found.slice(0, MOST_REPORTED).map(({ text }) => ({ code, message: text.trim().slice(0, 60) }));
  return [...faults('WORDS_CUT', cut), ...faults('WORDS_OVERLAP', overlapping)];
}

function wordsIn(element: SvgElement, inherited: InheritedStyle, [x, y]: [number, number], measure: Measure): Words[] {
  const moves = Array.from(
    element.attributes.transform?.matchAll(/(\w+)\(([^()]*)\)/g) ?? [],
    ([, name, numbers = '']) => ({
      name,
      by: numbers
        .trim()
        .split(/[\s,]+/)
        .map(Number),
    }),
  );
  if (
    element.name === 'defs' ||
    moves.some(({ name, by }) => name !== 'translate' && !(name === 'rotate' && by[0] === 0))
  )
    return [];
  for (const {
    name,
    by: [dx = 0, dy = 0],
  } of moves)
    if (name === 'translate') [x, y] = [x + dx, y + dy];
  const style = styleOf(element.attributes, inherited);
  if (element.name !== 'text')
    return elementsIn(element).flatMap((child) => (child.name === 'svg' ? [] : wordsIn(child, style, [x, y], measure)));
  return placedSpans(element, style, (text, font) => ({ width: measure(text, font) }))
    .filter(({ text }) => text.trim() !== '')
    .map(({ text, start, set: { width }, style: { px } }) => ({
      text,
      element,
      box: { x: x + start[0], y: y + start[1] - px * LETTER, w: width, h: px * LETTER },
    }));
}
