import { parse } from 'smol-toml';
import { conflictBetween } from '../merge/markers';
import { withPlainSpaces, type TextEdit } from '../text';
import { findBlock } from './block';
import { hasLiteralBackslash } from './escapes';
import { isTableHeader } from './sync-keys';
import { indentOf, isFiller, splitEntries } from './yaml-entries';

export type FieldName = 'title' | 'tags' | 'description' | 'slug' | 'series' | 'thumbnail';
export type FieldValue = string | readonly string[];

/** One inside the old value goes on as a comment of the front matter. */
const PRIVATE_NOTE = /(?<!\\)%%.{1,500}?%%|<!--.{1,500}?-->/g;
const LONGEST_TOML_VALUE_LINES = 300;

/** A JSON string is one in YAML and TOML too, once the signs that they take for line ends or forbid are escaped. */
export function written(value: FieldValue): string {
  if (typeof value !== 'string') return `[${value.map(written).join(', ')}]`;
  const byNumber = (sign: string) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const quoted = JSON.stringify(value).replace(/[\x7f-\xa0\u2028\u2029\ufeff\ufffe\uffff]/g, byNumber);
  // A short escape could be read as the backslash and the letter that a writer typed.
  return hasLiteralBackslash(quoted)
    ? quoted.replace(/\\[^u]/g, (escape) =>
        /[a-z]/.test(escape) ? byNumber(JSON.parse(`"${escape}"`) as string) : escape,
      )
    : quoted;
}

/**
 * The edits that give a key a value, touching nothing else; or nothing, when the front matter has no end. With `ours`,
 * both values stand between conflict markers. Another name for the key, such as `image`, stays for whatever reads it.
 */
export function fieldEdits(
  source: string,
  key: FieldName | 'velog_keep',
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
    ? linesOfTomlKey(firstTable < 0 ? lines : lines.slice(0, firstTable), key)
    : splitEntries(lines).entries.filter((candidate) => candidate.key === key);
  if (existing.length === 0) {
    const syncKeys = lines.findIndex((line) => line.startsWith('velog_id'));
    const from = syncKeys >= 0 ? offsetOf(syncKeys) : block.contentOffset + (firstTable < 0 ? block.content.length : 0);
    return [{ from, to: from, text: entry() }];
  }
  return existing.map(({ index, below }) => {
    const rest = below.slice(0, below.findLastIndex((line) => !isFiller(line)) + 1);
    // Comments after the old value, and among its items, stay.
    const typed = [lines[index] ?? '', ...rest].map((line) => line.replace(commentIn(line) ?? '', ''));
    const notes = typed.flatMap((line) => (/^\s*#/.test(line) ? [] : (line.match(PRIVATE_NOTE) ?? [])));
    const lost = notes.filter((note) => !String(value).includes(note));
    const comment = (commentIn(lines[index] ?? '') ?? '') + (lost.length > 0 ? `  # ${lost.join(' ')}` : '');
    const among = rest.flatMap((line) => (/^\s*#/.test(line) ? line : commentIn(line))?.trim().concat(eol) ?? []);
    return { from: offsetOf(index), to: offsetOf(index + 1 + rest.length), text: entry(comment) + among.join('') };
  });
}

/** With the spaces before it. A `#` between quotation marks is text. */
function commentIn(line: string): string | undefined {
  const quoted = /(?<=^|[\s[,:=])(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')/g;
  const from = line.replace(quoted, (text) => '_'.repeat(text.length)).search(/(?<!\s)\s+#\s/);
  return from < 0 ? undefined : line.slice(from).replace(/\r$/, '');
}

/** A value goes on for as many lines as it takes to be TOML. */
function linesOfTomlKey(lines: readonly string[], key: string) {
  const index = lines.findIndex((line) => new RegExp(`^\\s*["']?${key}["']?\\s*=`, 'i').test(line));
  if (index < 0) return [];
  const following = lines.slice(index, index + LONGEST_TOML_VALUE_LINES);
  const last = following.findIndex((_, line) => parsesAsToml(`${following.slice(0, line + 1).join('\n')}\n`));
  return [{ index, below: following.slice(1, last + 1) }];
}

function parsesAsToml(text: string): boolean {
  try {
    parse(text);
    return true;
  } catch {
    return false;
  }
}
