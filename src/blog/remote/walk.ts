import * as l10n from '@vscode/l10n';
import { Pager, type Paging, type Position, type RawPage } from '../../velog/pager';
import { explain, Problem } from '../model/problem';

export const MAX_PAGES = 1_000;

export interface List<Item extends Position> {
  read: (paging: Paging) => Promise<RawPage<Item> & { hasExpired: boolean }>;
  pageSize: number;
  maxPages?: number;
}

export interface Walked {
  ids: Set<string>;
  hasExpired: boolean;
  /** A whole page had one time, so more posts of that time may have been passed over. */
  mayHaveSkipped: boolean;
  stoppedBecause?: string;
}

/** Gives `take` each post of a list once, until it gives a reason to stop. The next page is on its way meanwhile. */
export async function walk<Item extends Position>(
  { read, pageSize, maxPages = MAX_PAGES }: List<Item>,
  take: (fresh: Item[]) => Promise<string | undefined> | string | undefined,
): Promise<Walked> {
  const walked: Walked = { ids: new Set(), hasExpired: false, mayHaveSkipped: false };
  const pager = new Pager(pageSize);
  const nextPage = () => pager.next(read).catch((error: unknown) => ({ error: explain(error) }));

  let coming = nextPage();
  for (let pages = 1; ; pages++) {
    const page = await coming;
    if ('error' in page) {
      if (!(page.error instanceof Problem)) throw page.error;
      return { ...walked, hasExpired: page.error.code === 'velog.expired', stoppedBecause: page.error.wording.what };
    }
    const { posts, hasExpired } = page;
    walked.hasExpired ||= hasExpired;
    walked.mayHaveSkipped = pager.crowdedDates.size > 0;
    const fresh = posts.filter(({ id }) => !walked.ids.has(id));
    for (const { id } of fresh) walked.ids.add(id);
    const goesOn = pager.hasMore;
    if (goesOn && pages < maxPages) coming = nextPage();
    const stoppedBecause = await take(fresh);
    if (stoppedBecause !== undefined || !goesOn) return { ...walked, stoppedBecause };
    if (pages === maxPages)
      return { ...walked, stoppedBecause: l10n.t('Reading stopped at the limit of {0} pages.', maxPages) };
  }
}

export const expiredMidway = () => l10n.t('The sign-in has expired, so private posts are missing.');

/** Why a walk through the published posts is not all of them. "Complete" is checked against Velog's own count. */
export function shortfallOf(
  { ids, hasExpired, stoppedBecause }: Walked,
  expected: number | undefined,
): string | undefined {
  if (hasExpired) return expiredMidway();
  if (expected === undefined) return stoppedBecause;
  if (ids.size === expected) return undefined;
  return stoppedBecause ?? l10n.t('Velog counts {0} posts, but listed {1}.', expected, ids.size);
}
