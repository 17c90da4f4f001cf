import { blocksOf } from './blocks';
import { originBefore } from './offsets';
import { indentsInsideTags } from './tags/indentation';
import { applyEdits, blankOut, forwardSearch, matchAt, outside, type Span } from './text';

/** Stands in for code: no letter, space or punctuation, so that no pattern takes it for syntax. */
export const CODE = '\u0001';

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
  const indents = indentsInsideTags(body);
  const [level, origin] = [applyEdits(body, indents), originBefore(indents)];
  const { byName, code } = blocksOf(level);
  const spans = indents.length > 0 ? code.map(origin) : code;
  const drawn = /mermaid|velog[-_]diagram/i.test(body) ? (byName.get('FencedCode') ?? []) : [];
  const fences = drawn.flatMap((node): Fence | [] => {
    const textOf = (part: string) =>
      node
        .getChildren(part)
        .map((child) => level.slice(child.from, child.to))
        .join('');
    const [info, { from, to }] = [textOf('CodeInfo'), origin(node)];
    if (!DIAGRAM_INFO.test(info)) return [];
    return { from, to, info, text: textOf('CodeText'), isClosed: node.getChildren('CodeMark').length > 1 };
  });
  const hidden = blankOut(body, spans, CODE);
  const tagged = taggedCode(hidden);
  const all = [...outside(tagged, fences), ...tagged.flatMap((span) => taggedDiagram(body, span))];
  return { hidden: blankOut(hidden, tagged, CODE), fences: all.sort((a, b) => a.from - b.from), tagged };
}

const CODE_TAGS = ['highlight', 'codeblock', 'code', 'tab', 'mermaid'];
const CODE_OPENER = new RegExp(
  String.raw`^ {0,3}<(pre)[\s>]|<(code)[\s>]|\{(?:%-?|\{[<%]) ?(${CODE_TAGS.join('|')})(?![\w-])([^{}\n]{0,500}\}\}?\s{0,40})?`,
  'gim',
);

/** Code marked by HTML or by a site generator's tags. A span ends where its closing tag starts. */
function taggedCode(text: string): Span[] {
  const nextBlankLine = forwardSearch(text, /\n[ \t]*\n/);
  const closerOf = (name: string) =>
    new RegExp(String.raw`\{%-? ?end${name}(?![\w-])|\{\{[<%] ?\/ ?${name}(?![\w-])`, 'i');
  const closers = new Map([
    ['pre', forwardSearch(text, /<\/pre>/i)],
    ['<code>', forwardSearch(text, /<\/code>/i)],
    ...CODE_TAGS.map((name) => [name, forwardSearch(text, closerOf(name))] as const),
  ]);
  const spans: Span[] = [];
  for (const match of text.matchAll(CODE_OPENER)) {
    const kind = match[2] ? '<code>' : (match[1] ?? match[3] ?? '').toLowerCase();
    // GitBook's `code` holds a fence, and only a tab that names a language holds code.
    const holdsFence = text[match.index + match[0].length] === CODE;
    if ((kind === 'code' && holdsFence) || (kind === 'tab' && (holdsFence || !/\blang=/.test(match[4] ?? ''))))
      continue;
    const to = closers.get(kind)?.(match.index) ?? Infinity;
    if (to < (kind === '<code>' ? nextBlankLine(match.index) : Infinity)) spans.push({ from: match.index, to });
  }
  return spans;
}

/** Hugo's and Hexo's themes draw Mermaid between two tags. */
function taggedDiagram(body: string, { from, to }: Span): Fence[] {
  const opener = matchAt(/(?<=^[ \t]{0,40})\{(?:%-?|\{[<%]) ?mermaid\b[^\n{}]{0,200}\}\}?[ \t]*\n/imy, body, from)?.[0];
  const closer = matchAt(/\{\{?[^\n{}]{1,40}\}\}?/y, body, to)?.[0];
  if (!opener || !closer) return [];
  const text = body.slice(from + opener.length, to).trimEnd();
  return [{ from, to: to + closer.length, info: 'mermaid', text, isClosed: true }];
}
