import * as l10n from '@vscode/l10n';
import type { Job } from '../document/job';
import { listed } from '../model/wording';
import type { Plan } from '../store/plans';
import { begunPlans, unfinishedPlans } from './plans';
import { byFile, isOpen, itemsOf, nameOfItem, openChanges, type PlanItem } from './summary';

/** A folder is planned anew each time, since its files may have been edited. These are the plans that were cut short. */
export async function earlierPlansOf(job: Job, plan: Plan) {
  const earlier: { plan: Plan; items: PlanItem[] }[] = [];
  for (const other of plan.kind === 'files' ? await unfinishedPlans(job) : [])
    if (other.kind === 'files' && other.id !== plan.id) earlier.push({ plan: other, items: await itemsOf(job, other) });
  return earlier;
}

type Earlier = Awaited<ReturnType<typeof earlierPlansOf>>;

/** The keys of the files that the person left out before the interruption, and that start left out again. */
export function leftOutBefore(earlier: Earlier, items: readonly PlanItem[]): Set<string> {
  const leftOut = byFile(earlier.flatMap((each) => each.items.filter(({ isLeftOut }) => isLeftOut)));
  return new Set(items.flatMap((item) => (isOpen(item) && leftOut.has(item.file?.path ?? '') ? item.key : [])));
}

/** A note on the files that the last finished review left out, and that this one would send. */
export async function leftOutLastTime(job: Job, items: readonly PlanItem[]): Promise<string[]> {
  const last = (await begunPlans(job)).find(({ kind }) => kind === 'files');
  const keys = leftOutBefore(last?.isFinished ? [{ plan: last, items: await itemsOf(job, last) }] : [], items);
  const names = openChanges(items).flatMap((item) => (keys.has(item.key) ? nameOfItem(item) : []));
  if (names.length === 0) return [];
  return [
    l10n.t('You left these out last time. To keep one out for good, give it "draft: true": {0}', listed(names, 40)),
  ];
}

/** The latest review of a file decides, so no earlier plan sends it. Resolves with the plans whose work this one goes on with. */
export async function takeOver({ plans }: Job, earlier: Earlier, items: readonly PlanItem[]): Promise<string[]> {
  const reviewed = byFile(items.filter(({ asks }) => !asks));
  const isTaken = ({ file }: PlanItem) => {
    const item = reviewed.get(file?.path ?? '');
    return item !== undefined && (item.isLeftOut === true || !!item.file?.publishes === !!file?.publishes);
  };
  const continues: string[] = [];
  for (const { plan, items: all } of earlier) {
    const [open, entries] = [all.filter(isOpen), plans.entriesOf(plan)];
    const taken = open.filter(isTaken);
    for (const { key } of taken.filter(({ status }) => status === 'waiting')) {
      const entry = await entries.get(key);
      if (entry) await entries.put(key, { ...entry, status: 'skipped', reason: l10n.t('A later plan has its file.') });
    }
    if (taken.length === open.length) await plans.put({ ...plan, isFinished: true });
    if (taken.length > 0 && all.some(({ isChanged }) => isChanged)) continues.push(plan.id, ...(plan.continues ?? []));
  }
  return continues;
}
