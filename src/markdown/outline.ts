import { blocksOf, hideCode, type Node } from './code';
import { findComments } from './hidden/comments';
import { blankOut, forwardSearch, lineStart, matchAt, outside, type Span } from './text';

/** Stands in for a block of math. */
const MATH = '\u0003';

export const HEADINGS = [
  ...[1, 2, 3, 4, 5, 6].map((level) => `ATXHeading${level}`),
  'SetextHeading1',
  'SetextHeading2',
];

/** A body's structure, as its writer sees it in any other preview. */
export interface Outline {
  body: string;
  /** The body with its code, comments and blocks of math blanked out. */
  prose: string;
  /** The same with its math left in. */
  withMath: string;
  math: Span[];
  /** Code that tags mark, from the start of the opening tag to that of the closing one. */
  tagged: Span[];
  /** The blocks of these kinds, in order, except those inside a comment, math or `<pre>`. */
  blocks: (...names: string[]) => Node[];
}

export function outlineOf(body: string): Outline {
  const { hidden, tagged } = hideCode(body);
  const comments = findComments(body, hidden).private;
  const visible = blankOut(hidden, comments, ' ');
  const math = mathBlocks(visible);
  const all: Node[] = [];
  blocksOf(body)
    .cursor()
    .iterate(({ name, node }) => {
      all.push(node);
      return !/^(Paragraph|TableCell|FencedCode|CodeBlock|(ATX|Setext)Heading\d)$/.test(name);
    });
  // A paragraph may begin with a comment or math, and go on after it.
  const covers = [...tagged, ...comments, ...math].map(({ from, to }) => ({ from: from + 1, to }));
  const open = outside(covers, all);
  return {
    body,
    prose: blankOut(visible, math, MATH),
    withMath: visible,
    math,
    tagged,
    blocks: (...names) => open.filter(({ name }) => names.includes(name)),
  };
}

function mathBlocks(prose: string): Span[] {
  const nextOpener = forwardSearch(prose, /\$\$(?<=^[ \t>]{0,80}(?:(?:[-*+]|\d{1,9}\.) {1,4})?\$\$)[^$\n]*\n/m);
  const nextCloser = forwardSearch(prose, /\$\$ *$/m);
  const spans: Span[] = [];
  for (let from = nextOpener(0), to: number; from < Infinity; from = nextOpener(to)) {
    to = nextCloser(from + 2) + 2;
    if (to < Infinity) spans.push({ from, to });
  }
  return spans;
}

const MARGIN = /(?:[ \t>]|(?:[-*+]|\d{1,9}[.)])(?=[ \t])){0,400}/y;

/** What a new line must start with to stay in the lists and quotes that this offset's line is in. */
export function marginAt(text: string, offset: number): string {
  const start = lineStart(text, offset);
  return (matchAt(MARGIN, text, start)?.[0] ?? '').slice(0, offset - start).replace(/[^\t>]/g, ' ');
}

export function isWithin(node: Node, name: string): boolean {
  return node.parent !== null && (node.parent.name === name || isWithin(node.parent, name));
}
