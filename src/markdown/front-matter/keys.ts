/** The keys that are read for each field. The first that is present wins. */
export const KEYS = {
  title: ['title'],
  tags: ['tags', 'topics', 'categories', 'category', 'tag'],
  description: ['description', 'excerpt', 'summary'],
  slug: ['slug'],
  series: ['series'],
  thumbnail: ['thumbnail', 'image', 'cover', 'heroimage'],
  /** Read in place of a thumbnail, if it names a picture. */
  banner: ['cover_image', 'coverimage', 'banner'],
  mediaFolder: ['media_subpath', 'img_path'],
  imageRoot: ['typora-root-url'],
  id: ['velog_id'],
  rev: ['velog_rev'],
  keep: ['velog_keep'],
} as const;

export const READ_KEYS: ReadonlySet<string> = new Set(Object.values(KEYS).flat());

/** Keys that tell front matter from prose between two rules. */
export const TELLING_KEYS: ReadonlySet<string> = new Set([
  ...READ_KEYS,
  ...['date', 'layout', 'draft', 'published', 'aliases', 'author', 'created', 'updated', 'permalink', 'pubdate'],
]);

/** A value as typed. Numbers and dates stay text. */
export type Value = string | Value[] | Map<string, Value>;

export const valueAt = (map: Value | undefined, key: string) => (map instanceof Map ? map.get(key) : undefined);

/** A top-level key, in lower case. `read` throws Unreadable, so that only the keys in use can stop a save. */
export interface Entry {
  key: string;
  line: number;
  read(): Value;
}

export class Unreadable extends Error {
  constructor(
    message: string,
    /** Text of the value that could be replaced, and each thing that it could be meant as. */
    readonly choices?: { typed: string; instead: { title: string; text: string }[] },
  ) {
    super(message);
  }
}
