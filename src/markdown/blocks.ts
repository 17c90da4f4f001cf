import { nodesOf, type Node } from './block-tree';
import { addTo } from './groups';
import { forwardSearch, type Span } from './text';

export type { Node };

export const HEADINGS = [
  ...[1, 2, 3, 4, 5, 6].map((level) => `ATXHeading${level}`),
  'SetextHeading1',
  'SetextHeading2',
];

const TEXT_BLOCKS = new Set(['Paragraph', 'TableCell', ...HEADINGS]);
const CODE_BLOCKS = new Set(['FencedCode', 'CodeBlock']);
const LISTED = new Set([
  ...TEXT_BLOCKS,
  ...CODE_BLOCKS,
  'Blockquote',
  'BulletList',
  'OrderedList',
  'ListMark',
  'Table',
]);

export interface Blocks {
  /** In order, for each kind. */
  byName: ReadonlyMap<string, Node[]>;
  /** Blocks of code and inline code, in order. */
  code: Span[];
}

let recent: (Blocks & { body: string })[] = [];

/** Blocks and code, as CommonMark sees them. Saving, translating and checking ask for the same texts in a row. */
export function blocksOf(body: string): Blocks {
  const known = recent.find((each) => each.body === body);
  if (known) return known;
  const [byName, code] = [new Map<string, Node[]>(), [] as Span[]];
  const nextBacktick = forwardSearch(body, /`/);
  for (const node of nodesOf(body)) {
    const { name, from, to } = node;
    if (!LISTED.has(name)) continue;
    addTo(byName, name, node);
    if (CODE_BLOCKS.has(name)) code.push({ from, to });
    else if (TEXT_BLOCKS.has(name) && nextBacktick(from) < to)
      for (const span of inlineCode(body.slice(from, to), from)) code.push(span);
  }
  const blocks = { body, byName, code };
  recent = [blocks, ...recent.slice(0, 1)];
  return blocks;
}

/** A run of backticks opens code unless it is escaped, and the next run of the same length closes it. */
function inlineCode(text: string, offset: number): Span[] {
  const runs = Array.from(text.matchAll(/(?<!\\)(\\*)(`+)/g), ({ index, 0: whole, 1: slashes = '' }) => ({
    from: index + slashes.length,
    to: index + whole.length,
    isEscaped: slashes.length % 2 === 1,
  }));
  const byLength = new Map<number, Span[]>();
  for (const run of runs.toReversed()) addTo(byLength, run.to - run.from, run);
  const spans: Span[] = [];
  let done = 0;
  for (const { from, to, isEscaped } of runs) {
    const later = byLength.get(to - from) ?? [];
    later.pop();
    const closer = from < done || isEscaped ? undefined : later.at(-1);
    if (!closer) continue;
    spans.push({ from: offset + from, to: offset + closer.to });
    done = closer.to;
  }
  return spans;
}
