import * as l10n from '@vscode/l10n';
import type { Overview } from '../../velog/client';
import type { Post, PostInput } from '../../velog/operations';
import type { Account } from '../../velog/session';
import type { Job } from '../document/job';
import { tooManyPosts } from '../model/agent-limits';
import { FLAGS, inputOf } from '../model/content';
import type { Draft } from '../model/draft';
import { visibilityOf } from '../model/post';
import { explain, Problem } from '../model/problem';
import { isResultOf } from '../store/pending-writes';
import { afterFailedCreation, afterFailedEdit, creationOf, isAsSent } from './lost-replies';
import type { Change } from './plan';
import { recordWrite } from './record';
import type { Outcome } from './save';
import type { PushJob, Save } from './source';

/** Velog updates its search just after it has replied. */
const REINDEXING_MS = 1_000;
const MAX_FAILED_EDITS_KEPT = 10;

/** Sends a change. Each write is noted first, sent once and recorded before its note goes, so a crash loses nothing. */
export async function commit(
  job: PushJob,
  save: Save,
  draft: Draft,
  { post, input, conflict }: Change,
  overview: Overview,
): Promise<Omit<Outcome, 'draft'>> {
  const { caller, client, pending, host } = job;
  const { account, keys } = save;
  const done = { askedVisibility: visibilityOf(input), notes: [] };

  async function create(sent: PostInput): Promise<Post> {
    const creation = creationOf(job, overview, sent, keys);
    await pending.noteCreation(creation);
    const stored = await client
      .writePost(account, sent)
      .catch((error: unknown) => afterFailedCreation(job, account, creation, error));
    await recordWrite(job, save, draft, { stored, input });
    save.creation = creation;
    return stored;
  }

  async function edit(before: Post, sent: PostInput): Promise<Post> {
    const earlier = await pending.editBy(keys.all[0], before.id);
    // Failed edits can pile up, and the file still knows only the version from before the first.
    const since = earlier && isResultOf(earlier, before) ? earlier : { before, sent: [] };
    await pending.edits.put(before.id, {
      author: keys.all[0],
      before: since.before,
      sent: [...since.sent, sent].slice(-MAX_FAILED_EDITS_KEPT),
    });
    const stored = await client.editPost(account, before.id, sent).then(
      () => readBack(job, account, before.id, sent),
      (error: unknown) => afterFailedEdit(job, account, before, sent, error),
    );
    await recordWrite(job, save, draft, { stored, input, before });
    await pending.edits.remove(before.id);
    return stored;
  }

  caller.report(l10n.t('Saving…'));
  if (!post) {
    // Velog ignores the series of a new draft, and applies it on an edit.
    const first = input.is_temp ? { ...input, series_id: null } : input;
    const made = caller.isAgent
      ? await job.creationRate.run(account.id, () => create(first))
      : { result: await create(first) };
    if ('waitMs' in made) throw tooManyPosts(made.waitMs);
    const created = { ...done, action: 'created', post: made.result } as const;
    if (first.series_id === input.series_id) return { ...created, notes: [] };
    return edit(created.post, { ...inputOf(created.post), series_id: input.series_id }).then(
      (stored) => ({ ...created, post: stored }),
      (seriesFailure: unknown) => ({ ...created, seriesFailure }),
    );
  }

  await job.history.keep(post, host.clock.now(), { byAgent: draft.byAgent });
  const wasPublic = visibilityOf(post) === 'public';
  if (wasPublic && done.askedVisibility !== 'public') await job.releases.set(post.id, false);
  const updated = {
    ...done,
    action: 'updated',
    before: post,
    overwrote: conflict !== undefined || save.identity.wasOffered === true,
  } as const;
  if (!wasPublic || !input.is_temp) return { ...updated, post: await edit(post, input) };
  // A public post that goes straight to a draft stays in Velog's search, text and all.
  const hidden = await edit(post, { ...input, ...FLAGS.private });
  await host.clock.sleep(REINDEXING_MS);
  const stored = await edit(hidden, { ...inputOf(hidden), ...FLAGS.draft }).catch((error: unknown) => {
    throw explain(error, l10n.t('The post is private now, but not yet a draft.'));
  });
  return { ...updated, post: stored };
}

async function readBack({ client }: Job, account: Account, id: string, sent: PostInput): Promise<Post> {
  const stored = await client.post(account, id).catch((error: unknown) => {
    throw explain(error, l10n.t('The post was saved, but could not be read back. Saving again confirms it.'));
  });
  if (stored && isAsSent(stored, sent)) return stored;
  throw new Problem('write.overtaken', {
    what: l10n.t('Velog accepted the save, but now holds something else. Is the post open in its web editor?'),
    next: l10n.t('Close the web editor, then save again and compare.'),
  });
}
