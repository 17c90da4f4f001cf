import * as l10n from '@vscode/l10n';
import type { Overview } from '../../velog/client';
import type { Post, PostInput } from '../../velog/operations';
import { tooManyPosts } from '../model/agent-limits';
import { FLAGS, inputOf } from '../model/content';
import type { Saved } from '../model/draft';
import { visibilityOf } from '../model/post';
import { explained, Problem } from '../model/problem';
import type { Lock } from '../store/locks';
import { isResultOf } from '../store/pending-writes';
import type { Save } from './job';
import { afterFailedCreation, afterFailedEdit, isAsSent, SETTLE_MS } from './lost-replies';
import type { Change } from './plan';
import { recordWrite } from './record';

/** Velog updates its search just after it has replied. */
const REINDEXING_MS = 1_000;
const MAX_FAILED_EDITS_KEPT = 10;

/** `seriesFailure` says why a new draft is not in its series. */
export type Committed = Omit<Saved, 'notes'> & { seriesFailure?: unknown };

/** It comes last before each write, since a process can be paused at any disk write before that. */
type Confirm = Lock['confirm'];

/** Sends a change. Each write is noted first, sent once and recorded before its note goes, so a crash loses nothing. */
export async function commit(
  save: Save,
  { post, input, conflict }: Change,
  overview: Overview,
  confirmLocks: Confirm,
): Promise<Committed> {
  const { caller, host, account } = save;
  const askedVisibility = visibilityOf(input);
  caller.report(l10n.t('Saving…'));
  if (!post) {
    // Velog ignores the series of a new draft, and applies it on an edit.
    const send = () =>
      create(save, overview, input.is_temp ? { ...input, series_id: null } : input, input, confirmLocks);
    const made = caller.isAgent ? await save.creationRate.run(account.id, send) : { result: await send() };
    if ('waitMs' in made) throw tooManyPosts(made.waitMs);
    const created = { action: 'created', post: made.result, askedVisibility } as const;
    if (!input.is_temp || input.series_id === null) return created;
    return edit(save, created.post, { ...inputOf(created.post), series_id: input.series_id }, confirmLocks).then(
      (stored) => ({ ...created, post: stored }),
      (seriesFailure: unknown) => ({ ...created, seriesFailure }),
    );
  }

  await save.history.keep(post, host.clock.now(), save.draft);
  const wasPublic = visibilityOf(post) === 'public';
  if (wasPublic && askedVisibility !== 'public') await save.releases.set(post.id, false);
  const overwrote = conflict !== undefined || save.identity.wasOffered === true;
  const updated = { action: 'updated', before: post, overwrote, askedVisibility } as const;
  if (!wasPublic || !input.is_temp) return { ...updated, post: await edit(save, post, input, confirmLocks) };
  // A public post that goes straight to a draft stays in Velog's search, text and all.
  const hidden = await edit(save, post, { ...input, ...FLAGS.private }, confirmLocks);
  await host.clock.sleep(REINDEXING_MS);
  const toDraft = () => edit(save, hidden, { ...inputOf(hidden), ...FLAGS.draft }, confirmLocks);
  return { ...updated, post: await explained(l10n.t('The post is private now, but not yet a draft.'), toDraft) };
}

async function create(
  save: Save,
  { recent, time: velogTime }: Overview,
  sent: PostInput,
  meant: PostInput,
  confirmLocks: Confirm,
) {
  const { account, keys } = save;
  const [knownIds, settlesAt] = [recent.map(({ id }) => id), save.host.clock.now() + SETTLE_MS];
  const creation = { account: account.id, clues: keys.all, sent, knownIds, velogTime, settlesAt };
  await save.pending.noteCreation(creation);
  await confirmLocks();
  const stored = await save.client
    .writePost(account, sent)
    .catch((error: unknown) => afterFailedCreation(save, creation, error));
  await recordWrite(save, stored, meant);
  save.creation = creation;
  return stored;
}

async function edit(save: Save, post: Post, input: PostInput, confirmLocks: Confirm): Promise<Post> {
  const [{ pending }, author] = [save, save.keys.all[0]];
  const earlier = await pending.editBy(author, post.id);
  // Failed edits can pile up, and the file still knows only the version from before the first.
  const { before, sent } = earlier && isResultOf(earlier, post) ? earlier : { before: post, sent: [] };
  await pending.edits.put(post.id, { author, before, sent: [...sent, input].slice(-MAX_FAILED_EDITS_KEPT) });
  await confirmLocks();
  const stored = await save.client.editPost(save.account, post.id, input).then(
    () => readBack(save, post.id, input),
    (error: unknown) => afterFailedEdit(save, post, input, error),
  );
  await recordWrite(save, stored, input, post);
  await pending.edits.remove(post.id);
  return stored;
}

async function readBack({ client, account }: Save, id: string, sent: PostInput): Promise<Post> {
  const state = l10n.t('The post was saved, but could not be read back. Saving again confirms it.');
  const stored = await explained(state, () => client.post(account, id));
  if (stored && isAsSent(stored, sent)) return stored;
  throw new Problem('write.overtaken', {
    what: l10n.t('Velog accepted the save, but now holds something else. Is the post open in its web editor?'),
    next: l10n.t('Close the web editor, then save again and compare.'),
  });
}
