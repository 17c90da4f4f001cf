import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import {
  brief,
  headlineOfPlan,
  isOpen,
  nameOfItem,
  needsSignIn,
  Problem,
  type Applied,
  type PlanItem,
} from '../../blog';
import { notify, type Action } from './notify';
import type { TextViews } from './text-views';

function reportOf(applied: Applied): string {
  const { plan, items, warnings } = applied;
  const section = (title: string, some: readonly PlanItem[], about: (item: PlanItem) => (string | undefined)[]) =>
    some.length === 0
      ? []
      : [
          `## ${title} (${some.length})`,
          some.map((item) => `- ${[nameOfItem(item), ...about(item)].filter(Boolean).join(' — ')}`).join('\n'),
        ];
  return [
    ...[`# ${plan.title}`, [headlineOfPlan(applied), ...plan.notes, ...warnings].join(' ')],
    ...section(
      l10n.t('Skipped'),
      items.filter(({ status }) => status === 'skipped'),
      ({ reason }) => [reason],
    ),
    ...section(l10n.t('Still to do'), items.filter(isOpen), () => []),
    ...section(
      l10n.t('Changed'),
      items.filter(({ isChanged }) => isChanged),
      (item) => [item.url, ...(item.warnings ?? [])],
    ),
  ].join('\n\n');
}

/** Says what a plan has done, names the first post that it has not, and offers what can follow. */
export function announcePlan(views: TextViews, applied: Applied): void {
  const { plan, items, stoppedBy, warnings } = applied;
  const command = (title: string, name: string, ...args: unknown[]): Action => ({
    title,
    run: () => vscode.commands.executeCommand(name, ...args),
  });
  const [skipped, warned] = [
    items.filter(({ status, isLeftOut }) => status === 'skipped' && !isLeftOut),
    items.filter((item) => item.warnings?.length),
  ];
  const named = [...skipped.slice(0, 3), ...warned]
    .slice(0, 3)
    .map((item) => brief(`${nameOfItem(item)}: ${item.reason ?? item.warnings?.[0] ?? ''}`, 200));
  const isLeft = items.some(isOpen);
  const actions = [
    ...(needsSignIn(stoppedBy) ? [command(l10n.t('Sign In'), 'velog.signIn')] : []),
    ...(isLeft ? [command(l10n.t('Continue…'), 'velog.resumeChange', plan.id)] : []),
    ...(items.length > 0
      ? [{ title: l10n.t('Show Report'), run: () => views.show(l10n.t('Report'), reportOf(applied)) }]
      : []),
    ...(plan.kind !== 'undo' && items.some(({ isChanged }) => isChanged)
      ? [command(l10n.t('Undo…'), 'velog.undoChange', plan.id)]
      : []),
  ];
  const why = stoppedBy instanceof Problem ? stoppedBy.wording.what : undefined;
  const notes = plan.kind === 'undo' ? plan.notes.slice(0, 2) : items.length === 0 ? plan.notes : [];
  const text = [headlineOfPlan(applied), why, ...named, ...warnings, ...notes].filter(Boolean).join(' ');
  notify(isLeft || named.length + warnings.length > 0 ? 'warning' : 'info', text, actions);
}
