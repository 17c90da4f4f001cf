import path from 'node:path';
import * as z from 'zod/mini';
import { Shelf } from './shelf';

/** The posts that were made public from here, and not taken back. If one is private, Velog or its web editor did that. */
export class Releases {
  readonly #shelf: Shelf<object>;

  constructor(storage: string) {
    this.#shelf = new Shelf(path.join(storage, 'releases'), 1, z.object({}));
  }

  set(postId: string, isPublic: boolean): Promise<void> {
    return isPublic ? this.#shelf.put(postId, {}) : this.#shelf.remove(postId);
  }

  async has(postId: string): Promise<boolean> {
    return (await this.#shelf.get(postId)) !== undefined;
  }

  async all(): Promise<Set<string>> {
    return new Set(await this.#shelf.names());
  }
}
