import * as l10n from '@vscode/l10n';
import type { Overview } from '../../velog/client';
import { SWEEP } from '../../velog/rules';
import { TooSoon } from '../model/problem';

/** The `Date` header is rounded down to a second, and is set a little after the list was read. */
const MARGIN_MS = 2_000;
/** Half of what arms the sweep, which leaves room for the web editor's drafts. */
export const RELEASES_ALLOWED = 5;

export const sweepWindowStart = (now: number) => now - SWEEP.withinMs - MARGIN_MS;

/**
 * With ten recent posts that are not private, any save at all makes Velog turn every one of them private.
 * A release is a save that makes a post public.
 */
export function guardAgainstSweep({ recent, time, post }: Overview, isRelease: boolean): void {
  const start = sweepWindowStart(time);
  const inWindow = recent
    .filter(({ released_at }) => released_at > start)
    .sort((a, b) => b.released_at - a.released_at);
  const counted = inWindow.filter(({ is_private }) => !is_private);
  const refuseAt = (limit: number, posts: typeof recent, code: string, what: string) => {
    const last = posts[limit - 1];
    if (!last) return;
    const next = l10n.t('Try again in {0} seconds.', Math.ceil((last.released_at - start) / 1000));
    throw new TooSoon(code, { what, state: l10n.t('The post was not saved.'), next }, last.released_at - start);
  };

  const armed = l10n.t(
    'You have {0} public posts or web drafts from the last 5 minutes. From ten on, any save makes Velog turn them all private.',
    counted.length,
  );
  refuseAt(SWEEP.count, counted, 'sweep.armed', armed);
  if (!isRelease) return;
  const limited = l10n.t(
    'The limit is {0} public posts in 5 minutes, since Velog hides them all at ten.',
    RELEASES_ALLOWED,
  );
  refuseAt(
    RELEASES_ALLOWED,
    counted.filter(({ is_temp }) => !is_temp),
    'publish.rate',
    limited,
  );
  // An old private post keeps its date, and so does not count.
  const wouldCount = !post || post.is_temp === true || inWindow.some(({ id }) => id === post.id);
  if (wouldCount)
    refuseAt(
      SWEEP.count - 1,
      counted.filter(({ id }) => id !== post?.id),
      'sweep.would-arm',
      armed,
    );
}
