import { READ_KEYS } from './keys';

/** One key with its value's text, cut out by indentation alone so that invalid YAML elsewhere does not matter. */
export interface RawEntry {
  key: string;
  /** Which of the given lines holds the key. */
  index: number;
  /** What follows the colon on that line. */
  head: string;
  below: string[];
}

const KEY = /^(?:"([^"]{1,200})"|'([^']{1,200})'|([\p{L}\p{N}_$@<][^:]{0,200}))[ \t]*:/u;

export const isFiller = (line: string) => /^\s*(#|$)/.test(line);
export const indentOf = (line: string) => line.length - line.trimStart().length;

export function keyOf(line: string): { key: string; head: string } | undefined {
  const match = KEY.exec(line);
  if (!match) return undefined;
  const key = (match[1] ?? match[2] ?? match[3] ?? '').trim().toLowerCase();
  const head = line.slice(match[0].length);
  if (/^(\s|$)/.test(head) || READ_KEYS.has(key)) return { key, head };
  // `date:2024` lacks its space; `https://…` is no key at all. Keys such as `og:image` end at a later colon.
  return /^[\w-]+$/.test(key) && !head.startsWith('//') ? { key: `${key}:`, head } : undefined;
}

/** Splits lines into entries. `strays` are the indexes of lines that belong to none. */
export function splitEntries(lines: readonly string[]): { entries: RawEntry[]; strays: number[] } {
  const margin = indentOf(lines.find((line) => !isFiller(line)) ?? '');
  const entries: RawEntry[] = [];
  const strays: number[] = [];
  lines.forEach((line, index) => {
    const current = entries.at(-1);
    const text = line.trimStart();
    const found = keyOf(text);
    if (found && (indentOf(line) <= margin || isMisindented(found.key, line, current))) {
      entries.push({ ...found, index, below: [] });
    } else if (current && (isFiller(line) || indentOf(line) > margin || continues(current, text))) {
      current.below.push(line);
    } else if (!isFiller(line)) {
      strays.push(index);
    }
  });
  return { entries, strays };
}

/** One of our keys, indented under a line that already has its whole value. */
function isMisindented(key: string, line: string, above: RawEntry | undefined): boolean {
  const head = above?.head.trim() ?? '';
  if (!above || !READ_KEYS.has(key) || /^([#|>&{]|$)/.test(head) || isOpen(above)) return false;
  return /:(\s|$)/.test(line);
}

/** List items, and the rest of a bracket or quotation, need no indentation. */
function continues(entry: RawEntry, text: string): boolean {
  return (text.startsWith('-') && isFiller(entry.head)) || isOpen(entry);
}

const CLOSERS = new Map([
  ['[', ']'],
  ['{', '}'],
  ['"', '"'],
  ["'", "'"],
]);

function isOpen({ head, below }: RawEntry): boolean {
  const text = head.trim();
  const closer = CLOSERS.get(text.charAt(0));
  return closer !== undefined && !text.includes(closer, 1) && !below.at(-1)?.trimEnd().endsWith(closer);
}
