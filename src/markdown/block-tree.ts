import { parser, Table } from '@lezer/markdown';
import { forwardSearch } from './text';

// Only blocks are asked of the parser. Images are found more leniently than CommonMark allows, and without its HTML
// blocks a fence directly under `<details>` is still code.
const INLINE = ['Escape', 'Entity', 'InlineCode', 'HTMLTag', 'Emphasis', 'HardBreak', 'Link', 'Image', 'LinkEnd'];
const blockParser = parser.configure([Table, { remove: ['HTMLBlock', 'LinkReference', ...INLINE] }]);

const SPACES_AFTER_RULER = /^([ \t>|:-]{0,2000}-:?[ \t]{0,9})\|([ \t]{1,200})$/gm;

/** The parser sees no table if spaces follow the last bar of its second row, so they are moved before that bar. */
export const parseBlocks = (text: string) => blockParser.parse(text.replace(SPACES_AFTER_RULER, '$1$2|'));

/** A block, or one of its marks, under the parser's name for it. */
export class Node {
  firstChild: Node | null = null;
  lastChild: Node | null = null;
  nextSibling: Node | null = null;
  readonly prevSibling: Node | null;

  constructor(
    readonly name: string,
    readonly from: number,
    readonly to: number,
    readonly parent: Node | null,
  ) {
    this.prevSibling = parent?.lastChild ?? null;
    if (this.prevSibling) this.prevSibling.nextSibling = this;
    if (parent) [parent.firstChild, parent.lastChild] = [parent.firstChild ?? this, this];
  }

  getChildren(name: string): Node[] {
    const found: Node[] = [];
    for (let child = this.firstChild; child; child = child.nextSibling) if (child.name === name) found.push(child);
    return found;
  }

  getChild(name: string): Node | null {
    let child = this.firstChild;
    while (child && child.name !== name) child = child.nextSibling;
    return child;
  }
}

/** A piece of text, parsed: each node's name, and its start, end and depth as three numbers. */
interface Piece {
  names: string[];
  numbers: number[];
  /** Its last block, if that could go on after an empty line. */
  open?: 'fence' | 'list';
}

function parsePiece(text: string): Piece {
  const piece: Piece = { names: [], numbers: [] };
  let [depth, marks] = [0, 0];
  parseBlocks(text).iterate({
    enter({ name, from, to }) {
      if (depth === 1)
        [piece.open, marks] = [name === 'FencedCode' ? 'fence' : name.endsWith('List') ? 'list' : undefined, 0];
      if (piece.open === 'fence' && name === 'CodeMark' && ++marks === 2) piece.open = undefined;
      if (depth > 0) piece.names.push(name);
      if (depth > 0) piece.numbers.push(from, to, depth);
      depth++;
    },
    leave() {
      depth--;
    },
  });
  return piece;
}

let known = new Map<string, Piece>();
let knownBefore = new Map<string, Piece>();

/**
 * Every node of a body, in order. A line at the margin under an empty one starts afresh, so the body is parsed in
 * such pieces, and those that the last two texts had are not parsed again. A pass or a keystroke changes few of them.
 */
export function nodesOf(body: string): Node[] {
  const [nodes, pieces] = [[] as Node[], new Map<string, Piece>()];
  const path = [new Node('Document', 0, body.length, null)];
  const nextStart = forwardSearch(body, /\n\n\S/);
  const endAfter = (offset: number) => Math.min(body.length, nextStart(offset) + 2);
  for (let from = 0, to = endAfter(0); from < body.length;) {
    // With the last line end, the parser would see one more empty line than there is.
    const text = body.slice(from, to < body.length ? to - 1 : to);
    const piece = pieces.get(text) ?? known.get(text) ?? knownBefore.get(text) ?? parsePiece(text);
    pieces.set(text, piece);
    if (to < body.length && (piece.open === 'fence' || (piece.open === 'list' && /[-*+\d]/.test(body.charAt(to))))) {
      // Doubling keeps the work linear, however long the block is.
      to = endAfter(to + text.length);
      continue;
    }
    const { names, numbers } = piece;
    names.forEach((name, index) => {
      const depth = numbers[3 * index + 2] ?? 1;
      const node = new Node(
        name,
        from + (numbers[3 * index] ?? 0),
        from + (numbers[3 * index + 1] ?? 0),
        path[depth - 1] ?? null,
      );
      nodes.push((path[depth] = node));
    });
    [from, to] = [to, endAfter(to)];
  }
  [known, knownBefore] = [pieces, known];
  return nodes;
}
