import { matchAt } from '../text';
import { TELLING_KEYS } from './keys';
import { keyOf } from './yaml-entries';

const LOOKAHEAD = 10_000;
const FENCE = String.raw`[ \t]*(?:[-–—―]{2,}|[–—―]|\+{3,}|;{3})[ \t]*[a-z]{0,4}[ \t]*`;
const FENCED = new RegExp(String.raw`^(?:${FENCE}\n)?((?:.*\n){1,100}?)${FENCE}$`, 'my');

/**
 * Where a body starts with front matter that is not read as such: JSON, odd fences, none above it, or a second block.
 * `prose` is the body less its code and comments.
 */
export function strayFrontMatterAt(prose: string): number | undefined {
  // Obsidian's Templater puts its script first.
  const lead = /^\s*(?:<%[^]{0,10000}?%>\s*)?/.exec(prose)?.[0] ?? '';
  const from = lead.length;
  const start = prose.slice(from, from + LOOKAHEAD);
  const json = /^(?:(?:;;;|---)[a-z]{0,4}\s*)?\{?\s*"(?=\w+"\s*:)[^]*?(?:\}[ \t]*$|^;;;)/m.exec(start);
  const fenced = matchAt(FENCED, start, 0);
  const keys =
    json?.index === 0
      ? Array.from(json[0].matchAll(/"(\w+)"\s*:/g), ([, key = '']) => key.toLowerCase())
      : fenced
        ? keysOfLines(fenced[1] ?? '')
        : [];
  const telling = keys.filter((key) => TELLING_KEYS.has(key));
  // After a comment, a closed block of keys is front matter whatever they are called.
  const isBlock = keys.length > 1 && /[^\n]/.test(lead) && start.startsWith('---\n');
  return isBlock || telling.includes('title') || telling.length > 1 ? from : undefined;
}

/** Nothing, unless every line is a key or belongs to one. */
function keysOfLines(text: string): string[] {
  const lines = text.split('\n').filter((line) => /^[^\s#-]/.test(line));
  const keys = lines.map((line) => keyOf(line.replace(/^(\w+)\s*=/, '$1: '))?.key);
  return keys.every((key) => key !== undefined) ? keys : [];
}
