import { withoutComments } from './hidden/comments';
import { parseSize, type ImageReference, type Size } from './images/reference';

const DEFINITION = /^([ \t>]{0,40}\[((?:[^[\]\\\n]|\\.){1,999})\]:[ \t]*(?:\n[ \t]*)?)(\S.*)/gm;

/** Hashnode writes it after a picture's address. */
export const ALIGNMENT = / align="(?:left|center|right)"/;

/** Pairs each `[` and `(` with its closer in the same paragraph, in one pass. */
export function pairBrackets(prose: string): Map<number, number> {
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

/** Splits what follows `](` or `]:`. Unlike CommonMark, a path may hold spaces and backslashes. */
export function splitDestination(typed: string): { target: string; title: string; size?: Size } {
  let target = typed.trim().replace(ALIGNMENT, '');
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

export const labelKey = (label: string) => label.trim().replace(/\s+/g, ' ').normalize('NFC').toLowerCase();

export function findDefinitions(body: string, prose: string): Map<string, ImageReference> {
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
