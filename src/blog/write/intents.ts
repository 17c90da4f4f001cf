import path from 'node:path';
import * as z from 'zod/mini';
import { Post, PostInput } from '../../velog/operations';
import { digestOf } from '../digest';
import { Shelf } from '../store/shelf';

const Creation = z.object({
  account: z.string(),
  /** Any one of these marks a later save as the same post. */
  clues: z.array(z.string()),
  sent: PostInput,
  /** The newest posts just before it, and Velog's time then. What is not among them may be this one. */
  knownIds: z.array(z.string()),
  velogTime: z.number(),
  /** By this machine's clock: until then, Velog may still be working on the request. */
  settlesAt: z.number(),
});
export type Creation = z.infer<typeof Creation>;

/** `author` is a file's first clue, or a tool call's. */
const Edit = z.object({ author: z.optional(z.string()), before: Post, sent: z.array(PostInput) });
export type Edit = z.infer<typeof Edit>;

/** Writes that were begun and whose outcome is not recorded yet. They outlive a crash. */
export class Intents {
  readonly edits: Shelf<Edit>;
  readonly #creations: Shelf<Creation>;

  constructor(storage: string) {
    this.edits = new Shelf(path.join(storage, 'intents', 'edits'), 1, Edit);
    this.#creations = new Shelf(path.join(storage, 'intents', 'creations'), 1, Creation);
  }

  async creation(account: string, clues: readonly string[]): Promise<Creation | undefined> {
    for (const name of await this.#creations.names()) {
      const creation = await this.#creations.get(name);
      if (creation?.account === account && creation.clues.some((clue) => clues.includes(clue))) return creation;
    }
    return undefined;
  }

  noteCreation(creation: Creation): Promise<void> {
    return this.#creations.put(nameOf(creation), creation);
  }

  clearCreation(creation: Creation): Promise<void> {
    return this.#creations.remove(nameOf(creation));
  }
}

const nameOf = ({ account, clues }: Creation) => digestOf([account, clues]);
