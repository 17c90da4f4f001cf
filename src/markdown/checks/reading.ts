import type { Node } from '../code';
import { isWithin, linesIn, marginAt, outlineOf, type Outline } from '../outline';
import { blankOut, forwardSearch, matchAt, outside, type Span } from '../text';
import { spanOf } from './finding';

/** Stands in for what Velog reads no Markdown in: tags, addresses and inline math. */
export const OPAQUE = '\u0004';

export interface Tag extends Span {
  /** In lower case. */
  name: string;
  isClosing: boolean;
  attributes: string;
}

/** A body as Velog's parser cuts it up. That parser can take minutes on odd input, so this goes by its rules instead. */
export interface Reading extends Outline {
  /** `prose` with all blanked out that is no running text. */
  words: string;
  /** Paragraphs, headings and cells, up to where HTML takes over. */
  runs: (Span & { node: Node })[];
  tags: Tag[];
  /** From a tag that starts a line to the next blank line. Markdown inside is shown as it is typed. */
  htmlBlocks: Span[];
  inlineMath: Span[];
}

const ATTRIBUTE = String.raw`\s+[a-z_:][\w:.-]{0,100}(?:\s*=\s*(?:[^"'=<>\x60\s]+|'[^']{0,5000}'|"[^"]{0,5000}"))?`;
const TAG = String.raw`<(\/?)([a-z][a-z\d-]{0,100})((?:${ATTRIBUTE}){0,50})\s*\/?>`;
const LONE_TAG = new RegExp(String.raw`${TAG}[ \t]*$`, 'imy');
const BLOCK_TAG =
  /<\/?(?:address|article|aside|blockquote|body|caption|center|col|colgroup|dd|dialog|div|dl|dt|fieldset|figcaption|figure|footer|form|h[1-6]|head|header|hr|html|iframe|legend|li|link|main|menu|meta|nav|ol|p|section|source|table|tbody|td|tfoot|th|thead|title|tr|ul)(?=[\s>]|\/>|$)/iy;
const ADDRESS =
  /(?<=\]\()[^()\n]{0,2000}(?:\([^()\n]{0,200}\)[^()\n]{0,500}){0,5}(?=\))|(?:https?:\/\/|mailto:)[^\s<>]+|(?<=^ {0,3}\[[^\]\n]{1,200}\]: {0,9})[^\s]+$|\{[{%][^{}\n]{0,500}[%}]\}/gim;
const RUNS = ['Paragraph', 'TableCell', ...[1, 2, 3, 4, 5, 6].map((level) => `ATXHeading${level}`)];

export function readingOf(body: string): Reading {
  const outline = outlineOf(body);
  const { prose } = outline;
  const htmlBlocks = htmlBlocksIn(outline);
  const nodes = outline.blocks(...RUNS, 'SetextHeading1', 'SetextHeading2');
  const starts = htmlBlocks.map(({ from }) => from).reverse();
  const runs = outside(htmlBlocks, nodes).map((node) => {
    while ((starts.at(-1) ?? Infinity) < node.from) starts.pop();
    return { node, from: node.from, to: Math.min(node.to, starts.at(-1) ?? Infinity) };
  });
  const addresses = Array.from(prose.matchAll(ADDRESS), (match) => spanOf(match));
  const allTags = Array.from(prose.matchAll(new RegExp(TAG, 'gi')), (match): Tag => ({
    ...spanOf(match),
    ...{ name: match[2]?.toLowerCase() ?? '', isClosing: match[1] === '/', attributes: match[3] ?? '' },
  }));
  const plain = blankOut(blankOut(prose, allTags, OPAQUE), addresses, OPAQUE);
  const inlineMath = runs.flatMap((run) => inlineMathIn(plain, run));
  const tags = outside([...inlineMath, ...addresses], allTags);
  const inRuns = blankOut(plain, [...inlineMath, ...htmlBlocks], OPAQUE);
  return { ...outline, words: inRuns, runs, tags, htmlBlocks, inlineMath };
}

function htmlBlocksIn({ body, prose, blocks }: Outline): Span[] {
  const nextEmptyLine = forwardSearch(body, /\n\n|\n?$/);
  const nextBlankLine = forwardSearch(body, /\n[ \t>]*\n|\n?$/);
  const found: Span[] = [];
  for (const node of blocks('Paragraph', 'SetextHeading1', 'SetextHeading2')) {
    if (node.from < (found.at(-1)?.to ?? 0) || !prose.slice(node.from, node.to).includes('<')) continue;
    const starts = linesIn(body, node).map(({ from, to }) => from + marginAt(body, to).length);
    const from = starts.find(
      (start, index) => matchAt(BLOCK_TAG, prose, start) ?? (index === 0 && matchAt(LONE_TAG, prose, start)),
    );
    if (from === undefined) continue;
    const isNested = isWithin(node, 'ListItem') || isWithin(node, 'Blockquote');
    found.push({ from, to: isNested ? Math.min(nextBlankLine(from), node.parent?.to ?? 0) : nextEmptyLine(from) });
  }
  return found;
}

/** A `$` opens unless a space follows, and closes unless a space comes before it or a digit after. */
function inlineMathIn(text: string, run: Span): Span[] {
  const words = text.slice(run.from, run.to);
  if (!words.includes('$')) return [];
  const nextOpener = forwardSearch(words, /(?<![\\$])\$\$?(?![ \t$])/);
  const closers = [forwardSearch(words, /(?<![ \t\\])\$(?!\d)/), forwardSearch(words, /(?<![ \t\\])\$\$/)] as const;
  const spans: Span[] = [];
  for (let from = nextOpener(0), next: number; from < Infinity; from = nextOpener(next)) {
    const width = words.startsWith('$$', from) ? 2 : 1;
    const to = closers[width === 2 ? 1 : 0](from + width) + width;
    if (to < Infinity) spans.push({ from: run.from + from, to: run.from + to });
    next = to < Infinity ? to : from + width;
  }
  return spans;
}
