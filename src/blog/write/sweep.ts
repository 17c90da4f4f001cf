import * as l10n from '@vscode/l10n';
import type { Overview } from '../../velog/client';
import { SWEEP } from '../../velog/rules';
import { Problem } from '../problem';

/** The `Date` header is rounded down to a second, and is set a little after the list was read. */
const MARGIN_MS = 2_000;

export const sweepWindowStart = (now: number) => now - SWEEP.withinMs - MARGIN_MS;

/** With ten recent posts that are not private, any save at all makes Velog turn every one of them private. */
export function refuseIfSweepIsArmed({ recent, time }: Overview): void {
  const start = sweepWindowStart(time);
  const released = recent
    .filter((post) => !post.is_private && post.released_at > start)
    .map((post) => post.released_at);
  const tenthNewest = released.sort((a, b) => b - a)[SWEEP.count - 1];
  if (tenthNewest === undefined) return;
  throw new Problem('sweep.armed', {
    what: l10n.t(
      'You have {0} public posts or web drafts from the last 5 minutes, and one more save would make Velog turn them all private.',
      released.length,
    ),
    state: l10n.t('The post was not saved.'),
    next: l10n.t('Save again in {0} seconds.', Math.ceil((tenthNewest - start) / 1000)),
  });
}
