import * as l10n from '@vscode/l10n';
import type { Post } from '../../velog/operations';
import type { Job } from '../document/job';
import { digestOf } from '../model/digest';
import { Problem } from '../model/problem';
import { readerOf } from '../remote/own-post';
import type { Entry, Plan } from '../store/plans';

/** Every post as it is now. A plan that missed some would pass for a change to all. */
export async function readAllPosts(job: Job): Promise<Post[]> {
  const { cache, caller } = job;
  const why = await cache.loadAll(readerOf(job, caller.signal), 0, caller.report);
  if (why === undefined) return cache.wholePosts();
  const what = l10n.t('Not all of your posts could be read. {0}', why);
  throw new Problem('plan.incomplete', { what, state: l10n.t('Nothing was sent.'), next: l10n.t('Try again.') });
}

type Made = Pick<Plan, 'kind' | 'title' | 'tools' | 'notes' | 'undoes' | 'orders'> & { entries: Iterable<Entry> };

/** Stores a plan, unless one for the same request was cut short. That one is then taken up again. */
export async function makePlan(job: Job, asked: unknown, make: () => Promise<Made>): Promise<Plan> {
  const request = digestOf(asked);
  const earlier = (await unfinishedPlans(job)).find((plan) => plan.request === request);
  if (earlier) return earlier;
  const { entries, ...head } = await make();
  const plan = await startPlan(job, { ...head, request });
  // Losing one to a power cut loses nothing that was sent.
  for (const entry of entries) await job.plans.entriesOf(plan).put(entry.key, entry, { flush: false });
  return plan;
}

export const startPlan = ({ plans, client, workspace }: Job, head: Omit<Plan, 'id' | 'createdAt' | 'account'>) =>
  plans.create({ ...head, account: client.account().id, folder: workspace.folders[0] });

/** The account's that were begun and are not undone, the latest first. */
export async function begunPlans({ plans, client }: Job): Promise<Plan[]> {
  const { id } = client.account();
  return (await plans.all()).filter((plan) => plan.account === id && plan.begunAt !== undefined && !plan.isUndone);
}

export const unfinishedPlans = async (job: Job) => (await begunPlans(job)).filter(({ isFinished }) => !isFinished);

export async function requirePlan({ plans, client }: Job, { id }: { id: string }): Promise<Plan> {
  const plan = await plans.get(id);
  if (plan?.account === client.account().id) return plan;
  throw new Problem('plan.missing', {
    what: l10n.t('This account has no plan with that id. One that was never applied is kept for a day.'),
    next: l10n.t('Make the plan again.'),
  });
}

/** A plan holds drafts, so one that nobody will apply is not left lying. */
export async function discardPlan({ plans }: Job, { id }: { id: string }): Promise<void> {
  if ((await plans.get(id))?.begunAt === undefined) await plans.remove(id);
}
