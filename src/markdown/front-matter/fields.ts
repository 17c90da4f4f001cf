import { isDeepStrictEqual } from 'node:util';
import * as l10n from '@vscode/l10n';
import { isPictureName } from '../images/reference';
import { isAddress } from '../tags/tag';
import { MAX_FRONT_MATTER_CHARACTERS } from '../limits';
import type { Flaw } from '../text';
import { findBlock } from './block';
import { draftMarksIn, type DraftMarks } from './draft-marks';
import { readEntries } from './entries';
import { KEYS, Unreadable, type Entry, type Value } from './keys';
import { withoutNoteLinks } from './note-links';

export interface Located<T> {
  value: T;
  line: number;
  /** Of a title: how release 0.1.0 read it, links and all. */
  typed?: string;
  /** Release 0.1.0 did not read its key. */
  isDialect?: boolean;
}

/** An absent field keeps Velog's value; an empty one clears it. */
export type Fields = {
  [Name in Exclude<keyof typeof KEYS, 'banner'>]?: Located<Name extends 'tags' | 'keep' ? string[] : string>;
};

export interface FrontMatter {
  fields: Fields;
  /** The text between the fences. */
  content: string;
  bodyOffset: number;
  flaws: Flaw[];
  draftMarks: DraftMarks;
  /** When its own site says that it was written, as typed. */
  date?: string;
  /** From when, and until when, that site shows it. */
  startDates: string[];
  endDate?: string;
}

export function readFrontMatter(source: string, { isJekyll = false } = {}): FrontMatter {
  const block = findBlock(source);
  const without = (...flaws: Flaw[]) => ({
    fields: {},
    content: '',
    bodyOffset: 0,
    flaws,
    draftMarks: {},
    startDates: [],
  });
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
  const field = <T>(name: keyof typeof KEYS, convert: (value: Value, key: string) => T) =>
    readField(entries, KEYS[name], convert, { source, flaws });
  const title = field('title', toLine);
  const fields: Fields = {
    title: title && { ...title, value: withoutNoteLinks(title.value), typed: title.value },
    tags: field('tags', (value, key) => toTags(isJekyll ? asJekyllReads(value, key) : value)),
    description: field('description', (value) => withoutNoteLinks(toLine(value))),
    slug: field('slug', toLine),
    series: field('series', (value) => withoutNoteLinks(toLine(theOne(value, ['name'])))),
    thumbnail: field('thumbnail', toPicture) ?? bannerIn(entries),
    mediaFolder: field('mediaFolder', toLine),
    imageRoot: readField(entries, KEYS.imageRoot, toLine, { source, flaws: [] }),
    id: field('id', toPostId),
    rev: field('rev', toLine),
    keep: field('keep', (value) => toLine(value).split(' ').filter(Boolean)),
  };
  const dateAt = (...keys: string[]) => readField(entries, keys, toLine, { source, flaws: [] })?.value;
  return {
    ...{ fields, content: block.content, bodyOffset: block.bodyOffset, flaws, draftMarks: draftMarksIn(entries) },
    date: dateAt(...DATE_KEYS),
    startDates: DATE_KEYS.flatMap((key) => dateAt(key) ?? []),
    endDate: dateAt('expirydate', 'unpublishdate'),
  };
}

const DATE_KEYS = ['date', 'pubdate', 'publishdate', 'published_at', 'created'];

const toPicture = (value: Value) => theOne(value, ['path', 'image', 'src', 'url']).trim();

/** Themes use `banner` for a text or a switch too. */
function bannerIn(entries: readonly Entry[]): Located<string> | undefined {
  const banners = KEYS.banner.map((key) => readField(entries, [key], toPicture, { source: '', flaws: [] }));
  const banner = banners.find(
    ({ value } = { value: '', line: 0 }) => isPictureName(value.replace(/\]\]$/, '')) || isAddress(value),
  );
  return banner && { ...banner, isDialect: true };
}

/** Jekyll splits a text at its spaces, under the plural keys. A writer who typed commas meant those. */
const asJekyllReads = (value: Value, key: string) =>
  typeof value === 'string' && /^(tags|categories)$/.test(key) && !/[,，]|%%/.test(value) ? value.split(/\s+/) : value;

function readField<T>(
  entries: readonly Entry[],
  keys: readonly string[],
  convert: (value: Value, key: string) => T,
  { source, flaws }: { source: string; flaws: Flaw[] },
): Located<T> | undefined {
  const present = keys.filter((name) => entries.some((entry) => entry.key === name));
  // A template leaves keys empty. Under another name than Velog's own, that gives way to one with a value.
  const says = (name: string) => {
    const said = readField(entries, [name], convert, { source, flaws: [] })?.value;
    return name === keys[0] || (said !== '' && !isDeepStrictEqual(said, []));
  };
  const key = (present.length > 1 ? present.find(says) : undefined) ?? present[0];
  let first: Located<T> | undefined;
  for (const entry of entries.filter((candidate) => candidate.key === key)) {
    try {
      const value = convert(entry.read(), entry.key);
      first ??= { value, line: entry.line };
      if (!isDeepStrictEqual(value, first.value)) {
        throw new Unreadable(l10n.t('Line {0} gives it another value. Keep one of them.', first.line));
      }
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      const message = l10n.t('"{0}" is unclear. {1}', entry.key, error.message);
      flaws.push({ line: entry.line, message, ...fixesFor(error, source, entry.line) });
    }
  }
  return first;
}

function fixesFor({ choices }: Unreadable, source: string, line: number): Pick<Flaw, 'fixes'> {
  const from = choices ? source.indexOf(choices.typed, source.split('\n', line - 1).join('\n').length) : -1;
  if (!choices || from < 0) return {};
  const to = from + choices.typed.length;
  return { fixes: choices.instead.map(({ title, text }) => ({ title, edits: [{ from, to, text }] })) };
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
    return withoutNoteLinks(toLine(theOneIfMap(item))).split(/[,，]|\s(?=#[^\s\d])|(?<=^#\S{1,255})\s(?=#)/);
  };
  const tags = flatten(value).map((tag) =>
    tag
      .trim()
      .replace(/^(["'])(.*)\1$/, '$2')
      .replace(/^#+/, '')
      .trim(),
  );
  return [...new Set(tags.filter((tag) => tag !== '' && tag !== '~'))];
}

const theOneIfMap = (value: Value) => (value instanceof Map ? theOne(value, ['name']) : value);

function toPostId(value: Value): string {
  const id = toLine(value).toLowerCase();
  if (id === '' || /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/.test(id)) return id;
  throw new Unreadable(l10n.t('It is not the id of a Velog post. Restore it, or remove the line.'));
}
