import type { Node } from '../blocks';
import { marginAt } from '../outline';
import { linesIn, lineStart, matchAt, type Span } from '../text';
import { insertion, type Change } from '../translate/pass';
import type { Rule } from './rule';

const isList = ({ name }: Node) => name.endsWith('List');

function blocksIn(node: Node): Node[] {
  const children: Node[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling)
    if (!child.name.endsWith('Mark')) children.push(child);
  return children;
}

/** Only a heading, a fence or a rule ends a list on Velog, and nothing ends a quote, short of an empty line. */
export const gapsBetweenBlocks: Rule = {
  docs: {
    typed: 'A quote directly under a list, or a list directly under a quote',
    gets: 'An empty line between them',
    example: '> Steps\n1. Go\n> Done',
    sent: '> Steps\n\n1. Go\n\n> Done',
  },
  stage: 'lists',
  hint: /^[ \t]*[<>]|\|/m,
  changes: ({ body, outline }) =>
    outline.blocks('Blockquote', 'BulletList', 'OrderedList').flatMap((above) => {
      let below = above.nextSibling;
      while (below?.name === 'QuoteMark') below = below.nextSibling;
      if (!below || (isList(above) && !/^(Blockquote|Table|Paragraph)$/.test(below.name))) return [];
      const start = lineStart(body, below.from);
      const isApart = matchAt(/(?<=(?:^|\n)[ \t>]{0,200}\n)/y, body, start) && (isList(above) || above.to < start - 1);
      return isApart ? [] : [[insertion(start, `${marginAt(body, below.from).trimEnd()}\n`)]];
    }),
};

export const noBreakSpaces: Rule = {
  docs: {
    typed: "No-break spaces around a list's or a heading's mark, as pasted from the web",
    gets: 'Spaces',
    example: '##\u00a0Title',
    sent: '## Title',
  },
  stage: 'layout',
  hint: /\u00a0/,
  changes: ({ prose }) =>
    Array.from(prose.matchAll(/^[ \t>\u00a0]{0,40}(?:[-*+]|\d{1,9}\.|#{1,6})[ \u00a0](?=\S)/gm)).flatMap(
      ({ index: from, 0: mark }) =>
        mark.includes('\u00a0') && !/^\u00a0[ \u00a0]{3}/.test(mark)
          ? [[{ from, to: from + mark.length, text: mark.replaceAll('\u00a0', ' ') }]]
          : [],
    ),
};

export const indentedBullets: Rule = {
  docs: {
    typed: 'Bullets that are indented too far to be a list, directly under text',
    gets: 'A list',
    example: 'Links\n\t- a\n\t\t- b',
    sent: 'Links\n- a\n    - b',
  },
  stage: 'lists',
  hint: /^[ \t>]{0,200}(?:\t| {4})[-*+\d]/m,
  changes: ({ body, prose, outline }) =>
    outline.blocks('Paragraph').flatMap((paragraph) => {
      const first = /\n([ \t>]{1,200})(?:[-*+]|1\.) +\S/.exec(prose.slice(paragraph.from, paragraph.to));
      const margin = first ? marginAt(body, paragraph.from) : '';
      const indent = first?.[1] ?? '';
      if (
        !first ||
        !indent.startsWith(margin) ||
        indent === margin ||
        indent.includes('>', margin.length) ||
        body[paragraph.from] === '<'
      )
        return [];
      const lines = linesIn(body, { from: paragraph.from + first.index + 1, to: paragraph.to });
      return [
        lines
          .filter(({ from }) => body.startsWith(indent, from))
          .map(({ from }) => ({ from: from + margin.length, to: from + indent.length, text: '' })),
      ];
    }),
};

/**
 * Velog takes off an item's lines only as much as the least indented of them has, and gives any indented line to the
 * last item above it. A list that this would break gets the least indents that CommonMark allows.
 */
export const listIndents: Rule = {
  docs: {
    typed: 'A fence, quote or text under an item that is nested by four spaces',
    gets: 'The list with smaller indents',
    example: '- a\n    - b\n        - c\n\n    > d',
    sent: '- a\n  - b\n    - c\n\n  > d',
  },
  stage: 'lists',
  hint: /^[ >]* {3}/m,
  changes: ({ body, outline }) =>
    outline
      .blocks('BulletList', 'OrderedList')
      .filter(({ parent }) => parent?.name !== 'ListItem')
      .map((list) => reindented(body, list))
      .filter((change) => change.length > 0),
};

function reindented(body: string, list: Node): Change {
  let quotes = 0;
  for (let node = list.parent; node; node = node.parent) quotes += Number(node.name === 'Blockquote');
  const marks = new RegExp(`(?:[ ]*> ?){${quotes}}`, 'y');
  const baseOf = (line: number) => line + (matchAt(marks, body, line)?.[0].length ?? 0);
  const columnOf = (offset: number) => offset - baseOf(lineStart(body, offset));
  const change: Change = [];
  const found = { isBroken: false, hasTabs: false };

  /** Moves a block's lines left by `shift`. Text is also moved right, as far as `least`. */
  const move = (block: Span, shift: number, least: number | undefined, depth: number) => {
    for (const line of linesIn(body, block)) {
      const from = baseOf(line.from);
      const indent = matchAt(/[ \t]*/y, body, from)?.[0] ?? '';
      if (from + indent.length >= line.to || from + indent.length < block.from) continue;
      const isLazy = least !== undefined && indent.length - shift < least && (quotes === 0 || from > line.from);
      const wanted = isLazy ? least : Math.max(0, indent.length - shift);
      found.hasTabs ||= indent.slice(0, shift).includes('\t') || (isLazy && indent.includes('\t'));
      found.isBroken ||= isLazy && depth > 0;
      if (wanted > indent.length) change.push(insertion(from, ' '.repeat(wanted - indent.length)));
      else if (wanted < indent.length) change.push({ from, to: from + indent.length - wanted, text: '' });
    }
  };
  /** `margin` is the column at which the items' marks should be. */
  const walk = (items: Node, margin: number, depth: number) => {
    for (const item of items.getChildren('ListItem')) {
      const mark = item.getChild('ListMark') ?? item;
      const gap = matchAt(/ {1,4}(?=\S)/y, body, mark.to)?.[0].length ?? 1;
      const shift = columnOf(mark.from) - margin;
      const content = margin + mark.to - mark.from + gap;
      move({ from: mark.from, to: mark.to }, shift, undefined, 0);
      const blocks = blocksIn(item);
      const nesting = depth + Number(blocks.some(isList));
      let isUnderList = false;
      for (const block of blocks) {
        const isFirst = lineStart(body, block.from) <= mark.from;
        const own = isFirst || block.name === 'CodeBlock' ? shift : columnOf(block.from) - content;
        found.isBroken ||= isUnderList && !isList(block) && own > shift;
        if (isList(block)) walk(block, content, depth + 1);
        else move(block, own, /^(Paragraph|Blockquote|Table)$/.test(block.name) ? content : undefined, nesting);
        isUnderList = isList(block);
      }
    }
  };
  walk(list, columnOf(list.getChild('ListItem')?.getChild('ListMark')?.from ?? list.from), 0);
  return found.isBroken && !found.hasTabs ? change : [];
}
