import * as l10n from '@vscode/l10n';
import { Problem } from '../problem';

export const MAX_PAGES = 1_000;
export const [PUBLISHED_PAGE, DRAFT_PAGE] = [50, 100];
const SMALLEST_PAGE = 10;
const MOST_LOST_CURSORS = 5;

interface Dated {
  id: string;
  released_at: number;
}

export interface List<Item> {
  read(paging: { limit: number; cursor?: string }): Promise<{ posts: Item[]; hasMore: boolean; hasExpired: boolean }>;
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

/** The next page skips all that share the cursor's time, so it starts from the post before those. */
export function cursorAfter(page: readonly Dated[]): string | undefined {
  const last = page.at(-1);
  return last && (page.findLast(({ released_at }) => released_at > last.released_at) ?? last).id;
}

/** Gives `take` each post of a list once, until it gives a reason to stop. The next page is on its way meanwhile. */
export async function walk<Item extends Dated>(
  { pageSize, maxPages = MAX_PAGES, ...list }: List<Item>,
  take: (fresh: Item[]) => Promise<string | undefined> | string | undefined,
): Promise<Walked> {
  const walked: Walked = { ids: new Set(), hasExpired: false, mayHaveSkipped: false };
  let [limit, lostCursors] = [pageSize, 0];

  /** The page after these posts, or why it cannot be had. */
  async function pageAfter(before: readonly Dated[]) {
    for (let anchors = before; ;) {
      const cursor = cursorAfter(anchors);
      try {
        const page = await list.read({ limit, cursor });
        // A cursor that is gone, or was dated anew, starts the list again.
        const since = anchors.find(({ id }) => id === cursor)?.released_at ?? Infinity;
        if ((page.posts[0]?.released_at ?? 0) <= since) return page;
      } catch (error) {
        if (!(error instanceof Problem)) return { error };
        // Velog's database runs out of connections on long pages.
        if (error.status === 500 && limit > SMALLEST_PAGE) {
          limit = SMALLEST_PAGE;
          continue;
        }
        if (error.code !== 'cursor.unknown') return { error };
      }
      anchors = anchors.slice(
        0,
        Math.max(
          0,
          anchors.findIndex(({ id }) => id === cursor),
        ),
      );
      if (++lostCursors > MOST_LOST_CURSORS) {
        return { error: new Problem('cursor.unknown', { what: l10n.t("Velog's list kept starting over.") }) };
      }
    }
  }

  let coming = pageAfter([]);
  for (let pages = 1; ; pages++) {
    const page = await coming;
    if ('error' in page) {
      if (!(page.error instanceof Problem)) throw page.error;
      return { ...walked, hasExpired: page.error.code === 'velog.expired', stoppedBecause: page.error.wording.what };
    }
    const { posts, hasMore, hasExpired } = page;
    walked.hasExpired ||= hasExpired;
    walked.mayHaveSkipped ||= hasMore && posts[0]?.released_at === posts.at(-1)?.released_at;
    const fresh = posts.filter(({ id }) => !walked.ids.has(id));
    for (const { id } of fresh) walked.ids.add(id);
    const goesOn = hasMore && posts.length > 0;
    if (goesOn && pages < maxPages) coming = pageAfter(posts);
    const stoppedBecause = await take(fresh);
    if (stoppedBecause !== undefined || !goesOn) return { ...walked, stoppedBecause };
    if (pages === maxPages)
      return { ...walked, stoppedBecause: l10n.t('Reading stopped at the limit of {0} pages.', maxPages) };
  }
}

export const expiredMidway = () => l10n.t('The sign-in has expired, so private posts are missing.');

/** Why a walk through the published posts is not all of them. "Complete" is checked against Velog's own count. */
export function shortfallOf({ ids, hasExpired, stoppedBecause }: Walked, expected: number): string | undefined {
  if (hasExpired) return expiredMidway();
  if (ids.size === expected) return undefined;
  return stoppedBecause ?? l10n.t('Velog counts {0} posts, but listed {1}.', expected, ids.size);
}
