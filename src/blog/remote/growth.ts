import * as l10n from '@vscode/l10n';
import type { Summary } from '../../velog/reading';
import { dayOf, type Snapshot } from '../store/snapshots';

const total = (views: readonly number[]) => views.reduce((sum, count) => sum + count, 0);

/** The blog's views at each snapshot, and now. Nothing is known of the days between. */
export const viewsOverTime = (snapshots: readonly Snapshot[], posts: readonly Summary[], now: number) => [
  ...snapshots.map(({ time, views }) => ({ time, views: total(Object.values(views)) })),
  { time: now, views: total(posts.map(({ views }) => views ?? 0)) },
];

/** Counts from the snapshot that is nearest to `since`, and says which that is. Most read first. */
export function viewsSince(snapshots: readonly Snapshot[], posts: readonly Summary[], since: number) {
  const distance = ({ time }: Snapshot) => (dayOf(time) === dayOf(since) ? 0 : Math.abs(time - since));
  const [base] = snapshots.toSorted((a, b) => distance(a) - distance(b));
  if (!base) return undefined;
  const gains = posts.map((post) => ({ post, views: Math.max(0, (post.views ?? 0) - (base.views[post.id] ?? 0)) }));
  return {
    from: base.time,
    views: total(gains.map(({ views }) => views)),
    posts: gains.filter(({ views }) => views > 0).sort((a, b) => b.views - a.views),
  };
}

export function knownDatesText(snapshots: readonly Snapshot[]): string {
  const [first = '', ...later] = snapshots.map(({ time }) => dayOf(time));
  const known = !first
    ? l10n.t('No day is noted yet.')
    : later.length === 0
      ? l10n.t('One day is noted: {0}.', first)
      : l10n.t('Days noted: {0}, from {1} to {2}.', later.length + 1, first, later.at(-1) ?? '');
  return `${l10n.t('Velog keeps no daily figures, so this computer notes the views on each day that it reads your whole blog.')} ${known}`;
}
