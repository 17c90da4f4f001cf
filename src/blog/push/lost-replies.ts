import * as l10n from '@vscode/l10n';
import { VelogError } from '../../velog/error';
import type { Post, PostInput } from '../../velog/operations';
import type { Job } from '../document/job';
import { holds } from '../model/content';
import { remoteDigest, visibilityOf } from '../model/post';
import { describe, Problem } from '../model/problem';
import type { PendingCreation } from '../store/pending-writes';
import type { LookupKeys } from '../store/sync-records';
import type { Save } from './job';

/** How long after a request went unanswered Velog is still thought able to store it. */
export const SETTLE_MS = 15_000;
const PAUSES_BEFORE_LOOKING_MS = [0, 1_000, 3_000];
const CLOCK_MARGIN_MS = 5_000;

/** Velog refuses these before it writes anything. After any other failure, only looking tells. */
const isCleanRefusal = (error: VelogError) =>
  ['signed-out', 'expired', 'too-large', 'rate-limited', 'changed'].includes(error.kind) ||
  (error.kind === 'refused' && error.status !== undefined && error.status >= 400 && error.status < 500);

export const isAsSent = (post: Post, sent: PostInput) => post.title === sent.title && post.body === sent.body;

/** Resolves with the new post if Velog stored it all the same. */
export async function afterFailedCreation(save: Save, creation: PendingCreation, error: unknown): Promise<Post> {
  if (!(error instanceof VelogError)) throw error;
  if (isCleanRefusal(error)) {
    await save.pending.clearCreation(creation);
    throw error;
  }
  await save.pending.noteCreation({
    ...creation,
    settlesAt: save.host.clock.now() + (error.unanswered ? SETTLE_MS : 0),
  });
  const { found, looked } = await lookFor(save, error, async () =>
    (await newSince(save, creation)).find((post) => isAsSent(post, creation.sent)),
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
export async function findLost(save: Save, creation: PendingCreation): Promise<Post | undefined> {
  const [{ caller, keys }, { sent, settlesAt }] = [save, creation];
  const look = async () => {
    const unclaimed: Post[] = [];
    for (const post of await newSince(save, creation, caller.signal)) {
      // A process can be killed between recording a post and writing its id into this very file.
      const record = await save.records.get(post.id);
      if (!record || (keys.own.length > 0 && keys.own.every((key) => record.clues.includes(key)))) unclaimed.push(post);
    }
    const resembles = (post: Post) => post.title === sent.title || post.body === sent.body;
    return unclaimed.find((post) => isAsSent(post, sent)) ?? unclaimed.find(resembles);
  };
  caller.report(l10n.t('Looking for the post from the last attempt…'));
  const unsettledMs = Math.min(settlesAt - save.host.clock.now(), SETTLE_MS);
  const found = await look();
  if (found || unsettledMs <= 0) return found;
  await save.host.clock.sleep(unsettledMs, caller.signal);
  return look();
}

/** The posts that have appeared since a creation was begun. */
async function newSince(save: Save, { knownIds, velogTime }: PendingCreation, signal?: AbortSignal): Promise<Post[]> {
  const start = velogTime - CLOCK_MARGIN_MS;
  const { recent } = await save.client.overview(save.account, { series: false, since: () => start }, signal);
  const fresh = recent.filter((post) => post.created_at >= start && !knownIds.includes(post.id));
  const posts: (Post | undefined)[] = [];
  // The post that is looked for was made within moments of the note, so it is among the first.
  for (const { id } of fresh.sort((a, b) => a.created_at - b.created_at).slice(0, 10)) {
    posts.push(await save.client.post(save.account, id, signal));
  }
  return posts.filter((post) => post !== undefined);
}

/** Resolves with the post if Velog stored the whole edit all the same. */
export async function afterFailedEdit(save: Save, before: Post, sent: PostInput, error: unknown): Promise<Post> {
  if (!(error instanceof VelogError) || isCleanRefusal(error)) throw error;
  const { found, looked } = await lookFor(save, error, async () => {
    const now = await save.client.post(save.account, before.id);
    const isChanged = now && (remoteDigest(now) !== remoteDigest(before) || visibilityOf(now) !== visibilityOf(before));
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
async function lookFor(
  save: Save,
  failure: VelogError,
  find: () => Promise<Post | undefined>,
): Promise<{ found?: Post; looked: boolean }> {
  try {
    for (const pause of failure.unanswered ? PAUSES_BEFORE_LOOKING_MS : [0]) {
      await save.host.clock.sleep(pause);
      const found = await find();
      if (found) return { found, looked: true };
    }
    return { looked: true };
  } catch (error) {
    if (error instanceof VelogError) return { looked: false };
    throw error;
  }
}

/** Whether an earlier call with these edits was stored though its reply was lost. They must not be made twice. */
export async function wasEditMade({ pending }: Job, post: Post, keys: LookupKeys): Promise<boolean> {
  const edit = await pending.editBy(keys.all[0], post.id);
  if (!edit || edit.before.body === post.body || edit.sent.at(-1)?.body !== post.body) return false;
  await pending.edits.remove(post.id);
  return true;
}
