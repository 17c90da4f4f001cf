import { anchorsAbove, Pager, type Paging, type Position, type RawPage } from '../../velog/pager';
import { MAX_PAGES } from './walk';

/** Room for the cursor's own post, the first of the next page, and a few that share their dates. */
const OVERLAP = 5;
const MOST_BOOKMARKS = 5_000;

/** Where a post stood in its list. */
export interface Bookmark extends Position {
  /** Absent for a post that this window has not listed. The list is then read from its start. */
  anchors?: Position[];
}

/** Spares the next page a read from the start of the list, and outlasts a cursor's post that is deleted or published. */
export class Bookmarks {
  readonly #known = new Map<string, Bookmark>();

  get(list: string, id: string): Bookmark | undefined {
    return this.#known.get(`${list} ${id}`);
  }

  keep(list: string, bookmarks: readonly Bookmark[]): void {
    for (const bookmark of bookmarks) {
      this.#known.delete(`${list} ${bookmark.id}`);
      this.#known.set(`${list} ${bookmark.id}`, bookmark);
    }
    for (const key of [...this.#known.keys()].slice(0, -MOST_BOOKMARKS)) this.#known.delete(key);
  }
}

/** Velog keeps no order within one date, so the id decides. */
const newestFirst = (a: Position, b: Position) =>
  b.released_at - a.released_at || Number(a.id < b.id) - Number(a.id > b.id);

interface CursorList<Page extends RawPage> {
  read: (paging: Paging) => Promise<Page>;
  longest: number;
  isWanted?: (post: Page['posts'][number]) => boolean;
}

/** The `limit` posts that follow a post, whatever their dates. Any of them can be the next cursor. */
export async function cursorPage<Page extends RawPage>(
  { read, longest, isWanted }: CursorList<Page>,
  after: Bookmark | undefined,
  limit: number,
) {
  const mayBeFar = isWanted !== undefined || (after !== undefined && !after.anchors);
  const pager = new Pager(longest, mayBeFar ? longest : Math.min(longest, limit + OVERLAP), after?.anchors);
  const seen = new Map<string, Page['posts'][number]>();
  for (let pages = 1; ; pages++) {
    const page = await pager.next(read);
    for (const post of page.posts) seen.set(post.id, post);
    const sorted = [...seen.values()].sort(newestFirst);
    const following = sorted.filter((post) => (!after || newestFirst(after, post) < 0) && (isWanted?.(post) ?? true));
    const posts = following.filter(({ released_at }) => pager.isPast(released_at)).slice(0, limit);
    const hasMore = following.length > posts.length;
    if (pager.hasMore && pages < MAX_PAGES && !(hasMore && posts.length === limit)) continue;
    const known = [...(after?.anchors ?? []).filter(({ id }) => !seen.has(id)), ...sorted].sort(newestFirst);
    const [newest, oldest] = [after?.released_at ?? Infinity, posts.at(-1)?.released_at ?? -Infinity];
    return {
      page: {
        ...page,
        ...{ posts, hasMore: hasMore || pager.hasMore },
        mayHaveSkipped: [...pager.crowdedDates].some((date) => date <= newest && date >= oldest),
      },
      bookmarks: posts.map(({ id, released_at }) => ({ id, released_at, anchors: anchorsAbove(released_at, known) })),
    };
  }
}
