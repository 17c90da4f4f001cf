import { decodeHTMLStrict } from 'entities';
import { withoutComments } from '../comments';
import { matchAt, type Span } from '../text';
import { isDiagramFile } from './diagrams';
import { hasSize, imageWriter, parseSize, sizeInAttributes, type ImageReference, type Size } from './reference';

const PICTURE_NAME = /\.(png|apng|jpe?g|jfif|gif|webp|svg|bmp|avif|hei[cf]|tiff?|ico)$/i;
const WIKI_EMBED = /!\[\[((?:[^\]\n]|\](?!\])){1,1000})\]\]/y;
const ATTRIBUTES = /\{:[^}\n]{0,500}\}|\{ ?(?:[.#][a-z]|(?:width|height|style)=)[^}\n]{0,500}\}/y;
const DEFINITION = /^([ \t>]{0,40}\[((?:[^[\]\\\n]|\\.){1,999})\]:[ \t]*(?:\n[ \t]*)?)(\S.*)/gm;

/** Finds `![alt](path)`, `![alt][label]` and `![[name]]` in `prose`, which is `body` less its code and comments. */
export function findMarkdownImages(body: string, prose: string): ImageReference[] {
  const partner = pairBrackets(prose);
  const definitions = findDefinitions(body, prose);
  const found: ImageReference[] = [];
  const usedDefinitions = new Set<ImageReference>();
  let done = 0;
  for (const { 0: token, index: from } of prose.matchAll(/\\[^]|!\[/g)) {
    const altEnd = partner.get(from + 1);
    if (token !== '![' || from < done || altEnd === undefined) continue;
    const alt = body.slice(from + 2, altEnd);
    const tailEnd = partner.get(altEnd + 1);

    if (tailEnd !== undefined && prose[altEnd + 1] === '(') {
      const images = inlineImage(body, prose, { from, alt, open: altEnd + 1, close: tailEnd });
      found.push(...images);
      done = tailEnd;
      continue;
    }
    const embed = wikiEmbed(prose, from);
    if (embed) {
      found.push(embed);
      continue;
    }
    const label = tailEnd === undefined ? alt : body.slice(altEnd + 2, tailEnd) || alt;
    // In `Wow![^1]` it is a footnote.
    const definition = label.length < 1000 && !label.startsWith('^') ? definitions.get(labelKey(label)) : undefined;
    if (!definition) continue;
    const end = (tailEnd ?? altEnd) + 1;
    const attributes = matchAt(ATTRIBUTES, prose, end)?.[0];
    if (attributes !== undefined) {
      const span = { from, to: end + attributes.length };
      found.push({ ...definition, ...span, write: imageWriter(prose, span, plain(alt), sizeInAttributes(attributes)) });
    }
    usedDefinitions.add(definition);
  }
  return [...found, ...usedDefinitions];
}

/** Where a link leads. The span is that of the target as it is typed. */
export interface Link extends Span {
  target: string;
}

/** The targets of `[text](target)`, and of the definitions of labels. */
export function findMarkdownLinks(body: string, prose: string): Link[] {
  const linkIn = ({ from, to }: Span): Link => {
    const typed = body.slice(from, to);
    const { target } = splitDestination(typed);
    const start = from + typed.indexOf(target);
    return { from: start, to: start + target.length, target };
  };
  const partner = pairBrackets(prose);
  const inline = [...partner].flatMap(([open, close]) => {
    const end =
      prose[open] === '[' &&
      prose[open - 1] !== '!' &&
      prose[open + 1] !== '^' &&
      prose[close + 1] === '(' &&
      partner.get(close + 1);
    return end && end - close < 5_000 ? linkIn({ from: close + 2, to: end }) : [];
  });
  // "[Note]: some words" is prose, and "[^1]: …" a footnote.
  const defined = [...findDefinitions(body, prose)].filter(
    ([label, { target }]) => !label.startsWith('^') && !/\s/.test(target),
  );
  return [...inline, ...defined.map(([, definition]) => linkIn(definition))];
}

/** Pairs each `[` and `(` with its closer in the same paragraph, in one pass. */
function pairBrackets(prose: string): Map<number, number> {
  const partner = new Map<number, number>();
  const open = { ']': [] as number[], ')': [] as number[] };
  // A title or an address in angle brackets may hold a lone parenthesis, so each is taken whole.
  const tokens = /\\[[\]()]|(?<=\]\()<[^<>\n]*>|(?<=\s)"[^"\n]{0,500}"(?=\))|[[\]()]|\n[ \t]*(?=\n)/g;
  for (const { 0: token, index } of prose.matchAll(tokens)) {
    if (token === '[') open[']'].push(index);
    else if (token === '(') open[')'].push(index);
    else if (token === ']' || token === ')') {
      const opener = open[token].pop();
      if (opener !== undefined) partner.set(opener, index);
    } else if (token.startsWith('\n')) open[']'].length = open[')'].length = 0;
  }
  return partner;
}

function inlineImage(
  body: string,
  prose: string,
  { from, alt, open, close }: { from: number; alt: string; open: number; close: number },
): ImageReference[] {
  const { target, title, size: sizeInside } = splitDestination(body.slice(open + 1, close));
  if (target === '') return [];
  const attributes = matchAt(ATTRIBUTES, prose, close + 1)?.[0] ?? '';
  const span = { from, to: close + 1 + attributes.length };
  const bar = alt.lastIndexOf('|');
  const sizeInAlt = bar < 0 ? undefined : parseSize(alt.slice(bar + 1));
  const size = sizeInside ?? sizeInAlt ?? sizeInAttributes(attributes);
  // The alt text lies outside the span unless it must move, so that a comment inside it is still removed.
  const image: ImageReference =
    hasSize(size) || (alt === '' && isDiagramFile(target))
      ? { ...span, target, byName: false, write: imageWriter(prose, span, plainAlt(alt, sizeInAlt && bar), size) }
      : { from: open + 1, to: span.to, target, byName: false, write: (address) => `${address}${title})` };

  // `[![…](a.png)](a.png)` links to the same picture at full size.
  const link = `](${target})`;
  if (!prose.startsWith(link, span.to)) return [image];
  return [image, { from: span.to, to: span.to + link.length, target, byName: false, write: (to) => `](${to})` }];
}

const plain = (markdown: string) => decodeHTMLStrict(withoutComments(markdown).replace(/\\([!-/:-@[-`{-~])/g, '$1'));
const plainAlt = (alt: string, end: number | undefined) => plain(alt.slice(0, end).replace(/\\$/, ''));

/** Splits what follows `](` or `]:`. Unlike CommonMark, a path may hold spaces and backslashes. */
function splitDestination(typed: string): { target: string; title: string; size?: Size } {
  let target = typed.trim();
  let size: Size | undefined;
  const takeSize = () => {
    const at = target.lastIndexOf(' =');
    const found = at < 0 ? undefined : parseSize(target.slice(at + 2));
    if (found) [size, target] = [found, target.slice(0, at).trimEnd()];
  };
  takeSize();
  const tail = target.slice(-1000);
  const title = /\s(?:"(?:[^"\\]|\\.)*"|'[^']*'|(?<=\.\w{3,4}>?\s)\([^()]*\))$/.exec(tail)?.[0] ?? '';
  target = target.slice(0, target.length - title.length).trimEnd();
  takeSize();
  if (/^(<.*>|".*"|'.*')$/.test(target)) target = target.slice(1, -1).trim();
  return { target, title: withoutComments(title), size };
}

function wikiEmbed(prose: string, from: number): ImageReference | undefined {
  const match = matchAt(WIKI_EMBED, prose, from);
  const [name = '', ...options] = match?.[1]?.split(/\\?\|/) ?? [];
  const target = name.replace(/(?<=\.\w{3,4})#.*/, '').trim();
  if (!match || !(PICTURE_NAME.test(target) || isDiagramFile(target))) return undefined;
  const size = parseSize(options.at(-1) ?? '');
  const alt = (size ? options.slice(0, -1) : options).join(' ').trim();
  const span = { from, to: from + match[0].length };
  return { ...span, target, byName: true, write: imageWriter(prose, span, alt, size ?? {}) };
}

export const labelKey = (label: string) => label.trim().replace(/\s+/g, ' ').normalize('NFC').toLowerCase();

function findDefinitions(body: string, prose: string): Map<string, ImageReference> {
  const definitions = new Map<string, ImageReference>();
  for (const { 1: lead = '', 2: label = '', 3: rest = '', index } of prose.matchAll(DEFINITION)) {
    if (definitions.has(labelKey(label))) continue;
    const from = index + lead.length;
    const to = from + rest.trimEnd().length;
    const { target, title } = splitDestination(body.slice(from, to));
    definitions.set(labelKey(label), { from, to, target, byName: false, write: (address) => address + title });
  }
  return definitions;
}
