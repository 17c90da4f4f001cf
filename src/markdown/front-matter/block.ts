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

const OPENING = /^\uFEFF?\s*?(?<=^|[\n\uFEFF])(---|\+\+\+)[ \t]*\r?\n/;
const CLOSING = { yaml: /^(?:-{3,}|\.\.\.)[ \t]*(?:\r?\n|$)/m, toml: /^\+\+\+[ \t]*(?:\r?\n|$)/m };

/** Finds the front matter, telling it from a post that merely starts with a horizontal rule. */
export function findBlock(typed: string): Block | 'unclosed' | undefined {
  const source = withPlainSpaces(typed);
  const opening = OPENING.exec(source);
  if (!opening) return undefined;
  const format = opening[1] === '+++' ? 'toml' : 'yaml';
  const contentOffset = opening[0].length;
  const rest = source.slice(contentOffset);
  const closing = CLOSING[format].exec(rest);
  if (!closing) {
    const firstKey = /^\s*(\w+)[ \t]*[:=]/.exec(rest.replace(/^[ \t]*#.*/gm, ''))?.[1];
    return firstKey !== undefined && TELLING_KEYS.has(firstKey.toLowerCase()) ? 'unclosed' : undefined;
  }
  const content = rest.slice(0, closing.index);
  if (format === 'yaml' && !looksLikeYaml(content)) return undefined;
  return {
    format,
    content,
    contentOffset,
    contentLine: opening[0].split('\n').length,
    bodyOffset: contentOffset + closing.index + closing[0].length,
  };
}

function looksLikeYaml(content: string): boolean {
  const lines = content.split('\n').map((line) => line.trim());
  const filled = lines.filter((line) => line !== '');
  const data = filled.filter((line) => !line.startsWith('#'));
  const beforeCode = data.slice(0, data.findIndex((line) => /^(```|~~~)/.test(line)) >>> 0);
  if (beforeCode.some((line) => TELLING_KEYS.has(keyOf(line)?.key ?? ''))) return true;
  // People leave a blank line after a rule, and none after an opening fence.
  if (lines[0] === '') return filled.length === 0;
  return data[0] === undefined || keyOf(data[0]) !== undefined;
}
