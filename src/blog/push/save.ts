import * as l10n from '@vscode/l10n';
import { VelogError } from '../../velog/error';
import type { Draft, Saved } from '../model/draft';
import { visibilityOf } from '../model/post';
import { explain, Problem } from '../model/problem';
import { deadLinksIn } from '../remote/dead-links';
import type { Lock } from '../store/locks';
import { commit } from './commit';
import { confirm } from './confirm';
import { makeSeries, seriesNotListed } from './create-series';
import { draftOf, forPost, prepare } from './draft';
import { identify, identifyAfterLoss } from './identify';
import { differences, whyUnchanged } from './notes';
import { plan, type Consent } from './plan';
import { finishRecord, recordSync } from './record';
import type { Identity, PushJob, Save, Source } from './source';
import { sweepWindowStart } from './sweep';
import { upload } from './upload';

export interface Outcome extends Saved {
  /** As it was sent. */
  draft: Draft;
  /** Why a new draft is not in its series. */
  seriesFailure?: unknown;
  /** It was made public from here, and is private now. */
  wasHidden?: boolean;
}

/** Every save, from any caller: check, render, identify, plan, confirm, upload, commit, record. */
export async function savePost(job: PushJob, source: Source) {
  const save = await prepare(job, source);
  const draft = await draftOf(job, save);
  const [result] = await Promise.allSettled([identifyAndSend(job, save, draft)]);
  // A post that exists is written into the file even when a later step fails.
  const areKeysWritten = await finishRecord(job, save);
  if (result.status === 'rejected') {
    const error: unknown = result.reason;
    const state = l10n.t(
      'The post was saved on Velog, but this computer could not record that. Saving again makes no second post.',
    );
    throw save.syncKeys && !(error instanceof VelogError) ? explain(error, state) : error;
  }
  const { draft: sent, ...saved } = result.value;
  saved.notes = differences(result.value, sent.content);
  if (saved.action === 'unchanged' && !sent.target?.isUnedited)
    saved.notes.push(...whyUnchanged(saved.post, sent.content));
  if (job.caller.signal.aborted && saved.action !== 'unchanged')
    saved.notes.unshift({ text: l10n.t('Cancel came too late: it had already been sent.'), isWarning: true });
  return { saved, save, areKeysWritten };
}

async function identifyAndSend(job: PushJob, save: Save, draft: Draft): Promise<Outcome> {
  const sendAs = async (identity: Identity) => {
    save.identity = identity;
    if (identity.recovered && save.file) await recordSync(job, save, draft, identity.recovered, false);
    const outcome = await send(job, save, await forPost(job, save, draft));
    return identity.recovered ? { ...outcome, action: 'created' as const } : outcome;
  };
  return sendAs(await identify(job, save, draft.content)).catch(async (error: unknown) => {
    const { file, identity } = save;
    if (!file || !identity.target || !(error instanceof Problem && error.code === 'post.missing')) throw error;
    return sendAs(await identifyAfterLoss(job, { ...save, file }, identity.target.id, draft.content));
  });
}

/** Reading, planning and writing hold the account's lock. A dialog or an upload holds none, so Velog is read again after it. */
async function send(job: PushJob, save: Save, first: Draft): Promise<Outcome> {
  const { caller, client, locks, releases } = job;
  let [draft, consent, hasMadeSeries]: [Draft, Consent, boolean] = [first, { agreed: [] }, false];
  const attempt = async (lock: Lock) => {
    const step = await planNow(job, save, draft, consent);
    if (step.kind === 'refuse') throw step.problem;
    if (step.kind === 'ask' || step.kind === 'upload') return step;
    if (step.kind === 'unchanged') {
      await recordSync(job, save, draft, step.post, true);
      return { kind: 'done', saved: { action: 'unchanged', post: step.post, notes: [] } as Saved } as const;
    }
    const { change, overview } = step;
    const isPublishedPrivately = visibilityOf(change.input) === 'private' && change.post?.is_temp !== false;
    if (save.given && isPublishedPrivately)
      save.deadLinks ??= await deadLinksIn(client, save.account, change.input, caller.signal);
    await Promise.all([lock.confirm(), save.lock?.confirm()]);
    caller.signal.throwIfAborted();
    if (!change.newSeries) return { kind: 'done', saved: await commit(job, save, draft, change, overview) } as const;
    if (hasMadeSeries) throw seriesNotListed(change.newSeries);
    await makeSeries(job, overview, change.newSeries);
    hasMadeSeries = true;
    return undefined;
  };

  for (;;) {
    const step = await locks.run(`account ${save.account.id}`, attempt, caller);
    if (step?.kind === 'ask') consent = await confirm(job, save, draft, step, consent);
    else if (step?.kind === 'upload') {
      await upload(job, save.account, save.inspected.record, draft.uploads);
      draft = await forPost(job, save, await draftOf(job, save));
    } else if (step) {
      const { post, askedVisibility } = step.saved;
      const meant = consent.visibility ?? save.visibility ?? askedVisibility;
      if (save.visibility !== undefined || meant === 'public') await releases.set(post.id, meant === 'public');
      return { ...step.saved, draft, wasHidden: visibilityOf(post) === 'private' && (await releases.has(post.id)) };
    }
  }
}

/** Reads Velog in one request, and plans on that. */
export async function planNow(job: PushJob, { account, keys }: Save, draft: Draft, consent: Consent) {
  const { caller, client, cache } = job;
  const { target, content } = draft;
  caller.report(l10n.t('Checking with Velog…'));
  const wanted = { postId: target?.id, series: Boolean(content.series ?? content.seriesId), since: sweepWindowStart };
  const overview = await client.overview(account, wanted, caller.signal);
  const { post } = overview;
  if (post) cache.see(post);
  else if (target) cache.lose(target.id);
  const { allowPublic, disabledTools } = job.host.settings();
  const situation = {
    ...{ overview, mayGoPublic: allowPublic, mayUpload: !disabledTools.includes('upload_image') },
    creationWaitMs: draft.byAgent && !target ? await job.creationRate.wait(account.id) : 0,
    pendingEdit: target && (await job.pending.editBy(keys.all[0], target.id)),
  };
  const step = plan(draft, situation, consent);
  // Only for a public post that would keep its slug is it worth reading a long blog's lists.
  const mayMove =
    'change' in step &&
    post &&
    visibilityOf(post) === 'public' &&
    !step.change.slugChange &&
    step.change.input.url_slug === post.url_slug;
  const hasOlderTwin = mayMove && (await job.slugTwins.has(post, overview, caller.signal));
  return { ...(hasOlderTwin ? plan(draft, { ...situation, hasOlderTwin }, consent) : step), overview };
}
