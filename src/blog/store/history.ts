import * as z from 'zod/mini';
import { Post } from '../../velog/operations';
import { digestOf } from '../model/digest';
import { remoteDigest } from '../model/post';
import { JsonStore } from './json-store';
import type { StateFolder } from './state-folder';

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

export const BackupBase = z.object({ post: Post });

/** The versions of each post that a save replaced, since Velog keeps none; and those of its file that a pull replaced. */
export class History {
  readonly #written: JsonStore<z.infer<typeof Written>>;
  readonly #bases: JsonStore<{ post: Post }>;

  constructor(private readonly state: StateFolder) {
    this.#bases = new JsonStore(state, 'backup-bases', BackupBase);
    this.#written = new JsonStore(state, 'agent-versions', Written);
  }

  /** However often an agent saves, it pushes out only what agents wrote. */
  async keep(post: Post, replacedAt: number, { byAgent }: { byAgent: boolean }) {
    const [digest, written] = [remoteDigest(post), await this.#written.get(post.id)];
    const origin = written?.digest === digest ? (written.origin ?? 'agent') : 'velog';
    const evicts = !byAgent || origin === 'agent';
    await addVersion(this.#versions(post.id), { replacedAt, origin, post }, { origin, digest, evicts });
  }

  /** An agent's pulls push out no copy that holds unsent words. */
  async keepFile(postId: string, copy: FileCopy, { byAgent = false, isUnedited = false }) {
    const origin = byAgent && isUnedited ? 'agent' : 'file';
    await addVersion(this.#copies(postId), copy, {
      origin,
      digest: digestOf(copy.text),
      evicts: !byAgent || isUnedited,
    });
  }

  /** A backup's file holds no unsent words, so it pushes out no copy that does. */
  async keepBackedUp(postId: string, text: string, replacedAt: number) {
    const copy = { text, replacedAt, base: await this.base(postId) };
    await addVersion(this.#copies(postId), copy, { origin: 'backup', digest: digestOf(text), evicts: true });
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
    return this.#versions(postId).all();
  }

  fileCopies(postId: string): Promise<FileCopy[]> {
    return this.#copies(postId).all();
  }

  #copies(postId: string): JsonStore<FileCopy> {
    return new JsonStore(this.state, `file-copies/${postId}`, FileCopy);
  }

  #versions(postId: string): JsonStore<Version> {
    return new JsonStore(this.state, `history/${postId}`, Version);
  }
}

async function addVersion<Entry extends { replacedAt: number }>(
  store: JsonStore<Entry>,
  entry: Entry,
  { origin, digest, evicts }: { origin: string; digest: string; evicts: boolean },
): Promise<void> {
  const older = (await store.names()).filter((name) => name.includes(`-${origin}-`));
  // Retries of a failing job must not fill the history with one version.
  if (older.at(-1)?.endsWith(digest)) return;
  await store.put(`${entry.replacedAt}-${origin}-${digest}`, entry);
  // One for one, since the histories of two editors can add up to more than the limit.
  if (evicts && older[0] && older.length >= VERSIONS_KEPT) await store.remove(older[0]);
}
