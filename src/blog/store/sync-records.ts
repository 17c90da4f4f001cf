import * as z from 'zod/mini';
import { Post } from '../../velog/operations';
import { digestOf } from '../model/digest';
import { JsonStore } from './json-store';
import type { StateFolder } from './state-folder';

export const SyncRecord = z.object({
  /** Absent for a document that was never saved to disk. */
  path: z.optional(z.string()),
  /** The file's text, and the post that Velog made of it. That post is the base of a merge. */
  source: z.string(),
  stored: Post,
  rev: z.string(),
  askedSlug: z.optional(z.string()),
  /** What the last save translated the file with. Absent when no save has sent it, or none that could translate. */
  translation: z.optional(
    z.object({
      isOn: z.boolean(),
      links: z.array(z.tuple([z.string(), z.string()])),
      /** Absent when release 0.1.0 sent it, which left other tools' syntax as it was. */
      hasDialects: z.optional(z.boolean()),
    }),
  ),
  /** Keys of hidden text from Velog that the file's `velog_keep` lacks. Absent in a record from before that key. */
  kept: z.optional(z.array(z.string())),
  /** An earlier body of Velog's that has been put back into the file since. */
  restored: z.optional(z.string()),
  /** Its lookup keys, which find it again when the file has lost its id. */
  clues: z.array(z.string()),
});
export type SyncRecord = z.infer<typeof SyncRecord>;

/** What finds a post again for a file that has no id, or for a tool call whose reply was lost. */
export interface LookupKeys {
  /** A file's path and content, which can be no other's. */
  own: string[];
  title: string;
  all: string[];
}

export const fileKey = (key: string) => `file:${key}`;

export function lookupKeysOf(title: string, file?: { key: string; localDigest: string }): LookupKeys {
  const own = file ? [fileKey(file.key), `content:${file.localDigest}`] : [];
  return { own, title: `title:${title}`, all: [...own, `title:${title}`] };
}

/** What each post and its file were at their last sync on this machine. */
export class SyncRecords {
  readonly #records: JsonStore<SyncRecord>;
  readonly #ids: JsonStore<{ id: string }>;

  constructor(state: StateFolder) {
    this.#records = new JsonStore(state, 'posts', SyncRecord);
    this.#ids = new JsonStore(state, 'clues', z.object({ id: z.string() }));
  }

  get(postId: string): Promise<SyncRecord | undefined> {
    return this.#records.get(postId);
  }

  async find(accountId: string, keys: readonly string[]): Promise<SyncRecord | undefined> {
    for (const key of keys) {
      const entry = await this.#ids.get(digestOf([accountId, key]));
      const record = entry && (await this.get(entry.id));
      if (record?.clues.includes(key)) return record;
    }
    return undefined;
  }

  /** Who can see a post is no part of a sync, so it follows whatever changes that. */
  noteVisibility({ id, is_temp, is_private }: Post): Promise<void> {
    return this.#records.update(id, (record) =>
      record && (record.stored.is_temp !== is_temp || record.stored.is_private !== is_private)
        ? { ...record, stored: { ...record.stored, is_temp, is_private } }
        : undefined,
    );
  }

  noteRestored(id: string, restored: string): Promise<void> {
    return this.#records.update(id, (record) => record && { ...record, restored });
  }

  /** The keys come first, so that a crash never leaves a record that cannot be found. */
  async put(record: SyncRecord): Promise<void> {
    const { id, user } = record.stored;
    const nameOf = (key: string) => digestOf([user.id, key]);
    const isOurs = async (key: string) => (await this.#ids.get(nameOf(key)))?.id === id;
    const outdated = (await this.get(id))?.clues.filter((key) => !record.clues.includes(key)) ?? [];
    for (const key of record.clues) if (!(await isOurs(key))) await this.#ids.put(nameOf(key), { id });
    await this.#records.update(id, () => record);
    for (const key of outdated) if (await isOurs(key)) await this.#ids.remove(nameOf(key));
  }
}
