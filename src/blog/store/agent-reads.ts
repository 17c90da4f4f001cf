import * as l10n from '@vscode/l10n';
import pLimit from 'p-limit';
import * as z from 'zod/mini';
import { removeOldFiles } from '../../disk/files';
import { digestOf } from '../model/digest';
import type { Seen, Target } from '../model/draft';
import { Problem } from '../model/problem';
import { JsonStore } from './json-store';
import type { StateFolder } from './state-folder';

/** A post's fields, or a profile's About page as its `body`. */
export type Parts = Record<string, unknown>;

const StoredSeen = z.object({ digests: z.record(z.string(), z.string()), readTo: z.optional(z.number()) });

const MOST_REMEMBERED = 500;
const KEPT_MS = 7 * 24 * 3_600_000;

const digestsOf = (parts: Parts) =>
  Object.fromEntries(Object.entries(parts).map(([key, value]) => [key, digestOf(value)]));

/** What one client last read or wrote, so that it replaces nothing that it has not seen. */
export class AgentReads {
  readonly #seen: Promise<Map<string, Seen>>;
  readonly #store: JsonStore<{ seen: [string, Seen][] }>;
  readonly #writes = pLimit(1);

  /** A client with an id outlives a restart, so what it has seen is stored. */
  constructor(
    state: StateFolder,
    private readonly clientId: string | undefined,
  ) {
    this.#store = new JsonStore(state, 'agent-reads', z.object({ seen: z.array(z.tuple([z.string(), StoredSeen])) }));
    const load = async () => {
      if (clientId === undefined) return [];
      await removeOldFiles(await state.at('agent-reads'), KEPT_MS);
      return (await this.#store.get(digestOf(clientId)))?.seen;
    };
    this.#seen = load().then(
      (seen) => new Map(seen),
      () => new Map<string, Seen>(),
    );
  }

  /** `page` is the stretch of the body that was shown; `next` is absent for the last one. */
  async noteRead(id: string, parts: Parts, page: { offset: number; next?: number } = { offset: 0 }): Promise<void> {
    const [digests, before] = [digestsOf(parts), (await this.#seen).get(id)];
    const known = page.offset > 0 && before && before.digests.body === digests.body ? (before.readTo ?? Infinity) : 0;
    const readTo = page.offset <= known ? Math.max(known, page.next ?? Infinity) : known;
    await this.#set(id, { digests, readTo: readTo === Infinity ? undefined : readTo });
  }

  /** A pull shows the client no text, so it cannot make up for a reading that is outdated or unfinished. */
  async notePulled(id: string, parts: Parts): Promise<void> {
    if (!(await this.#seen).has(id)) await this.noteRead(id, parts);
  }

  /** Of what it did not write, the client knows the new value only if it knew the old one. */
  async noteWritten(id: string, before: Parts | undefined, after: Parts, written: readonly string[]): Promise<void> {
    const seen = (await this.#seen).get(id);
    const known = Object.entries(digestsOf(after)).filter(
      ([key]) => !before || written.includes(key) || seen?.digests[key] === digestOf(before[key]),
    );
    const digests = { ...seen?.digests, ...Object.fromEntries(known) };
    await this.#set(id, { digests, readTo: written.includes('body') ? undefined : seen?.readTo });
  }

  /** For `requireSeen`, once Velog has been read. `written` are the parts that are about to be replaced. */
  async before(id: string, written: readonly string[]): Promise<NonNullable<Target['seen']>> {
    return { digests: {}, ...(await this.#seen).get(id), written };
  }

  async #set(id: string, seen: Seen): Promise<void> {
    const all = await this.#seen;
    all.delete(id);
    all.set(id, seen);
    const { clientId } = this;
    if (clientId === undefined) return;
    const store = () =>
      this.#store.put(digestOf(clientId), { seen: [...all].slice(-MOST_REMEMBERED) }, { flush: false });
    // A full disk must not fail a read. This process still remembers.
    await this.#writes(store).catch(() => undefined);
  }
}

/** Throws if a client would replace what it has not seen. */
export function requireSeen({ digests, readTo, written }: NonNullable<Target['seen']>, now: Parts): void {
  const state = l10n.t('Nothing was changed.');
  const moved = written.filter((key) => key in digests && digests[key] !== digestOf(now[key]));
  if (moved.length > 0) {
    throw new Problem('post.changed', {
      what: l10n.t('It has changed on Velog since you last read or wrote it ({0}).', moved.join(', ')),
      state,
      next: l10n.t('Read it again, and make your change to what it says now.'),
    });
  }
  if (written.includes('body') && readTo !== undefined) {
    throw new Problem('post.partly-read', {
      what: l10n.t('You have read only a part of this text, and a new one would replace all of it.'),
      state,
      next: l10n.t('First read on from offset {0} to the end.', readTo),
    });
  }
}

/** An About page is remembered beside the posts. */
export const aboutKey = (userId: string) => `about ${userId}`;
