import * as l10n from '@vscode/l10n';
import type { Summary } from '../../velog/reading';
import { Problem } from '../problem';
import type { Reader, View } from './reader';

const PAGE = 50;
const SMALLEST_PAGE = 10;
export const MAX_PAGES = 1_000;

export interface WholeBlog extends View {
  posts: Summary[];
  /** By Velog's own count. */
  expected: number;
  /** Absent when every post was read. */
  incompleteBecause: string | undefined;
}

/** The next page skips all that share the cursor's time, so it starts from the post before those. */
export function cursorAfter(page: readonly Pick<Summary, 'id' | 'released_at'>[]): string | undefined {
  const last = page.at(-1);
  return last && (page.findLast(({ released_at }) => released_at > last.released_at) ?? last).id;
}

/** Every published post that the viewer may see. "Complete" is checked against Velog's own count. */
export async function readWholeBlog(
  reader: Reader,
  username: string,
  maxPages: number,
  report: (progress: string) => void,
) {
  const { posts_count: expected, viewer, ...first } = await reader.tags(username);
  let { hasExpired } = first;
  const found = new Map<string, Summary>();
  let stoppedBecause: string | undefined = l10n.t('Reading stopped at the limit of {0} pages.', maxPages);

  for (let pages = 0, limit = PAGE, cursor: string | undefined; pages < maxPages;) {
    report(l10n.t('Read {0} of {1} posts', found.size, expected));
    const page = await reader.posts(username, { limit, cursor }).catch((error: unknown) => {
      if (error instanceof Problem) return error;
      throw error;
    });
    if (page instanceof Problem) {
      // Velog's database runs out of connections on long pages.
      if (page.status === 500 && limit > SMALLEST_PAGE) limit = SMALLEST_PAGE;
      else {
        stoppedBecause = page.wording.what;
        break;
      }
      continue;
    }
    pages++;
    hasExpired ||= page.hasExpired;
    for (const post of page.posts) found.set(post.id, post);
    cursor = cursorAfter(page.posts);
    if (cursor === undefined || !page.hasMore) {
      stoppedBecause = undefined;
      break;
    }
  }

  const incompleteBecause = hasExpired
    ? l10n.t('The sign-in has expired, so private posts are missing.')
    : found.size === expected
      ? undefined
      : (stoppedBecause ?? l10n.t('Velog counts {0} posts, but listed {1}.', expected, found.size));
  return { viewer, hasExpired, posts: [...found.values()], expected, incompleteBecause } satisfies WholeBlog;
}
