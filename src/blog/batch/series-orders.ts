import { isDeepStrictEqual } from 'node:util';
import * as l10n from '@vscode/l10n';
import type { Job } from '../document/job';
import { explain, Problem } from '../model/problem';
import { writeSeries } from '../push/edit-series';
import { postIdsOf, readSeriesOrder } from '../remote/series-order';
import type { Plan } from '../store/plans';
import { openChanges, type PlanItem } from './summary';

/** A post that comes back into a series joins at its end, so an undo needs to know where it stood. */
export async function noteSeriesOrders({ client, caller }: Job, plan: Plan, items: readonly PlanItem[]): Promise<Plan> {
  if (plan.orders ?? plan.undoes) return plan;
  const orders: Record<string, string[]> = {};
  for (const id of new Set(openChanges(items).flatMap(({ leaves }) => leaves ?? [])))
    orders[id] = postIdsOf(await readSeriesOrder(client, id, caller.signal));
  return { ...plan, orders };
}

/** Puts the posts that an undo has brought back where they stood, unless the others were reordered since. */
export async function restoreSeriesOrders(job: Job, plan: Plan, items: readonly PlanItem[]): Promise<string[]> {
  const [account, warnings] = [job.client.account(), [] as string[]];
  const back = new Set(items.flatMap(({ id, isChanged }) => (isChanged ? id : [])));
  const restore = async (id: string, former: readonly string[]) => {
    const now = await readSeriesOrder(job.client, id);
    const present = postIdsOf(now);
    const order = [
      ...former.filter((post) => present.includes(post)),
      ...present.filter((post) => !former.includes(post)),
    ];
    const others = (ids: readonly string[]) => ids.filter((post) => !back.has(post));
    if (now.hidden === 0 && !isDeepStrictEqual(order, present) && isDeepStrictEqual(others(order), others(present)))
      await writeSeries(job, account, now, now.name, order);
  };
  for (const [id, former] of Object.entries(plan.orders ?? {})) {
    await job.locks
      .run(`account ${account.id}`, () => restore(id, former))
      .catch((thrown: unknown) => {
        const error = explain(thrown);
        if (!(error instanceof Problem)) throw error;
        warnings.push(
          l10n.t('The posts are at the end of their series, and not where they stood. {0}', error.wording.what),
        );
      });
  }
  return warnings;
}
