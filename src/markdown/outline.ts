import { blocksOf, type Node } from './blocks';
import { hideCode } from './code';
import { findComments } from './hidden/comments';
import { blankOut, forwardSearch, lineStart, matchAt, outside, type Span } from './text';

/** Stands in for a block of math. */
const MATH = '\u0003';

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
  const { byName } = blocksOf(body);
  // A paragraph may begin with a comment or math, and go on after it.
  const covers = [...tagged, ...comments, ...math].map(({ from, to }) => ({ from: from + 1, to }));
  const blocks = (...names: string[]) => {
    const found = names.flatMap((name) => byName.get(name) ?? []);
    // An outer block goes before one that starts with it.
    if (names.length > 1) found.sort((a, b) => a.from - b.from || b.to - a.to);
    return covers.length > 0 ? outside(covers, found) : found;
  };
  return {
    body,
    prose: blankOut(visible, math, MATH),
    withMath: visible,
    math,
    tagged,
    blocks,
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
