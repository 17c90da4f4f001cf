import path from 'node:path';
import { z } from 'zod/mini';
import { Post } from '../../velog/operations';
import { remoteDigest } from '../write/content';
import { Shelf } from './shelf';

/** For each post and each origin, so that routine saves never push out a version that exists nowhere else. */
export const VERSIONS_KEPT = 50;

/** `file`: a person's save put it there. `velog`: it was found on Velog and overwritten. */
const Origin = z.enum(['file', 'velog']);
const Version = z.object({ replacedAt: z.number(), origin: Origin, post: Post });
export type Version = z.infer<typeof Version>;

/** The versions of each post that a save replaced. Velog itself keeps none. */
export class History {
  constructor(private readonly storage: string) {}

  async keep(version: Version): Promise<void> {
    const shelf = this.#shelf(version.post.id);
    const ending = `-${version.origin}-${remoteDigest(version.post)}`;
    const older = (await shelf.names()).filter((name) => name.includes(`-${version.origin}-`));
    // Retries of a failing save must not fill the history with one version.
    if (older.at(-1)?.endsWith(ending)) return;
    await shelf.put(`${version.replacedAt}${ending}`, version);
    for (const name of older.slice(0, 1 - VERSIONS_KEPT)) await shelf.remove(name);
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
