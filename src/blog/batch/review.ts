import * as l10n from '@vscode/l10n';
import type { Job } from '../document/job';
import { publicNotAllowed } from '../model/agent-limits';
import { hostNames } from '../model/host-names';
import { Declined, Problem } from '../model/problem';
import { choose, type Choice } from '../model/question';
import { accountLine, paragraphs } from '../model/wording';
import type { Plan } from '../store/plans';
import { describePlan, isPublicChange, openChanges, reviewOf, type PlanItem } from './summary';

/** Why an agent may not apply these, as the settings are now. */
export function refusalFor({ caller, host }: Job, plan: Plan, items: readonly PlanItem[]): Problem | undefined {
  if (!caller.isAgent) return undefined;
  const [{ allowPublic, readOnly, disabledTools }, changes] = [host.settings(), openChanges(items)];
  const state = l10n.t('Nothing more was changed.');
  const ofDrafts =
    plan.kind !== 'files' && changes.some(({ visibility }) => visibility === 'draft') ? ['update_draft'] : [];
  const ofSeries = changes.some(({ newSeries }) => newSeries) ? ['create_series'] : [];
  const own = plan.kind === 'undo' ? 'undo_plan' : 'apply_plan';
  const tool = [own, ...plan.tools, ...ofDrafts, ...ofSeries].find((name) => readOnly || disabledTools.includes(name));
  if (tool) {
    const setting = hostNames.setting(readOnly ? 'readOnly' : 'disabledTools');
    return new Problem('tool.withheld', {
      what: l10n.t('This plan does what {0} does, which {1} withholds.', tool, setting),
      state,
    });
  }
  return !allowPublic && changes.some(isPublicChange) ? publicNotAllowed(state) : undefined;
}

export const leftOutReason = () => l10n.t('It was left out.');

/** Shows every change, and asks once. Resolves with the keys of the posts that the person has left out. */
export async function confirmPlan(
  job: Job,
  plan: Plan,
  items: readonly PlanItem[],
  leftOut: ReadonlySet<string>,
): Promise<ReadonlySet<string>> {
  const { caller, client } = job;
  const [id, yes] = plan.kind === 'undo' ? (['undo', 'undo'] as const) : (['plan', 'apply'] as const);
  const choices: Choice[] = caller.review ? ['review', yes] : [yes];
  await caller.review?.show(reviewOf(job, plan, items, leftOut));
  for (;;) {
    const kept = items.map((item) =>
      leftOut.has(item.key) ? { ...item, status: 'skipped' as const, reason: leftOutReason() } : item,
    );
    const detail = paragraphs(
      describePlan(plan, kept),
      caller.review && l10n.t('Review… lets you read every change, and leave posts out.'),
      accountLine(client.account().username),
    );
    // A stray space presses the first button.
    const safety = { isFirstHarmless: caller.review !== undefined, isGrave: !caller.review };
    if ((await choose(caller, { id, message: l10n.t('{0}?', plan.title), detail, choices, yes, ...safety })) === yes)
      return leftOut;
    const review = reviewOf(job, plan, items, leftOut);
    const chosen = new Set(await caller.review?.choose(review));
    if (chosen.size === 0) throw new Declined();
    leftOut = new Set(review.posts.flatMap(({ key }) => (chosen.has(key) ? [] : key)));
  }
}
