import { decodeHTMLAttribute } from 'entities';
import { matchAt, type Span } from '../text';
import type { TemplateTag } from './tag';

const MOST_ATTRIBUTES = 50;
const LONGEST_EXPRESSION = 20_000;
const NAME = /<(\/?)([a-z][\w.-]{0,100})(?=[\s/>])/iy;
const ATTRIBUTE =
  /\s+(?:([a-z_][\w:.-]{0,100})(?:\s*=\s*(?:"([^"]{0,5000})"|'([^']{0,5000})'|(?=\{)))?|(?=\{\.\.\.))/iy;
const IMPORT =
  /^import\s(?:[\w$\s,*]|\{[^{}]{0,2000}\}){0,300}?(?:\sfrom\s*)?(["'])([^"'\n]{1,500})\1(?:\s*(?:with|assert)\s*\{[^{}]{0,200}\})?;?(?=[ \t]*(?:\/\/.*)?$)/my;
const EXPORT =
  /^export\s+(?:(?:const|let|var)\s+(?:[\w$]+\s*[=:]|[{[])|(?:async\s+)?function[\s*\w$]*\(|class\s+\w|default\s+(?:[({['"]|(?:async\s+)?function\b|class\b|[\w$.]+(?:\(|;?$))|\{|\*\s+(?:from|as)\b)/my;
/** Code goes on up to an empty line, unless what follows is plainly Markdown. */
const MORE_CODE = /\n[ \t]*(?:\/\/.*|\/\*[^]{0,5000}?\*\/.*|(?=(?:const|let|var|function|class|async)\s))/y;
const COMMENT = /\s+(\/\/.{0,2000}|\/\*[^]{0,2000}?\*\/)/y;

/** JSX lets comments stand between a tag's attributes, and alone in braces. Velog would show them. */
export function jsxComments(body: string, prose: string): Span[] {
  if (!/[\s{]\/[/*]/.test(prose)) return [];
  const alone = Array.from(
    prose.matchAll(/(?<=^[ \t>]{0,40})\{\s{0,80}(?:\/\/.{0,2000}\n\s{0,80}){1,50}\}/gm),
    ({ index: from, 0: whole }) => ({ from, to: from + whole.length }),
  );
  let braces: Map<number, number> | undefined;
  const closerOf = (brace: number) => (braces ??= pairBraces(body)).get(brace);
  const inTags = Array.from(prose.matchAll(/(?<!\\)<(?:[A-Z][\w.]*|[a-z]\w*(?=\s+[\w-]+=|[ \t]*\n))\s/g)).flatMap(
    ({ index }) => {
      const comments: Span[] = [];
      return jsxTagAt({ body, closerOf, imports: new Map() }, index, comments) ? comments : [];
    },
  );
  return [...alone, ...inTags];
}

export function pairBraces(text: string): Map<number, number> {
  const [partner, open] = [new Map<number, number>(), [] as number[]];
  for (const { 0: brace, index } of text.matchAll(/[{}]/g)) {
    const opener = brace === '}' ? open.pop() : void open.push(index);
    if (opener !== undefined) partner.set(opener, index);
  }
  return partner;
}

/** The text that an expression plainly stands for. Nothing is evaluated. */
export function literalOf(expression: string, imports?: ReadonlyMap<string, string>): string | undefined {
  const code = expression.trim();
  const call = /^(?:require|import|useBaseUrl)\(([^()]*)\)(?:\.default|\.src)*$/.exec(code)?.[1]?.trim();
  const [, quote, inside = ''] = /^(["'`])((?:(?!\1)[^\\]|\\[^])*)\1$/.exec(call ?? code) ?? [];
  if (quote === '`' && /(?<!\\)\$\{/.test(inside)) return undefined;
  if (quote) return inside.replace(/\\([^])/g, (_, sign: string) => (sign === 'n' ? '\n' : sign));
  if (/^<[^{}]*>$/.test(code))
    return code
      .replace(/<\/?(?:b|strong|span|summary)?(?:\s[^<>]*)?>/g, '')
      .replace(/\s+/g, ' ')
      .trim();
  return /^[\d.]+$/.test(code) ? code : imports?.get(code.replace(/\.(src|default)$/, ''));
}

export interface JsxSource {
  body: string;
  closerOf: (brace: number) => number | undefined;
  imports: ReadonlyMap<string, string>;
}

export function jsxTagAt(
  { body, closerOf, imports }: JsxSource,
  from: number,
  comments: Span[] = [],
): TemplateTag | undefined {
  const [start, slash, name = ''] = matchAt(NAME, body, from) ?? [];
  if (!start) return undefined;
  const [attributes, expressions] = [new Map<string, string>(), new Map<string, string>()];
  let to = from + start.length;
  for (let count = 0; count < MOST_ATTRIBUTES; count++) {
    const [spaced = '', comment] = matchAt(COMMENT, body, to) ?? [];
    to += spaced.length;
    if (comment) {
      comments.push({ from: to - comment.length, to });
      continue;
    }
    const match = matchAt(ATTRIBUTE, body, to);
    if (!match) break;
    const key = match[1]?.toLowerCase() ?? '';
    to += match[0].length;
    let value: string | undefined = decodeHTMLAttribute(match[2] ?? match[3] ?? '');
    if (body[to] === '{') {
      const end = closerOf(to) ?? Infinity;
      if (end - to > LONGEST_EXPRESSION) return undefined;
      expressions.set(key, body.slice(to + 1, end));
      value = literalOf(body.slice(to + 1, end), imports);
      to = end + 1;
    }
    if (value !== undefined) attributes.set(key, value);
  }
  const [end, selfClosing] = matchAt(/\s*(\/?)>/y, body, to) ?? [];
  if (!end) return undefined;
  const [isHtml, isClosing, isSelfClosing] = [/^[a-z]/.test(name), slash === '/', selfClosing === '/'];
  return {
    syntax: 'jsx',
    from,
    to: to + end.length,
    name: name.toLowerCase(),
    values: [],
    attributes,
    expressions,
    isHtml,
    isClosing,
    isSelfClosing,
  };
}

/** MDX's `import` and `export` statements. `prose` is `body` less its code. */
export function moduleLines(body: string, prose: string): (Span & { name?: string; path?: string })[] {
  const found: ReturnType<typeof moduleLines> = [];
  for (const { index: from } of prose.matchAll(/^(?:import|export)\s/gm)) {
    const last = found.at(-1)?.to ?? -1;
    const startsBlock = matchAt(/(?<=^\s{0,9}|\n[ \t]*\n|^\s{0,9}\/\/.{0,200}\n|\n\/\/.{0,200}\n)/y, prose, from);
    if (from < last || !(startsBlock || from === last + 1)) continue;
    const [statement, , path] = matchAt(IMPORT, body, from) ?? [];
    if (statement) {
      const to = from + statement.length + (matchAt(/.*/y, body, from + statement.length)?.[0].length ?? 0);
      found.push({ from, to, path, name: /^import\s+(?:\{\s*default as )?([\w$]+)/.exec(statement)?.[1] });
    } else if (matchAt(EXPORT, body, from)) {
      const to = endOfStatement(body, from);
      // The rest of the text is inside it, as far as anyone can tell.
      if (to === undefined) break;
      found.push({ from, to });
    } else continue;
    const block = found.at(-1) ?? { to: from };
    for (let more; (more = matchAt(MORE_CODE, body, block.to));) {
      const end = more[0].trim() ? block.to + more[0].length : endOfStatement(body, block.to + more[0].length);
      if (end === undefined) return found;
      block.to = end;
    }
  }
  return found;
}

function endOfStatement(body: string, from: number): number | undefined {
  const tokens = /"(?:[^"\\\n]|\\.){0,2000}"|(?<![\p{L}\d])'(?:[^'\\\n]|\\.){0,2000}'|`[^`]{0,20000}`|[[\](){}\n]|$/gu;
  tokens.lastIndex = from;
  for (let depth = 0, token; (token = tokens.exec(body));) {
    const { 0: sign, index } = token;
    if (/^[[({]/.test(sign)) depth++;
    else if (/^[\])}]/.test(sign)) depth--;
    else if (sign === '') return depth > 0 ? undefined : index;
    else if (sign === '\n' && depth <= 0 && !matchAt(/(?<=[=,]|=>)|\n[ \t]+\S/y, body, index)) return index;
  }
  return undefined;
}
