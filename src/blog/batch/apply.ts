import * as l10n from '@vscode/l10n';
import { Problem } from '../model/problem';
import type { PushJob } from '../push/job';
import type { Plan } from '../store/plans';
import { earlierPlansOf, leftOutBefore, takeOver } from './earlier-plans';
import { requirePlan } from './plans';
import { confirmPlan, leftOutReason, refusalFor } from './review';
import { Run, type OnEach } from './run';
import { noteSeriesOrders, restoreSeriesOrders } from './series-orders';
import { asksAlone, isOpen, isPublicChange, itemsOf, openChanges, type PlanItem } from './summary';

export interface Applying {
  id: string;
  onEach?: OnEach;
}

/** All of a plan so far, earlier runs included. */
export interface Applied {
  plan: Plan;
  items: PlanItem[];
  /** Why some are left: a Problem, or the cancellation. */
  stoppedBy?: Error;
  warnings: string[];
}

/** Applies what is left of a plan, after its one dialog. Each post gets a job that sees what the one before did. */
export function applyPlan(newJob: () => PushJob, { id, onEach }: Applying): Promise<Applied> {
  const job = newJob();
  const { plans, caller } = job;
  const work = async (): Promise<Applied> => {
    let plan = await requirePlan(job, { id });
    if (plan.isUndone)
      throw new Problem('plan.undone', {
        what: l10n.t('That plan has been undone.'),
        next: l10n.t('Make the plan again.'),
      });
    const items = await itemsOf(job, plan);
    const refusal = refusalFor(job, plan, items);
    if (refusal) throw refusal;
    const run = new Run(newJob, plan, items, onEach);
    const earlier = await earlierPlansOf(job, plan);
    // A script has always saved drafts unasked. What needs a person is left to a question of its own.
    if (plan.kind === 'files' && caller.isUnattended)
      await run.skip((item) => isPublicChange(item) || !!item.newSeries, asksAlone());
    else if (openChanges(items).length > 0) {
      const leftOut = await confirmPlan(job, plan, items, leftOutBefore(earlier, items));
      await run.skip(({ key }) => leftOut.has(key), { reason: leftOutReason(), isLeftOut: true });
    }
    if (openChanges(items).length > 0)
      plan = await plans.put({ ...(await noteSeriesOrders(job, plan, items)), begunAt: job.host.clock.now() });
    const continues = await takeOver(job, earlier, items);
    if (continues.length > 0) plan = await plans.put({ ...plan, continues });
    const stoppedBy = await run.all();
    const isFinished = !items.some(isOpen);
    const warnings = isFinished && !plan.isFinished && plan.undoes ? await restoreSeriesOrders(job, plan, items) : [];
    const undone = plan.undoes && (await plans.get(plan.undoes.id));
    // Going on with a plan that is partly taken back would undo the undo.
    if (undone) await plans.put({ ...undone, isFinished: true, isUndone: isFinished });
    plan = { ...plan, isFinished };
    // One that changed nothing is not the last change.
    if (isFinished && !items.some(({ isChanged }) => isChanged)) plan.begunAt = undefined;
    return { plan: await plans.put(plan), items, stoppedBy: isFinished ? undefined : stoppedBy, warnings };
  };
  return job.locks.run(`plan ${id}`, work, caller);
}

/** What a plan has done, in a line. */
export function headlineOfPlan({ plan, items }: Applied): string {
  const count = (isCounted: (item: PlanItem) => boolean) => items.filter(isCounted).length;
  const [changed, skipped, left] = [
    count(({ isChanged }) => isChanged),
    count(({ status }) => status === 'skipped'),
    count(isOpen),
  ];
  if (changed + skipped + left === 0) return l10n.t('No post needs this change.');
  return [
    plan.kind === 'undo' ? l10n.t('Posts put back: {0}.', changed) : l10n.t('Posts changed: {0}.', changed),
    skipped > 0 && l10n.t('Skipped: {0}.', skipped),
    left > 0 && l10n.t('Still to do: {0}.', left),
  ]
    .filter(Boolean)
    .join(' ');
}
