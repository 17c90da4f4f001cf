import * as l10n from '@vscode/l10n';
import type { Overview, VelogClient } from '../../velog/client';
import { VelogError } from '../../velog/error';
import type { Post, PostInput } from '../../velog/operations';
import type { Account } from '../../velog/session';
import type { Caller } from '../caller';
import type { Clock } from '../clock';
import { remoteDigest, visibilityOf } from '../post';
import { describe, explain, Problem } from '../problem';
import type { SyncRecords } from '../store/sync-records';
import { agreement, holds, inputOf } from './content';
import type { Creation, Edit, Intents } from './intents';
import type { Save } from './save';

/** How long after a request went unanswered Velog is still thought able to store it. */
const SETTLE_MS = 15_000;
const PAUSES_BEFORE_LOOKING_MS = [0, 1_000, 3_000];
const CLOCK_MARGIN_MS = 5_000;
const MAX_FAILED_EDITS_KEPT = 10;

/** Records a stored post. The intent is dropped only after it has, so a crash in between loses nothing. */
export type Remember = (stored: Post) => Promise<void>;

/** Velog refuses these before it writes anything. After any other failure, only looking tells. */
const isCleanRefusal = (error: VelogError) =>
  ['signed-out', 'expired', 'too-large', 'rate-limited'].includes(error.kind) ||
  (error.kind === 'refused' && error.status !== undefined && error.status >= 400 && error.status < 500);

/** Sends each write once, and finds out what Velog stored even when the reply is lost. */
export class Committer {
  constructor(
    private readonly client: VelogClient,
    private readonly intents: Intents,
    private readonly records: SyncRecords,
    private readonly clock: Clock,
  ) {}

  async create(overview: Overview, sent: PostInput, clues: string[], remember: Remember): Promise<Post> {
    const { account, recent, time: velogTime } = overview;
    const knownIds = recent.map((post) => post.id);
    const settlesAt = this.clock.now() + SETTLE_MS;
    const creation = { account: account.id, clues, sent, knownIds, velogTime, settlesAt };
    await this.intents.noteCreation(creation);
    const stored = await this.client
      .writePost(account, sent)
      .catch((error: unknown) => this.#recoverCreation(account, creation, error));
    await remember(stored);
    await this.intents.clearCreation(creation);
    return stored;
  }

  async #recoverCreation(account: Account, creation: Creation, error: unknown): Promise<Post> {
    if (!(error instanceof VelogError)) throw error;
    if (isCleanRefusal(error)) {
      await this.intents.clearCreation(creation);
      throw error;
    }
    await this.intents.noteCreation({ ...creation, settlesAt: this.clock.now() + (error.unanswered ? SETTLE_MS : 0) });
    const { found, looked } = await this.#look(error, async () =>
      (await this.#newSince(account, creation)).find((post) => isAsSent(post, creation.sent)),
    );
    if (found) return found;
    if (looked && !error.unanswered) throw error;
    throw new Problem('write.unknown', {
      what: describe(error).what,
      state: l10n.t('It is not known whether the post was stored.'),
      next: l10n.t('Save again: that looks for the post first, and does not make a second one.'),
    });
  }

  /** The post that an earlier creation made, though it may have been edited since. Waits for one that may yet come. */
  async findLost(account: Account, creation: Creation, caller: Caller): Promise<Post | undefined> {
    const { sent, settlesAt } = creation;
    const look = async () => {
      const unclaimed: Post[] = [];
      for (const post of await this.#newSince(account, creation, caller.signal)) {
        if (!(await this.records.get(post.id))) unclaimed.push(post);
      }
      const resembles = (post: Post) => post.title === sent.title || post.body === sent.body;
      return unclaimed.find((post) => isAsSent(post, sent)) ?? unclaimed.find(resembles);
    };
    caller.report(l10n.t('Looking for the post from the last attempt…'));
    const unsettledMs = Math.min(settlesAt - this.clock.now(), SETTLE_MS);
    const found = await look();
    if (found || unsettledMs <= 0) return found;
    await this.clock.sleep(unsettledMs, caller.signal);
    return look();
  }

  /** The posts that have appeared since a creation was begun. */
  async #newSince(account: Account, { knownIds, velogTime }: Creation, signal?: AbortSignal): Promise<Post[]> {
    const start = velogTime - CLOCK_MARGIN_MS;
    const { recent } = await this.client.overview(account, { series: false, since: () => start }, signal);
    const fresh = recent.filter((post) => post.created_at >= start && !knownIds.includes(post.id));
    const posts: (Post | undefined)[] = [];
    // The post that is looked for was made within moments of the intent, so it is among the first.
    for (const { id } of fresh.sort((a, b) => a.created_at - b.created_at).slice(0, 10)) {
      posts.push(await this.client.post(account, id, signal));
    }
    return posts.filter((post) => post !== undefined);
  }

  async edit(
    { account, clues: [author] }: Pick<Save, 'account' | 'clues'>,
    before: Post,
    sent: PostInput,
    remember: Remember,
  ): Promise<Post> {
    const earlier = await this.intents.edits.get(before.id);
    // Failed edits can pile up, and the file still knows only the version from before the first.
    const pending =
      earlier && earlier.author === author && isOwnDoing(before, earlier)
        ? { before: earlier.before, sent: [...earlier.sent, sent].slice(-MAX_FAILED_EDITS_KEPT) }
        : { before, sent: [sent] };
    await this.intents.edits.put(before.id, { ...pending, author });
    const stored = await this.client.editPost(account, before.id, sent).then(
      () => this.#readBack(account, before.id, sent),
      (error: unknown) => this.#recoverEdit(account, before, sent, error),
    );
    await remember(stored);
    await this.intents.edits.remove(before.id);
    return stored;
  }

  /** Whether all that differs from the synced version was put there by this author's edit whose outcome was lost. */
  async explains(post: Post, syncedDigest: string | undefined, author: string | undefined): Promise<boolean> {
    const edit = await this.intents.edits.get(post.id);
    return (
      edit !== undefined &&
      edit.author === author &&
      remoteDigest(edit.before) === syncedDigest &&
      isOwnDoing(post, edit)
    );
  }

  async #readBack(account: Account, id: string, sent: PostInput): Promise<Post> {
    const stored = await this.client.post(account, id).catch((error: unknown) => {
      throw explain(error, l10n.t('The post was saved, but could not be read back. Saving again confirms it.'));
    });
    if (stored && isAsSent(stored, sent)) return stored;
    throw new Problem('write.overtaken', {
      what: l10n.t('Velog accepted the save, but now holds something else. Is the post open in its web editor?'),
      next: l10n.t('Close the web editor, then save again and compare.'),
    });
  }

  async #recoverEdit(account: Account, before: Post, sent: PostInput, error: unknown): Promise<Post> {
    if (!(error instanceof VelogError) || isCleanRefusal(error)) throw error;
    const { found, looked } = await this.#look(error, async () => {
      const now = await this.client.post(account, before.id);
      const isChanged =
        now && (remoteDigest(now) !== remoteDigest(before) || visibilityOf(now) !== visibilityOf(before));
      return isChanged ? now : undefined;
    });
    // Velog's spam filter can make a post private that was sent as public.
    const hasFlags = found?.is_temp === sent.is_temp && (found.is_private || !sent.is_private);
    if (hasFlags && holds(found, sent)) return found;
    if (!found && looked && !error.unanswered) throw error;
    throw new Problem(found ? 'write.partial' : 'write.unknown', {
      what: describe(error).what,
      state: found
        ? l10n.t('Only part of the change was stored, such as its tags or series.')
        : l10n.t('It is not known whether the change was stored.'),
      next: l10n.t('Save again to finish.'),
    });
  }

  /** `looked` is false when Velog could not be read either. */
  async #look(failure: VelogError, find: () => Promise<Post | undefined>): Promise<{ found?: Post; looked: boolean }> {
    try {
      for (const pause of failure.unanswered ? PAUSES_BEFORE_LOOKING_MS : [0]) {
        await this.clock.sleep(pause);
        const found = await find();
        if (found) return { found, looked: true };
      }
      return { looked: true };
    } catch (error) {
      if (error instanceof VelogError) return { looked: false };
      throw error;
    }
  }
}

const isAsSent = (post: Post, sent: PostInput) => post.title === sent.title && post.body === sent.body;

function isOwnDoing(post: Post, { before, sent }: Edit): boolean {
  const agreements = [inputOf(before), ...sent].map((input) => Object.values(agreement(post, input)));
  return agreements[0]?.every((_, part) => agreements.some((parts) => parts[part])) === true;
}
