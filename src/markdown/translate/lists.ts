import type { Node } from '../code';
import { isWithin, linesIn, lineStart, marginAt, type Outline } from '../outline';
import { matchAt, type Span } from '../text';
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

/** A `1)` list beside another numbered one would be counted on with it, so it stays as it is. */
export const staysText = (body: string, list: Node) =>
  usesParentheses(body, list) && [list.prevSibling, list.nextSibling].some((next) => next?.name === 'OrderedList');

const usesParentheses = (body: string, { from }: Node) => matchAt(/\s*\d+\)/y, body, from) !== null;

export function parenthesisedLists({ body, blocks }: Outline): Change[] {
  return blocks('OrderedList')
    .filter((list) => usesParentheses(body, list) && !staysText(body, list))
    .map((list) =>
      list.getChildren('ListItem').flatMap((item) => {
        const to = item.getChild('ListMark')?.to;
        return to === undefined ? [] : { from: to - 1, to, text: '.' };
      }),
    );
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
