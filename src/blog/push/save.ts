import * as l10n from '@vscode/l10n';
import { exists } from '../../disk/files';
import { VelogError } from '../../velog/error';
import { visibilityOf } from '../model/post';
import { explain, Problem } from '../model/problem';
import type { Lock } from '../store/locks';
import { adoptOrAsk, namesakesOf } from './adopt';
import { commit, type Committed } from './commit';
import { confirm, deadLinksOf } from './confirm';
import { makeSeries, seriesNotListed } from './create-series';
import { draftOf, forPost, prepare } from './draft';
import { identify, identifyAfterLoss } from './identify';
import type { Identity, PushJob, Save, Source } from './job';
import { notesOf } from './notes';
import { plan, type Consent } from './plan';
import { finishRecord, recordSync } from './record';
import { sweepWindowStart } from './sweep';
import { upload } from './upload';

/** Every save, from any caller: check, render, identify, plan, confirm, upload, commit, record. */
export async function savePost(job: PushJob, source: Source) {
  const save = await prepare(job, source);
  const saved = await identifyAndSend(save).catch(async (error: unknown) => {
    if (!save.syncKeys) throw error;
    // A post that exists is written into the file even when a later step fails.
    if (save.file) await finishRecord(save);
    const state = l10n.t(
      'The post was saved on Velog, but this computer could not record that. Saving again makes no second post.',
    );
    if (error instanceof Problem && error.code === 'format.newer')
      throw new Problem(error.code, { ...error.wording, state });
    throw error instanceof VelogError ? error : explain(error, state);
  });
  const areKeysWritten = await finishRecord(save);
  return { saved: { ...saved, notes: await notesOf(save, saved) }, save, areKeysWritten };
}

async function identifyAndSend(save: Save): Promise<Committed> {
  const sendAs = async (identity: Identity) => {
    save.identity = identity;
    save.draft = await forPost(save, save.draft);
    if (identity.recovered && save.file) await recordSync(save, identity.recovered, false);
    return { ...(await send(save)), ...(identity.recovered && { action: 'created' as const }) };
  };
  return sendAs(await identify(save)).catch(async (error: unknown) => {
    const { target } = save.identity;
    if (!save.file || !target || !(error instanceof Problem && error.code === 'post.missing')) throw error;
    return sendAs(await identifyAfterLoss(save, target.id));
  });
}

/** Reading, planning and writing hold the account's lock. A dialog or an upload does not, so Velog is read again after it. */
async function send(save: Save): Promise<Committed> {
  let consent: Consent = { agreed: [], reviewed: save.reviewed };
  let hasMadeSeries = false;
  const attempt = async (lock: Lock) => {
    const confirmLocks = async () => {
      await Promise.all([lock.confirm(), save.lock?.confirm()]);
    };
    // A dialog may have stood for long enough.
    await confirmLocks();
    const step = await planNow(save, consent);
    const namesakes = await namesakesOf(save, step.overview);
    if (namesakes.length > 0) return { kind: 'identify', namesakes, overview: step.overview } as const;
    if (step.kind === 'refuse') throw step.problem;
    if (step.kind === 'ask' || step.kind === 'upload') return step;
    if (step.kind === 'unchanged') {
      await recordSync(save, step.post, true);
      return { kind: 'done', saved: { action: 'unchanged', post: step.post } satisfies Committed } as const;
    }
    const { change, overview } = step;
    const isPublishedPrivately = visibilityOf(change.input) === 'private' && change.post?.is_temp !== false;
    if (save.given && isPublishedPrivately) await deadLinksOf(save, change);
    await confirmLocks();
    if (!change.post) await requireStillThere(save);
    save.caller.signal.throwIfAborted();
    if (!change.newSeries) return { kind: 'done', saved: await commit(save, change, overview, confirmLocks) } as const;
    if (hasMadeSeries) throw seriesNotListed(change.newSeries);
    await makeSeries(save, overview, change.newSeries);
    hasMadeSeries = true;
    return undefined;
  };

  for (;;) {
    const step = await save.locks.run(`account ${save.account.id}`, attempt, save.caller);
    if (step?.kind === 'identify') {
      await adoptOrAsk(save, step.namesakes, step.overview);
      if (save.identity.foundUploads?.length) await save.inspected.record.add(save.identity.foundUploads);
    } else if (step?.kind === 'ask') consent = await confirm(save, step, consent);
    else if (step?.kind === 'upload') {
      await upload(save, save.account, save.inspected.record, save.draft.uploads);
      save.draft = await forPost(save, await draftOf(save));
    } else if (step) {
      const saved: Committed = step.saved;
      const meant = consent.visibility ?? save.visibility ?? saved.askedVisibility;
      const wasLeftPrivate =
        save.staysPrivate && saved.askedVisibility !== 'public' && visibilityOf(saved.post) === 'private';
      if ((save.visibility || meant === 'public') && !wasLeftPrivate)
        await save.releases.set(saved.post.id, meant === 'public');
      return saved;
    }
  }
}

/** Under its new name, a file that was moved during a wait may have become a post already. */
async function requireStillThere({ file }: Save): Promise<void> {
  if (file?.path === undefined || (await exists(file.path))) return;
  const what = l10n.t('{0} was moved or deleted meanwhile.', file.label);
  throw new Problem('file.missing', { what, state: l10n.t('The post was not saved.') });
}

/** Reads Velog in one request, and plans on that. */
export async function planNow(save: Save, consent: Consent) {
  const { caller, account, draft } = save;
  const { target, content } = draft;
  caller.report(l10n.t('Checking with Velog…'));
  const wanted = { postId: target?.id, series: Boolean(content.series ?? content.seriesId), since: sweepWindowStart };
  const overview = await save.client.overview(account, wanted, caller.signal);
  const { post } = overview;
  if (post) save.cache.see(post);
  else if (target) save.cache.lose(target.id);
  const situation = {
    ...{ overview, permissions: save.host.settings(), isForLater: save.isForLater },
    creationWaitMs: draft.byAgent && !target ? await save.creationRate.wait(account.id) : 0,
    pendingEdit: target && (await save.pending.editBy(save.keys.all[0], target.id)),
  };
  const step = plan(draft, situation, consent);
  // Only for a public post that would keep its slug is it worth reading a long blog's lists.
  const keepsSlug = 'change' in step && !step.change.slugChange && step.change.input.url_slug === post?.url_slug;
  const hasOlderTwin =
    keepsSlug && visibilityOf(post) === 'public' && (await save.postLists.hasSlugTwin(post, overview, caller.signal));
  return { ...(hasOlderTwin ? plan(draft, { ...situation, hasOlderTwin }, consent) : step), overview };
}
