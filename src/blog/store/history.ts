import path from 'node:path';
import * as z from 'zod/mini';
import { Post } from '../../velog/operations';
import { remoteDigest } from '../write/content';
import { Shelf } from './shelf';

/** For each post and each origin, so that routine saves never push out a version that exists nowhere else. */
export const VERSIONS_KEPT = 50;

/** Who put a version on Velog: a person's save, an agent, or someone elsewhere. */
const Origin = z.enum(['file', 'agent', 'velog']);
const Version = z.object({ replacedAt: z.number(), origin: Origin, post: Post });
export type Version = z.infer<typeof Version>;

/** The versions of each post that a save replaced. Velog itself keeps none. */
export class History {
  readonly #byAgent: Shelf<{ digest: string }>;

  constructor(private readonly storage: string) {
    this.#byAgent = new Shelf(path.join(storage, 'agent-versions'), 1, z.object({ digest: z.string() }));
  }

  /** However often an agent saves, it pushes out only what agents wrote. */
  async keep(post: Post, replacedAt: number, { wasSynced, byAgent }: { wasSynced: boolean; byAgent: boolean }) {
    const digest = remoteDigest(post);
    const isAgents = (await this.#byAgent.get(post.id))?.digest === digest;
    const origin = isAgents ? 'agent' : wasSynced ? 'file' : 'velog';
    const shelf = this.#shelf(post.id);
    const older = (await shelf.names()).filter((name) => name.includes(`-${origin}-`));
    // Retries of a failing save must not fill the history with one version.
    if (older.at(-1)?.endsWith(digest)) return;
    await shelf.put(`${replacedAt}-${origin}-${digest}`, { replacedAt, origin, post });
    if (byAgent && !isAgents) return;
    for (const name of older.slice(0, 1 - VERSIONS_KEPT)) await shelf.remove(name);
  }

  noteAgentWrote(post: Post): Promise<void> {
    return this.#byAgent.put(post.id, { digest: remoteDigest(post) });
  }

  /** Oldest first. */
  async versions(postId: string): Promise<Version[]> {
    const shelf = this.#shelf(postId);
    const versions = await Promise.all((await shelf.names()).map((name) => shelf.get(name)));
    return versions.filter((version) => version !== undefined);
  }

  #shelf(postId: string): Shelf<Version> {
    return new Shelf(path.join(this.storage, 'history', postId), 1, Version);
  }
}
