import { isDeepStrictEqual } from 'node:util';
import * as l10n from '@vscode/l10n';
import { MAX_FRONT_MATTER_CHARACTERS } from '../limits';
import type { Flaw } from '../text';
import { findBlock } from './block';
import { readEntries } from './entries';
import { KEYS, Unreadable, type Entry, type Value } from './keys';

export interface Located<T> {
  value: T;
  line: number;
}

/** An absent field keeps Velog's value; an empty one clears it. */
export type Fields = { [Name in keyof typeof KEYS]?: Located<Name extends 'tags' ? string[] : string> };

export interface FrontMatter {
  fields: Fields;
  /** The text between the fences. */
  content: string;
  bodyOffset: number;
  flaws: Flaw[];
}

export function readFrontMatter(source: string): FrontMatter {
  const block = findBlock(source);
  const without = (...flaws: Flaw[]) => ({ fields: {}, content: '', bodyOffset: 0, flaws });
  if (!block) return without();
  if (block === 'unclosed') {
    return without({
      line: 1,
      message: l10n.t('The front matter is never closed. End it with a line like its first.'),
    });
  }
  if (block.content.length > MAX_FRONT_MATTER_CHARACTERS) {
    const message = l10n.t('The front matter is longer than {0} characters.', MAX_FRONT_MATTER_CHARACTERS);
    return { ...without({ line: 1, message }), bodyOffset: block.bodyOffset };
  }
  const flaws: Flaw[] = [];
  const entries = readEntries(block, flaws);
  const field = <T>(name: keyof typeof KEYS, convert: (value: Value) => T) =>
    readField(entries, KEYS[name], convert, flaws);
  const fields: Fields = {
    title: field('title', toLine),
    tags: field('tags', toTags),
    description: field('description', toLine),
    slug: field('slug', toLine),
    series: field('series', (value) => toLine(theOne(value, ['name']))),
    thumbnail: field('thumbnail', (value) => theOne(value, ['path', 'image', 'src', 'url']).trim()),
    mediaFolder: field('mediaFolder', toLine),
    id: field('id', toPostId),
    rev: field('rev', toLine),
  };
  return { fields, content: block.content, bodyOffset: block.bodyOffset, flaws };
}

function readField<T>(
  entries: readonly Entry[],
  keys: readonly string[],
  convert: (value: Value) => T,
  flaws: Flaw[],
): Located<T> | undefined {
  const key = keys.find((name) => entries.some((entry) => entry.key === name));
  let first: Located<T> | undefined;
  for (const entry of entries.filter((candidate) => candidate.key === key)) {
    try {
      const value = convert(entry.read());
      first ??= { value, line: entry.line };
      if (!isDeepStrictEqual(value, first.value)) {
        throw new Unreadable(l10n.t('Line {0} gives it another value. Keep one of them.', first.line));
      }
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      flaws.push({ line: entry.line, message: l10n.t('"{0}" is unclear. {1}', entry.key, error.message) });
    }
  }
  return first;
}

function toLine(value: Value): string {
  if (typeof value !== 'string') throw new Unreadable(l10n.t('It must be one text, not a list or a map.'));
  return value
    .split(/[\r\n]/)
    .map((part) => part.trim())
    .filter(Boolean)
    .join(' ')
    .normalize('NFC');
}

/** The one text in a string, a list of one, or a map under the first of `keys` that it has. */
function theOne(value: Value, keys: readonly string[]): string {
  // Exporters write these for "none", and no picture or series is called so.
  if (typeof value === 'string') return /^(null|~|false)$/.test(value) ? '' : value;
  if (Array.isArray(value)) {
    if (value.length > 1) throw new Unreadable(l10n.t('It lists {0} values, and Velog takes one.', value.length));
    return theOne(value[0] ?? '', keys);
  }
  const inner = keys.map((key) => value.get(key)).find((item) => item !== undefined);
  if (inner === undefined) throw new Unreadable(l10n.t('It is a map without "{0}".', keys[0] ?? ''));
  return theOne(inner, keys);
}

function toTags(value: Value): string[] {
  const flatten = (item: Value): string[] => {
    if (Array.isArray(item)) return item.flatMap(flatten);
    return toLine(theOneIfMap(item)).split(/[,，]|\s(?=#[^\s\d])|(?<=^#\S{1,255})\s(?=#)/);
  };
  const tags = flatten(value).map((tag) =>
    tag
      .trim()
      .replace(/^(["'])(.*)\1$/, '$2')
      .replace(/^#+/, '')
      .trim(),
  );
  return [...new Set(tags.filter(Boolean))];
}

const theOneIfMap = (value: Value) => (value instanceof Map ? theOne(value, ['name']) : value);

function toPostId(value: Value): string {
  const id = toLine(value).toLowerCase();
  if (id === '' || /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/.test(id)) return id;
  throw new Unreadable(l10n.t('It is not the id of a Velog post. Restore it, or remove the line.'));
}
