import { forwardSearch, matchAt, type Span } from '../text';
import { jsxTagAt, moduleLines, pairBraces, type JsxSource } from './jsx';
import type { Syntax, TemplateTag } from './tag';

const LONGEST_TAG = 5_000;
const OPENER =
  /(?<!\\)(?:\{%|\{\{[<%]|<\/?[A-Z]|<[a-z][a-z\d]{0,20}\s[^<>{]{0,500}=\s?\{(?![{%][\s-]|%|\{[a-z]+\.))|<[a-z][a-z\d]{0,20}\s[^<>{]{0,500}style=\{\{/g;
const HEAD = /^[\s-]*(\/?)\s*([a-z][\w./-]*)/i;
const ARGUMENT = /(?:([\w-]+)\s*=\s*)?(?:"((?:[^"\\]|\\[^])*)"|'([^']*)'|`([^`]*)`|“([^”]*)”|(\{\{[^{}]*\}\}\S*|\S+))/g;

const NONE: ReadonlyMap<string, string> = new Map();

const keyOf = (name: string) => name.toLowerCase().replace(/[-_]/g, '');

function templateTagOf(syntax: Syntax, { from, to }: Span, inside: string): TemplateTag | undefined {
  const [head, slash, name = ''] = HEAD.exec(inside) ?? [];
  if (!head) return undefined;
  const rest = inside.slice(head.length).replace(/-$/, '').trim();
  const isSelfClosing = syntax === 'shortcode' && /(^|[\s"])\/$/.test(rest);
  const [values, attributes] = [[] as string[], new Map<string, string>()];
  for (const [, key, double, ...others] of (isSelfClosing ? rest.slice(0, -1) : rest).matchAll(ARGUMENT)) {
    const value = double?.replace(/\\(["\\])/g, '$1') ?? others.find(Boolean) ?? '';
    if (key) attributes.set(key.toLowerCase(), value);
    else values.push(value);
  }
  const isClosing = slash === '/' || (syntax === 'liquid' && /^end./.test(name));
  const isInclude = syntax === 'liquid' && /^include(_relative|_cached)?$/.test(name);
  const named = isInclude
    ? (values.shift() ?? '').replace(/^.*\/|\.\w+$/g, '')
    : isClosing && !slash
      ? name.slice(3)
      : name;
  const key = keyOf(named.replace(/^.*\//, ''));
  return {
    from,
    to,
    syntax,
    name: key,
    values,
    attributes,
    expressions: NONE,
    isClosing,
    isSelfClosing,
    closer: undefined,
    parent: undefined,
  };
}

/** Between `{% raw %}` and `{% endraw %}`, with both. They count inside code too. */
export function rawSpans(text: string): (Span & { inside: Span })[] {
  const nextEnd = forwardSearch(text, /\{%-?\s{0,9}endraw\s{0,9}-?%\}/);
  const spans: ReturnType<typeof rawSpans> = [];
  for (const { index: from, 0: opener } of text.matchAll(/(?<!\\)\{%-?\s{0,9}raw\s{0,9}-?%\}/g)) {
    if (from < (spans.at(-1)?.to ?? 0)) continue;
    const inside = { from: from + opener.length, to: nextEnd(from) };
    if (inside.to < Infinity) spans.push({ from, to: text.indexOf('%}', inside.to) + 2, inside });
  }
  return spans;
}

/**
 * The tags, shortcodes and components in `prose`, which is `body` less its code and comments. A closing tag is in the
 * list only if nothing opened it.
 */
export function findTemplateTags(body: string, prose: string): readonly TemplateTag[] {
  // Pictures, links and rules ask about the same text in a row.
  if (last?.body !== body || last.prose !== prose) last = { body, prose, tags: readTags(body, prose) };
  return last.tags;
}

let last: { body: string; prose: string; tags: TemplateTag[] } | undefined;

function readTags(body: string, prose: string): TemplateTag[] {
  const starts = [...prose.matchAll(OPENER)];
  if (starts.length === 0) return [];
  const modules = moduleLines(body, prose);
  let braces: Map<number, number> | undefined;
  const jsx: JsxSource = {
    body,
    closerOf: (brace) => (braces ??= pairBraces(body)).get(brace),
    imports: new Map(modules.flatMap(({ name, path }) => (name && path ? [[name, path]] : []))),
  };
  const ends = { liquid: forwardSearch(body, /%\}/), shortcode: forwardSearch(body, /[>%]\}\}/) };
  const nextOpener = forwardSearch(body, /\{%|\{\{[<%]/);
  const tagAt = (from: number) => {
    if (prose[from] === '<') return jsxTagAt(jsx, from);
    const [syntax, width] = prose[from + 1] === '%' ? (['liquid', 2] as const) : (['shortcode', 3] as const);
    const end = ends[syntax](from + width);
    if (end - from > LONGEST_TAG || nextOpener(from + width) < end) return undefined;
    return templateTagOf(syntax, { from, to: end + width }, body.slice(from + width, end));
  };
  const skipped = [...modules, ...rawSpans(prose)].sort((a, b) => b.from - a.from);
  const tags: TemplateTag[] = [];
  let done = 0;
  for (const { index: from } of starts) {
    while ((skipped.at(-1)?.from ?? Infinity) <= from) done = Math.max(done, skipped.pop()?.to ?? 0);
    const tag = from < done ? undefined : tagAt(from);
    if (!tag || (tag.isHtml && tag.expressions.size === 0)) continue;
    tags.push(tag);
    done = tag.to;
  }
  return paired(tags);
}

function paired(all: readonly TemplateTag[]): TemplateTag[] {
  const open = new Map<string, TemplateTag[]>();
  const tags = all.filter((tag) => {
    const key = `${tag.syntax} ${tag.name}`;
    const stack = open.get(key) ?? [];
    open.set(key, stack);
    if (!tag.isClosing && !tag.isSelfClosing && !tag.isHtml) stack.push(tag);
    const opener = tag.isClosing ? stack.pop() : undefined;
    if (opener) opener.closer = tag;
    return !opener;
  });
  const around: TemplateTag[] = [];
  for (const tag of tags) {
    while ((around.at(-1)?.closer?.from ?? Infinity) < tag.from) around.pop();
    tag.parent = around.at(-1);
    if (tag.closer) around.push(tag);
  }
  return tags;
}

const BEFORE_BLOCK = /(?<=^[ \t>]{0,80}(?:(?:[-*+]|\d{1,9}[.)])[ \t]{1,4})?)/my;

export const startsLine = (text: string, offset: number) => matchAt(BEFORE_BLOCK, text, offset) !== null;

export const endsLine = (text: string, offset: number) => matchAt(/[ \t]*$/my, text, offset) !== null;

/** Whether nothing else is on its line, as a sentence about it would be. */
export const standsAlone = (text: string, { from, to }: Span) => startsLine(text, from) && endsLine(text, to);
