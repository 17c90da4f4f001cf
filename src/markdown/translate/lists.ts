import type { Node } from '../blocks';
import { isWithin, marginAt, type Outline } from '../outline';
import { linesIn, lineStart, matchAt, type Span } from '../text';
import { insertion, type Change, type Pass } from './pass';

const TAB = 4;

/** Velog cannot take two columns off a tab, so what is indented with one under a bullet is not nested. */
export const tabs: Pass = {
  hint: /^[ >]{0,200}\t/m,
  changes(outline) {
    const { body, math } = outline;
    const lists = outline.blocks('BulletList', 'OrderedList').filter((list) => !isWithin(list, 'ListItem'));
    const isBulleted = new Set(outline.blocks('BulletList').map(outermostList));
    const limits = new Map<number, number>();
    // Tabs beyond the margin of code are part of the code.
    const keep = (span: Span, margin: number) => linesIn(body, span).forEach(({ from }) => limits.set(from, margin));
    for (const span of [...outline.blocks('FencedCode', 'CodeBlock'), ...math]) {
      keep(span, widthOf(marginAt(body, span.from).replace(/^.*> ?/, '')));
    }
    return lists
      .filter(({ from }) => isBulleted.has(from))
      .flatMap((list) => linesIn(body, list))
      .flatMap(({ from }): Change[] => {
        const start = from + (matchAt(/(?:[ \t]{0,200}> ?)*/y, body, from)?.[0].length ?? 0);
        const before = body.slice(from, start);
        const quoted = before.slice(0, before.indexOf('>'));
        const indent = matchAt(/[ \t]*(?=\S)/y, body, start)?.[0] ?? '';
        return [expansion(from, quoted, Infinity), expansion(start, indent, limits.get(from) ?? Infinity)].filter(
          (change) => change.length > 0,
        );
      });
  },
};

function outermostList(list: Node): number {
  let top = list;
  for (let node = list.parent; node; node = node.parent) if (node.name.endsWith('List')) top = node;
  return top.from;
}

const advance = (width: number, sign: string) => width + (sign === '\t' ? TAB - (width % TAB) : 1);
const widthOf = (indent: string) => Array.from(indent).reduce(advance, 0);

function expansion(from: number, indent: string, limit: number): Change {
  let [length, width] = [0, 0];
  while (length < indent.length && width < limit) width = advance(width, indent.charAt(length++));
  return indent.slice(0, length).includes('\t') ? [{ from, to: from + length, text: ' '.repeat(width) }] : [];
}

export const marksOf = (list: Node) => list.getChildren('ListItem').flatMap((item) => item.getChild('ListMark') ?? []);
const numbersOf = (body: string, list: Node) => marksOf(list).map(({ from, to }) => Number(body.slice(from, to - 1)));

/** A `1)` list stays as it is where a real list would show other numbers than those typed. */
export function staysText(body: string, list: Node): boolean {
  if (matchAt(/\s*\d+\)/y, body, list.from) === null) return false;
  if ([list.prevSibling, list.nextSibling].some((next) => next?.name === 'OrderedList')) return true;
  const numbers = numbersOf(body, list);
  const isAllOnes = numbers.every((number) => number === 1) && !/\n[^\s\d>]/.test(body.slice(list.from, list.to));
  return !isAllOnes && numbers.some((number, index) => number !== (numbers[0] ?? 0) + index);
}

export function parenthesisedLists({ body, prose, blocks }: Outline): Change[] {
  const lists = blocks('OrderedList').filter((list) => body[(marksOf(list)[0]?.to ?? 0) - 1] === ')');
  return lists
    .filter((list) => !staysText(body, list))
    .map((list) => {
      const ends = marksOf(list).map(({ to }) => to);
      // The numbers go on between bullets, where our parser takes them for text.
      const { from = 0, to = 0 } = list.nextSibling?.name === 'BulletList' ? list.nextSibling : {};
      let last = numbersOf(body, list).at(-1) ?? 0;
      for (const { index, 0: mark } of prose.slice(from, to).matchAll(/^\d{1,9}\)(?= )/gm)) {
        if (parseInt(mark) === ++last) ends.push(from + index + mark.length);
      }
      return ends.map((end) => ({ from: end - 1, to: end, text: '.' }));
    });
}

/** On Velog a line of text at the margin undoes the nesting of the item above it. */
export function linesUnderNestedItems({ body, prose, blocks }: Outline): Change[] {
  return blocks('Paragraph').flatMap((paragraph) => {
    const { parent, from } = paragraph;
    const margin = marginAt(body, from);
    if (parent?.name !== 'ListItem' || !isWithin(parent, 'ListItem') || !/^ {6,}$/.test(margin)) return [];
    const loose = linesIn(body, paragraph).filter(
      (line) =>
        matchAt(/(?!\d+[.)] |\[\^|:::|\$\$)[^\s<|]/y, body, line.from) && !/^\p{Cc}/u.test(prose.charAt(line.from)),
    );
    return loose.map((line) => [insertion(line.from, margin)]);
  });
}

/** Velog drops the tick, and shows an empty box. */
export function tickedBoxes({ body, blocks }: Outline): Change[] {
  return blocks('ListMark').flatMap(({ to }) => {
    const gap = matchAt(/([ \t]{1,4})\[x\](?=[ \t]|$)/imy, body, to)?.[1];
    return gap ? [[{ from: to + gap.length, to: to + gap.length + 3, text: '✅' }]] : [];
  });
}

/** On Velog neither a numbered list nor a table ends a paragraph. */
export function blocksUnderText({ body, prose, blocks }: Outline): Change[] {
  const isUnderText = (node: Node) => {
    let above = node.prevSibling;
    while (above?.name === 'QuoteMark') above = above.prevSibling;
    const start = lineStart(body, node.from);
    return (
      above?.name === 'Paragraph' && above.to === start - 1 && prose.slice(lineStart(body, above.to), start).trim()
    );
  };
  const lists = blocks('OrderedList').filter((list) => !isWithin(list, 'ListItem') && !staysText(body, list));
  return [...lists, ...blocks('Table')]
    .filter(isUnderText)
    .map(({ from }) => [insertion(lineStart(body, from), `${marginAt(body, from).trimEnd()}\n`)]);
}
