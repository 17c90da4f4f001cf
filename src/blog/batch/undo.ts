import * as l10n from '@vscode/l10n';
import type { Post } from '../../velog/operations';
import type { Job } from '../document/job';
import { FLAGS, holds, inputOf } from '../model/content';
import { versionOf, visibilityOf } from '../model/post';
import { Problem } from '../model/problem';
import { explainsChange, isResultOf, type PendingEdit } from '../store/pending-writes';
import { entryKey, type Entry, type Plan } from '../store/plans';
import { begunPlans, makePlan, readAllPosts, requirePlan } from './plans';

export async function lastChange(job: Job): Promise<Plan> {
  const begun = (await begunPlans(job)).filter(({ kind }) => kind !== 'undo');
  // The runs of one folder are undone one after another, whatever was changed between them.
  const inOrder = (await job.plans.all()).flatMap((each) => [
    each.id,
    ...(each.begunAt === undefined ? [] : (each.continues ?? [])),
  ]);
  const [plan] = inOrder.flatMap((each) => begun.filter((one) => one.id === each));
  if (plan) return plan;
  throw new Problem('plan.missing', {
    what: l10n.t('No change to many posts was made on this computer that is left to undo.'),
  });
}

/** The plan that reverts another. It sends nothing. */
export async function planUndo(job: Job, { id }: { id: string }): Promise<Plan> {
  const plan = await requirePlan(job, { id });
  if (plan.kind === 'undo' || plan.begunAt === undefined || plan.isUndone)
    throw new Problem('plan.undone', { what: l10n.t('That plan has changed nothing that is left to undo.') });
  // A run that is still under way ends first.
  const make = async () => {
    const posts = new Map((await readAllPosts(job)).map((post) => [post.id, post]));
    const entries: Entry[] = [];
    let [created, hasUploads, hasSeries] = [0, false, false];
    for await (const entry of job.plans.read(plan)) {
      if (!entry.stored && entry.status !== 'sending') continue;
      hasUploads ||= Boolean(entry.file?.uploads.length);
      hasSeries ||= entry.newSeries !== undefined;
      const now = posts.get(entry.stored?.id ?? entry.post?.id ?? '');
      const reverse = reverseOf(
        entry,
        now,
        now && entry.status === 'linking' ? await job.pending.edits.get(now.id) : undefined,
      );
      if (entry.stored && !entry.post && reverse?.status !== 'skipped') created++;
      if (reverse) entries.push({ ...reverse, key: entryKey(entries.length) });
    }
    const notes = [
      plan.kind === 'files' && l10n.t('Undo cannot remove a post or an uploaded image.'),
      created > 0 && l10n.t('Posts that the plan created stay on Velog, as drafts: {0}.', created),
      hasUploads && l10n.t('Its images stay public.'),
      hasSeries && l10n.t('The series that it created stays.'),
      plan.kind === 'files' && l10n.t('Your files keep their text.'),
      plan.continues !== undefined && l10n.t('To take back what was sent before the interruption too, undo once more.'),
    ].filter((note) => typeof note === 'string');
    const tools = plan.kind === 'files' ? ['update_post', 'unpublish_post'] : plan.tools;
    const title = l10n.t('Undo: {0}', plan.title);
    return {
      kind: 'undo' as const,
      title,
      tools,
      notes,
      entries,
      undoes: { id, kind: plan.kind },
      orders: plan.orders,
    };
  };
  return job.locks.run(`plan ${id}`, () => makePlan(job, ['undo', id], make), job.caller);
}

function reverseOf(
  { title, post: before, input, stored }: Entry,
  now: Post | undefined,
  relinking: PendingEdit | undefined,
): Omit<Entry, 'key'> | undefined {
  const skipped = (reason: string) => ({ title, post: now, status: 'skipped' as const, reason });
  if (!now)
    return skipped(
      stored || before ? l10n.t('It was deleted on Velog.') : l10n.t('It is not known whether the post was stored.'),
    );
  const wanted = before ? inputOf(before) : { ...inputOf(now), ...FLAGS.draft };
  if (holds(now, wanted) && visibilityOf(now) === visibilityOf(wanted)) return undefined;
  const isAsLeft = stored
    ? visibilityOf(now) === stored.visibility &&
      (versionOf(now).digest === stored.digest || explainsChange(relinking, now, stored.digest))
    : before &&
      input &&
      isResultOf({ before, sent: [input] }, now) &&
      [before, input].map(visibilityOf).includes(visibilityOf(now));
  if (!isAsLeft) return skipped(l10n.t('It has changed on Velog since the plan ran.'));
  // Velog's spam filter may have hidden it, and an undo makes nothing public.
  const flags = visibilityOf(wanted) === 'public' ? FLAGS[visibilityOf(now)] : {};
  return {
    title,
    post: now,
    input: { ...wanted, ...flags },
    seriesName: (before ?? now).series?.name,
    status: 'waiting',
  };
}
