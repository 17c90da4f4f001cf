import * as z from 'zod/mini';
import { JsonStore } from './json-store';
import type { StateFolder } from './state-folder';

/** The posts that were made public from here, and not taken back. If one is private, Velog or its web editor did that. */
export class Releases extends JsonStore<object> {
  constructor(state: StateFolder) {
    super(state, 'releases', z.object({}));
  }

  set(postId: string, isPublic: boolean): Promise<void> {
    return isPublic ? this.put(postId, {}) : this.remove(postId);
  }

  async has(postId: string): Promise<boolean> {
    return (await this.get(postId)) !== undefined;
  }
}
