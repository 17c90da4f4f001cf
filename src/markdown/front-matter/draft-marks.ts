import { Unreadable, valueAt, type Entry, type Value } from './keys';

const [YES, NO] = [/^(true|yes|on)$/i, /^(false|no|off)$/i];

/** As site generators, note apps, other Velog tools and our own backups write them. A dot leads into a map. */
const DRAFT_MARKS: [keys: string[], value: RegExp, shown?: string][] = [
  [['draft', 'private', 'is_private', 'is_temp', 'hidden', 'unlisted', 'secret'], YES, 'true'],
  [['headless', 'encrypt', 'encrypted', 'protected'], YES, 'true'],
  [['published', 'publish', 'public', 'dg-publish'], NO, 'false'],
  [['visibility', 'status'], /^(draft|private|hidden|unlisted|wip|초안|비공개|작성 ?중)$/i],
  [['velog_visibility'], /^draft$/],
  [['build.render', '_build.render', 'build.list', '_build.list'], /^(never|link|false)$/i],
  // A site shows such a post encrypted, and Velog would not.
  [['password'], /^(?!(false|null)?$)/i, '…'],
];

type Lookup = (key: string) => Value | undefined;

function lookupIn(entries: readonly Entry[]): Lookup {
  return (key) => {
    try {
      return entries.find((entry) => entry.key === key)?.read();
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      // A password is one though it cannot be read.
      return '?';
    }
  };
}

const inMap =
  (map: Value | undefined): Lookup =>
  (key) =>
    valueAt(map, key);

function markIn(lookup: Lookup): string | undefined {
  for (const [keys, words, shown] of DRAFT_MARKS) {
    for (const key of keys) {
      const [outer = '', inner] = key.split('.');
      const value = inner ? valueAt(lookup(outer), inner) : lookup(outer);
      const text = typeof value === 'string' ? value.trim().normalize('NFC') : '';
      if (words.test(text)) return `${key}: ${shown ?? text}`;
    }
  }
  return undefined;
}

export interface DraftMarks {
  /** The key by which the file tells its own site not to show it, such as `draft: true`. */
  own?: string;
  /** It marks every file below its folder, through Hugo's `cascade`. */
  marksFolder?: boolean;
  /** It says `draft: false` or `published: true`, which outweighs what its site says of its folder. */
  isReady?: boolean;
}

function marksBy(lookup: Lookup): DraftMarks {
  const says = (key: string, words: RegExp) =>
    [lookup(key)].some((each) => typeof each === 'string' && words.test(each));
  return {
    own: markIn(lookup),
    marksFolder: [lookup('cascade')].flat().some((each) => markIn(inMap(each)) !== undefined),
    isReady: says('draft', NO) || says('published', YES),
  };
}

export const draftMarksIn = (entries: readonly Entry[]) => marksBy(lookupIn(entries));
export const draftMarksInMap = (map: Value | undefined) => marksBy(inMap(map));
