import path from 'node:path';
import * as z from 'zod/mini';
import { Post } from '../../velog/operations';
import { digestOf } from '../digest';
import { remoteDigest } from '../post';
import { Shelf } from './shelf';

/** For each post and each origin, so that routine saves never push out a version that exists nowhere else. */
export const VERSIONS_KEPT = 50;

/** Who put a version on Velog: a person's save, an agent, or someone elsewhere. */
const Origin = z.enum(['file', 'agent', 'velog']);
const Version = z.object({ replacedAt: z.number(), origin: Origin, post: Post });
export type Version = z.infer<typeof Version>;

/** The version that was last written from here. With no `origin`, an agent wrote it. */
const Written = z.object({ digest: z.string(), origin: z.optional(Origin) });

/** A file as it was before a pull, a restore or a backup. `base` lets it be merged again after an undo. */
const FileCopy = z.object({ replacedAt: z.number(), text: z.string(), base: z.optional(Post) });
export type FileCopy = z.infer<typeof FileCopy>;

/** The versions of each post that a save replaced, since Velog keeps none; and those of its file that a pull replaced. */
export class History {
  readonly #written: Shelf<z.infer<typeof Written>>;
  readonly #bases: Shelf<{ post: Post }>;

  constructor(private readonly storage: string) {
    this.#bases = new Shelf(path.join(storage, 'backup-bases'), 1, z.object({ post: Post }));
    this.#written = new Shelf(path.join(storage, 'agent-versions'), 1, Written);
  }

  /** However often an agent saves, it pushes out only what agents wrote. */
  async keep(post: Post, replacedAt: number, { byAgent }: { byAgent: boolean }) {
    const [digest, written] = [remoteDigest(post), await this.#written.get(post.id)];
    const origin = written?.digest === digest ? (written.origin ?? 'agent') : 'velog';
    const evicts = !byAgent || origin === 'agent';
    await shelve(this.#shelf(post.id), { replacedAt, origin, post }, { origin, digest, evicts });
  }

  /** An agent's pulls push out no copy that holds unsent words. */
  async keepFile(postId: string, copy: FileCopy, { byAgent = false, isUnedited = false }) {
    const origin = byAgent && isUnedited ? 'agent' : 'file';
    await shelve(this.#copies(postId), copy, { origin, digest: digestOf(copy.text), evicts: !byAgent || isUnedited });
  }

  /** A backup's file holds no unsent words, so it pushes out no copy that does. */
  async keepBackedUp(postId: string, text: string, replacedAt: number) {
    const copy = { text, replacedAt, base: await this.base(postId) };
    await shelve(this.#copies(postId), copy, { origin: 'backup', digest: digestOf(text), evicts: true });
  }

  /** The post as a backup last wrote it, so that its file can be merged like one that was synced. */
  keepBase(post: Post): Promise<void> {
    // Losing one to a power cut costs only a question, and a backup writes thousands.
    return this.#bases.put(post.id, { post }, { flush: false });
  }

  async base(postId: string): Promise<Post | undefined> {
    return (await this.#bases.get(postId))?.post;
  }

  noteWritten(post: Post, origin: 'file' | 'agent'): Promise<void> {
    return this.#written.put(post.id, { digest: remoteDigest(post), origin });
  }

  /** Oldest first. */
  versions(postId: string): Promise<Version[]> {
    return this.#shelf(postId).all();
  }

  fileCopies(postId: string): Promise<FileCopy[]> {
    return this.#copies(postId).all();
  }

  #copies(postId: string): Shelf<FileCopy> {
    return new Shelf(path.join(this.storage, 'file-copies', postId), 1, FileCopy);
  }

  #shelf(postId: string): Shelf<Version> {
    return new Shelf(path.join(this.storage, 'history', postId), 1, Version);
  }
}

async function shelve<Entry extends { replacedAt: number }>(
  shelf: Shelf<Entry>,
  entry: Entry,
  { origin, digest, evicts }: { origin: string; digest: string; evicts: boolean },
): Promise<void> {
  const older = (await shelf.names()).filter((name) => name.includes(`-${origin}-`));
  // Retries of a failing job must not fill the history with one version.
  if (older.at(-1)?.endsWith(digest)) return;
  await shelf.put(`${entry.replacedAt}-${origin}-${digest}`, entry);
  if (evicts) for (const name of older.slice(0, 1 - VERSIONS_KEPT)) await shelf.remove(name);
}
