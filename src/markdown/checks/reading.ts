import type { Node } from '../blocks';
import { htmlBlocksIn } from '../html-blocks';
import { TAG } from '../html-tag';
import { memoized } from '../memoized';
import { HEADINGS } from '../blocks';
import { outlineOf, type Outline } from '../outline';
import { blankOut, forwardSearch, outside, type Span } from '../text';
import { spanOf } from './finding';

/** Stands in for what Velog reads no Markdown in: tags, addresses and inline math. */
const OPAQUE = '\u0004';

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
  htmlBlocks: Span[];
  inlineMath: Span[];
}

const ADDRESS =
  /(?<=\]\()[^()\n]{0,2000}(?:\([^()\n]{0,200}\)[^()\n]{0,500}){0,5}(?=\))|(?:https?:\/\/|mailto:)[^\s<>]+|(?<=^ {0,3}\[(?!\^)[^\]\n]{1,200}\]: {0,9})[^\s]+$|\{[{%][^{}\n]{0,500}[%}]\}/gim;

export const readingOf = (body: string) => readingIn(outlineOf(body));

export const readingIn = memoized((outline: Outline): Reading => {
  const { prose } = outline;
  const htmlBlocks = htmlBlocksIn(outline);
  const nodes = outline.blocks('Paragraph', 'TableCell', ...HEADINGS);
  const starts = htmlBlocks.map(({ from }) => from).reverse();
  const runs = outside(htmlBlocks, nodes).map((node) => {
    while ((starts.at(-1) ?? Infinity) < node.from) starts.pop();
    return { node, from: node.from, to: Math.min(node.to, starts.at(-1) ?? Infinity) };
  });
  const addresses = Array.from(prose.matchAll(ADDRESS), (match) => spanOf(match));
  const allTags = Array.from(
    prose.matchAll(new RegExp(TAG, 'gi')),
    ({ index: from, 0: whole, 1: slash, 2: name = '', 3: attributes = '' }): Tag => ({
      from,
      to: from + whole.length,
      name: name.toLowerCase(),
      isClosing: slash === '/',
      attributes,
    }),
  );
  const plain = blankOut(blankOut(prose, allTags, OPAQUE), addresses, OPAQUE);
  const inlineMath = runs.flatMap((run) => inlineMathIn(plain, run));
  const tags = outside([...inlineMath, ...addresses], allTags);
  const inRuns = blankOut(plain, [...inlineMath, ...htmlBlocks], OPAQUE);
  return { ...outline, words: inRuns, runs, tags, htmlBlocks, inlineMath };
});

/** A `$` opens unless a space follows, and closes unless a space comes before it or a digit after. */
function inlineMathIn(text: string, run: Span): Span[] {
  const words = text.slice(run.from, run.to);
  if (!words.includes('$')) return [];
  const nextOpener = forwardSearch(words, /(?<![\\$])\$\$?(?![ \t$])/);
  const closers = [forwardSearch(words, /(?<![ \t\\])\$(?!\d)/), forwardSearch(words, /(?<![ \t\\])\$\$/)] as const;
  const spans: Span[] = [];
  // In `$a$$b$` the second opens where the first has closed.
  const opensAt = (at: number) => spans.at(-1)?.to === run.from + at && /^\$\S/.test(words.slice(at, at + 2));
  for (let from = nextOpener(0), next: number; from < Infinity; from = opensAt(next) ? next : nextOpener(next)) {
    const width = words.startsWith('$$', from) ? 2 : 1;
    const to = closers[width === 2 ? 1 : 0](from + width) + width;
    if (to < Infinity) spans.push({ from: run.from + from, to: run.from + to });
    next = to < Infinity ? to : from + width;
  }
  return spans;
}
