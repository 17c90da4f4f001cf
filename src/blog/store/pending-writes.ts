import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod/mini';
import { Post, PostInput } from '../../velog/operations';
import { agreement, inputOf } from '../model/content';
import { digestOf } from '../model/digest';
import { remoteDigest } from '../model/post';
import { JsonStore } from './json-store';
import type { StateFolder } from './state-folder';

const PendingCreation = z.object({
  account: z.string(),
  /** Its lookup keys. Any one of them marks a later save as the same post. */
  clues: z.array(z.string()),
  sent: PostInput,
  /** The newest posts just before it, and Velog's time then. What is not among them may be this one. */
  knownIds: z.array(z.string()),
  velogTime: z.number(),
  /** By this machine's clock: until then, Velog may still be working on the request. */
  settlesAt: z.number(),
});

export type PendingCreation = z.infer<typeof PendingCreation>;

/** `author` is the first lookup key of the file or the tool call. */
const PendingEdit = z.object({ author: z.optional(z.string()), before: Post, sent: z.array(PostInput) });
export type PendingEdit = z.infer<typeof PendingEdit>;

/** Writes that were begun and whose outcome is not recorded yet. They outlive a crash. */
export class PendingWrites {
  readonly edits: JsonStore<PendingEdit>;
  readonly #creations: JsonStore<PendingCreation>;
  readonly #answered = new Set<PendingCreation>();

  constructor(state: StateFolder) {
    this.edits = new JsonStore(state, 'intents/edits', PendingEdit);
    this.#creations = new JsonStore(state, 'intents/creations', PendingCreation);
  }

  async editBy(author: string | undefined, postId: string): Promise<PendingEdit | undefined> {
    const edit = await this.edits.get(postId);
    return edit?.author === author ? edit : undefined;
  }

  async creation(account: string, keys: readonly string[]): Promise<PendingCreation | undefined> {
    await this.#clearAnswered();
    const all = await this.#creations.all();
    return all.find((creation) => creation.account === account && creation.clues.some((key) => keys.includes(key)));
  }

  noteCreation(creation: PendingCreation): Promise<void> {
    return this.#creations.put(nameOf(creation), creation);
  }

  clearCreation(creation: PendingCreation): Promise<void> {
    return this.#creations.remove(nameOf(creation));
  }

  /** A tool's caller has yet to hear of its post. If this process dies first, their repeat must still find it. */
  clearOnceAnswered(creation: PendingCreation): void {
    this.#answered.add(creation);
    setImmediate(() => void this.#clearAnswered().catch(() => undefined));
  }

  async #clearAnswered(): Promise<void> {
    for (const creation of this.#answered) {
      // Another process may have begun its own creation under that name since.
      const stored = await this.#creations.get(nameOf(creation));
      if (isDeepStrictEqual(stored?.knownIds, creation.knownIds)) await this.clearCreation(creation);
      this.#answered.delete(creation);
    }
  }
}

const nameOf = ({ account, clues }: PendingCreation) => digestOf([account, clues]);

/** Whether each part of a post is as it was before a pending edit, or as that edit sent it. */
export function isResultOf({ before, sent }: PendingEdit, post: Post): boolean {
  const agreements = [inputOf(before), ...sent].map((input) => Object.values(agreement(post, input)));
  return agreements[0]?.every((_, part) => agreements.some((parts) => parts[part])) === true;
}

/** Whether all that differs from the synced version was put there by an edit whose outcome was lost. */
export const explainsChange = (edit: PendingEdit | undefined, post: Post, syncedDigest: string | undefined) =>
  edit !== undefined && remoteDigest(edit.before) === syncedDigest && isResultOf(edit, post);
