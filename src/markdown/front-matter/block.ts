import { withPlainSpaces } from '../text';
import { TELLING_KEYS } from './keys';
import { keyOf } from './yaml-entries';

export interface Block {
  format: 'yaml' | 'toml';
  /** The lines between the fences, with their line ends. */
  content: string;
  contentOffset: number;
  contentLine: number;
  bodyOffset: number;
}

/** Editors and plugins put a comment above the front matter. It belongs to the head, and is not sent. */
const OPENING =
  /^\uFEFF?((?:\s*(?:<!--(?:(?!-->)[^]){0,5000}-->|%%(?:(?!%%)[^]){0,5000}%%)){0,10})\s*?(?<=^|[\n\uFEFF])(-{3,}|\+\+\+)[ \t]*\r?\n/;
const CLOSING = { yaml: /^(?:-{3,}|\.\.\.)[ \t]*(?:\r?\n|$)/m, toml: /^\+\+\+[ \t]*(?:\r?\n|$)/m };

/** Finds the front matter, telling it from a post that merely starts with a horizontal rule. */
export function findBlock(typed: string): Block | 'unclosed' | undefined {
  const source = withPlainSpaces(typed);
  const opening = OPENING.exec(source);
  if (!opening) return undefined;
  const format = opening[2] === '+++' ? 'toml' : 'yaml';
  const contentOffset = opening[0].length;
  const rest = source.slice(contentOffset);
  const closing = CLOSING[format].exec(rest);
  if (!closing) {
    const firstKey = /^\s*(\w+)[ \t]*[:=]/.exec(rest.replace(/^[ \t]*#.*/gm, ''))?.[1];
    return firstKey !== undefined && TELLING_KEYS.has(firstKey.toLowerCase()) ? 'unclosed' : undefined;
  }
  const content = rest.slice(0, closing.index);
  const isUsual = opening[1] === '' && opening[2]?.length === 3;
  if (format === 'yaml' && !(isUsual ? looksLikeYaml(content) : hasTellingKey(content))) return undefined;
  return {
    format,
    content,
    contentOffset,
    contentLine: opening[0].split('\n').length,
    bodyOffset: contentOffset + closing.index + closing[0].length,
  };
}

const dataIn = (content: string) =>
  content
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '' && !line.startsWith('#'));

function hasTellingKey(content: string): boolean {
  const data = dataIn(content);
  const beforeCode = data.slice(0, data.findIndex((line) => /^(```|~~~)/.test(line)) >>> 0);
  return beforeCode.some((line) => TELLING_KEYS.has(keyOf(line)?.key ?? ''));
}

function looksLikeYaml(content: string): boolean {
  if (hasTellingKey(content)) return true;
  const [first] = dataIn(content);
  // People leave a blank line after a rule, and none after an opening fence.
  if (/^[^\S\n]*(\n|$)/.test(content)) return content.trim() === '';
  return first === undefined || keyOf(first) !== undefined;
}
