import { parser, Table } from '@lezer/markdown';
import { blankOut, forwardSearch, outside, type Span } from './text';

/** Stands in for code: no letter, space or punctuation, so that no pattern takes it for syntax. */
export const CODE = '\u0001';

// Only code is asked of the parser. Images are found more leniently than CommonMark allows, and without
// its HTML blocks a fence directly under `<details>` is still code.
const codeParser = parser.configure([
  Table,
  { remove: ['HTMLBlock', 'HTMLTag', 'LinkReference', 'Link', 'Image', 'LinkEnd', 'Emphasis', 'Entity'] },
]);

export type Node = ReturnType<typeof codeParser.parse>['topNode'];

let last: { body: string; root: Node } | undefined;

/** Blocks and code, as CommonMark sees them. Saving, translating and checking ask for the same text in a row. */
export function blocksOf(body: string): Node {
  if (last?.body !== body) last = { body, root: codeParser.parse(body).topNode };
  return last.root;
}

const CODE_NODES = new Set(['FencedCode', 'CodeBlock', 'InlineCode']);

/** The first line of a fence that becomes a picture. Quarto writes `{mermaid}`. */
export const DIAGRAM_INFO = /^\s*\{?\.?(velog[-_]diagram|mermaid)(?![\w-])/i;

/** A fenced block. `text` is without the marks of the lists and quotes around it. */
export interface Fence extends Span {
  info: string;
  text: string;
  isClosed: boolean;
}

/** The text with its code blanked out, the fences that are diagrams, and the code that tags mark. */
export function hideCode(body: string): { hidden: string; fences: Fence[]; tagged: Span[] } {
  const spans: Span[] = [];
  const fences: Fence[] = [];
  blocksOf(body)
    .cursor()
    .iterate(({ name, from, to, node }) => {
      if (!CODE_NODES.has(name)) return true;
      spans.push({ from, to });
      const textOf = (part: string) =>
        node
          .getChildren(part)
          .map((child) => body.slice(child.from, child.to))
          .join('');
      const info = name === 'FencedCode' ? textOf('CodeInfo') : '';
      if (DIAGRAM_INFO.test(info))
        fences.push({ from, to, info, text: textOf('CodeText'), isClosed: node.getChildren('CodeMark').length > 1 });
      return false;
    });
  const hidden = blankOut(body, spans, CODE);
  const tagged = taggedCode(hidden);
  return { hidden: blankOut(hidden, tagged, CODE), fences: outside(tagged, fences), tagged };
}

/** Code marked by HTML or by a site generator's tags. */
function taggedCode(text: string): Span[] {
  const nextBlankLine = forwardSearch(text, /\n[ \t]*\n/);
  const closers = new Map([
    ['pre', forwardSearch(text, /<\/pre>/i)],
    ['code', forwardSearch(text, /<\/code>/i)],
    ['highlight', forwardSearch(text, /\{%-? ?endhighlight|\{\{< ?\/ ?highlight/)],
  ]);
  const spans: Span[] = [];
  for (const match of text.matchAll(/^ {0,3}<(pre)[\s>]|<(code)[\s>]|\{(?:%-?|\{<) ?(highlight)\s/gim)) {
    const kind = (match[1] ?? match[2] ?? match[3] ?? '').toLowerCase();
    const to = closers.get(kind)?.(match.index) ?? Infinity;
    if (to < (kind === 'code' ? nextBlankLine(match.index) : Infinity)) spans.push({ from: match.index, to });
  }
  return spans;
}
