import * as l10n from '@vscode/l10n';
import { parse, TomlError } from 'smol-toml';
import { MAX_FRONT_MATTER_DEPTH } from '../limits';
import type { Flaw } from '../text';
import type { Block } from './block';
import { withLiteralBackslashes } from './escapes';
import { KEYS, type Entry, type Value } from './keys';
import { isFiller, keyOf, splitEntries } from './yaml-entries';
import { readValue, type Shape } from './yaml-values';

/** Lists the top-level keys of YAML or TOML front matter. */
export function readEntries(block: Block, flaws: Flaw[]): Entry[] {
  return block.format === 'yaml' ? yamlEntries(block, flaws) : tomlEntries(block, flaws);
}

const SHAPES = new Map<string, Shape>([
  ...[...KEYS.title, ...KEYS.description, ...KEYS.slug].map((key) => [key, 'text'] as const),
  ...KEYS.tags.map((key) => [key, 'tags'] as const),
  ...['cascade', 'build', '_build'].map((key) => [key, 'settings'] as const),
]);

const PROSE = new Set<string>([...KEYS.title, ...KEYS.description, ...KEYS.series]);

function yamlEntries({ content, contentLine }: Block, flaws: Flaw[]): Entry[] {
  const { entries, strays } = splitEntries(content.split(/\r?\n/));
  if (strays[0] !== undefined) {
    flaws.push({
      line: contentLine + strays[0],
      message: l10n.t('This line is inside the front matter but is not "key: value". Is the closing --- missing?'),
    });
  }
  return entries.map(({ key, index, head, below }) => ({
    key,
    line: contentLine + index,
    read: () =>
      /^\s*(null|Null|NULL|~)(\s+#.*)?\s*$/.test(head) && below.every(isFiller)
        ? ''
        : readValue(head, below, { shape: SHAPES.get(key) ?? 'any', isProse: PROSE.has(key), document: content }),
  }));
}

/** Strings and comments, to step over; then a bare decimal, which would lose the zero of `1.10`. */
const TOML_DECIMAL =
  /"""[^]*?"""|'''[^]*?'''|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#.*|(?<=[=[,\s])(\d+\.\d+)(?=[ \t]*[,\]#\r\n])/g;

function tomlEntries({ content, contentLine }: Block, flaws: Flaw[]): Entry[] {
  const asTyped = content.replace(TOML_DECIMAL, (all, decimal?: string) =>
    decimal ? `"${decimal}"` : /^"[^"]/.test(all) ? withLiteralBackslashes(all) : all,
  );
  let table: Record<string, unknown>;
  try {
    table = parse(asTyped, { maxDepth: MAX_FRONT_MATTER_DEPTH, integersAsBigInt: 'asNeeded' });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const reason = error.message.split('\n')[0]?.replace(/^[^:]*: /, '') ?? '';
    flaws.push({
      line: contentLine + error.line - 1,
      message: l10n.t('The TOML front matter is invalid: {0}.', reason),
    });
    return [];
  }
  const lineOf = new Map<string | undefined, number>();
  content.split('\n').forEach((line, index) => {
    const key = keyOf(line.trim().replace(/^\[/, '').replace(/[=\]]/, ': '))?.key;
    if (!lineOf.has(key)) lineOf.set(key, index);
  });
  // Zola keeps tags in a table of their own.
  const taxonomies = typeof table.taxonomies === 'object' ? table.taxonomies : {};
  return Object.entries({ ...taxonomies, ...table }).map(([name, value]) => {
    const key = name.toLowerCase();
    return { key, line: contentLine + (lineOf.get(key) ?? 0), read: () => fromToml(value, 0) };
  });
}

function fromToml(value: unknown, depth: number): Value {
  if (depth > MAX_FRONT_MATTER_DEPTH) return '';
  if (Array.isArray(value)) return value.map((item) => fromToml(item, depth + 1));
  if (value instanceof Date) return value.toISOString();
  if (typeof value !== 'object' || value === null) return String(value);
  return new Map(Object.entries(value).map(([key, item]) => [key.toLowerCase(), fromToml(item, depth + 1)]));
}
