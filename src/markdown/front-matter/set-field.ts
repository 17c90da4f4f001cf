import { parse } from 'smol-toml';
import { conflictBetween } from '../merge/markers';
import { withPlainSpaces, type TextEdit } from '../text';
import { findBlock } from './block';
import { isTableHeader } from './sync-keys';
import { indentOf, isFiller, splitEntries } from './yaml-entries';

export type FieldName = 'title' | 'tags' | 'description' | 'slug' | 'series' | 'thumbnail';
export type FieldValue = string | readonly string[];

const LONGEST_TOML_VALUE_LINES = 300;

/** A JSON string is one in YAML and TOML too, once the signs that they take for line ends or forbid are escaped. */
export const written = (value: FieldValue): string =>
  typeof value === 'string'
    ? JSON.stringify(value).replace(
        /[\x7f-\xa0\u2028\u2029\ufeff\ufffe\uffff]/g,
        (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`,
      )
    : `[${value.map(written).join(', ')}]`;

/**
 * The edits that give a key a value, touching nothing else; or nothing, when the front matter has no end. With `ours`,
 * both values stand between conflict markers. Another name for the key, such as `image`, stays for whatever reads it.
 */
export function fieldEdits(
  source: string,
  key: FieldName,
  value: FieldValue,
  ours?: FieldValue,
): TextEdit[] | undefined {
  const block = findBlock(source);
  if (block === 'unclosed') return undefined;
  const eol = /\r?\n/.exec(source)?.[0] ?? '\n';
  const lines = withPlainSpaces(block?.content ?? '').split('\n');
  const isToml = block?.format === 'toml';
  const first = lines.find((line) => !isFiller(line)) ?? '';
  const entry = (comment = '') => {
    const line = (said: FieldValue) =>
      `${first.slice(0, indentOf(first))}${key}${isToml ? ' =' : ':'} ${written(said)}${comment}\n`;
    return (ours === undefined ? line(value) : conflictBetween(line(ours), line(value))).replaceAll('\n', eol);
  };
  if (!block) {
    const from = source.startsWith('\uFEFF') ? 1 : 0;
    return [{ from, to: from, text: `---${eol}${entry()}---${eol}${eol}` }];
  }
  const offsetOf = (line: number) =>
    block.contentOffset + lines.slice(0, line).reduce((offset, text) => offset + text.length + 1, 0);
  const firstTable = isToml ? lines.findIndex(isTableHeader) : -1;
  const existing = isToml
    ? tomlEntries(firstTable < 0 ? lines : lines.slice(0, firstTable), key)
    : splitEntries(lines).entries.filter((candidate) => candidate.key === key);
  if (existing.length === 0) {
    const syncKeys = lines.findIndex((line) => line.startsWith('velog_id'));
    const from = syncKeys >= 0 ? offsetOf(syncKeys) : block.contentOffset + (firstTable < 0 ? block.content.length : 0);
    return [{ from, to: from, text: entry() }];
  }
  return existing.map(({ index, below }) => {
    const rest = below.slice(0, below.findLastIndex((line) => !isFiller(line)) + 1);
    // Comments after the old value, and among its items, stay.
    const comment = /\s+#\s[^"'\r]*(?=\r?$)/.exec(lines[index] ?? '')?.[0];
    const among = rest.flatMap((line) => /^\s*#.*|\s#\s[^"']*$/.exec(line.trimEnd())?.[0].trim().concat(eol) ?? []);
    return { from: offsetOf(index), to: offsetOf(index + 1 + rest.length), text: entry(comment) + among.join('') };
  });
}

/** A value goes on for as many lines as it takes to be TOML. */
function tomlEntries(lines: readonly string[], key: FieldName) {
  const index = lines.findIndex((line) => new RegExp(`^\\s*["']?${key}["']?\\s*=`, 'i').test(line));
  if (index < 0) return [];
  const following = lines.slice(index, index + LONGEST_TOML_VALUE_LINES);
  const last = following.findIndex((_, line) => isToml(`${following.slice(0, line + 1).join('\n')}\n`));
  return [{ index, below: following.slice(1, last + 1) }];
}

function isToml(text: string): boolean {
  try {
    parse(text);
    return true;
  } catch {
    return false;
  }
}
