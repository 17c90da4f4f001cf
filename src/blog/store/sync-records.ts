import path from 'node:path';
import * as z from 'zod/mini';
import { Post } from '../../velog/operations';
import { digestOf } from '../digest';
import { Shelf } from './shelf';

const SyncRecord = z.object({
  /** Absent for a document that was never saved to disk. */
  path: z.optional(z.string()),
  /** The file's text, and the post that Velog made of it. That post is the base of a merge. */
  source: z.string(),
  stored: Post,
  rev: z.string(),
  askedSlug: z.optional(z.string()),
  /** What the last save translated the file with. Absent when no save has sent it, or none that could translate. */
  translation: z.optional(z.object({ isOn: z.boolean(), links: z.array(z.tuple([z.string(), z.string()])) })),
  /** Keys of hidden text from Velog that the file's `velog_keep` lacks. Absent in a record from before that key. */
  kept: z.optional(z.array(z.string())),
  /** An earlier body of Velog's that has been put back into the file since. */
  restored: z.optional(z.string()),
  /** What finds this record again when the file has lost its id. */
  clues: z.array(z.string()),
});
export type SyncRecord = z.infer<typeof SyncRecord>;

/** What each post and its file were at their last sync on this machine. */
export class SyncRecords {
  readonly #records: Shelf<SyncRecord>;
  readonly #clues: Shelf<{ id: string }>;

  constructor(storage: string) {
    this.#records = new Shelf(path.join(storage, 'posts'), 1, SyncRecord);
    this.#clues = new Shelf(path.join(storage, 'clues'), 1, z.object({ id: z.string() }));
  }

  get(postId: string): Promise<SyncRecord | undefined> {
    return this.#records.get(postId);
  }

  async find(accountId: string, clues: readonly string[]): Promise<SyncRecord | undefined> {
    for (const clue of clues) {
      const entry = await this.#clues.get(digestOf([accountId, clue]));
      const record = entry && (await this.get(entry.id));
      if (record?.clues.includes(clue)) return record;
    }
    return undefined;
  }

  /** Who can see a post is no part of a sync, so it follows whatever changes that. */
  async noteVisibility({ id, is_temp, is_private }: Post): Promise<void> {
    const record = await this.get(id);
    if (record && (record.stored.is_temp !== is_temp || record.stored.is_private !== is_private))
      await this.#records.put(id, { ...record, stored: { ...record.stored, is_temp, is_private } });
  }

  async noteRestored(id: string, restored: string): Promise<void> {
    const record = await this.get(id);
    if (record) await this.#records.put(id, { ...record, restored });
  }

  async put(record: SyncRecord): Promise<void> {
    const { id, user } = record.stored;
    const outdated = (await this.get(id))?.clues.filter((clue) => !record.clues.includes(clue)) ?? [];
    await this.#records.put(id, record);
    for (const clue of record.clues) await this.#clues.put(digestOf([user.id, clue]), { id });
    for (const name of outdated.map((clue) => digestOf([user.id, clue]))) {
      if ((await this.#clues.get(name))?.id === id) await this.#clues.remove(name);
    }
  }
}
