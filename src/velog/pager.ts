import { VelogError } from './error';

/** The most that one request lists. With a tag, Velog ignores the limit. */
export const LONGEST_PAGE = { published: 50, drafts: 100, tagged: 20 } as const;
const SMALLEST_PAGE = 10;
const MOST_LOST_CURSORS = 5;
const ANCHORS_KEPT = 3;

export interface Position {
  id: string;
  released_at: number;
}

export interface Paging {
  limit: number;
  cursor?: string;
}

export interface RawPage<Item extends Position = Position> {
  posts: Item[];
  hasMore: boolean;
}

/** The posts that a list can be taken up from so as to reach all that have this date. `posts` are newest first. */
export const anchorsAbove = (date: number, posts: readonly Position[]): Position[] =>
  posts
    .filter(({ released_at }) => released_at > date)
    .slice(-ANCHORS_KEPT)
    .map(({ id, released_at }) => ({ id, released_at }));

/**
 * Steps through one of a blog's lists. Velog skips every post that shares the cursor's date, so each page starts from
 * an anchor, the last post of the date before. Pages therefore overlap.
 */
export class Pager {
  hasMore = true;
  /** Dates that filled Velog's longest page, so that more of their posts may have been passed over. */
  readonly crowdedDates = new Set<number>();
  #needsLongest = false;
  #lostCursors = 0;

  constructor(
    private readonly longest: number,
    private pageSize = longest,
    private anchors: readonly Position[] = [],
  ) {}

  /** Whether every post of this date that Velog can list has been read. */
  isPast(date: number): boolean {
    return !this.hasMore || date >= (this.anchors.at(-1)?.released_at ?? Infinity);
  }

  async next<Page extends RawPage>(read: (paging: Paging) => Promise<Page>): Promise<Page> {
    for (;;) {
      const anchor = this.anchors.at(-1);
      const limit = this.#needsLongest ? this.longest : this.pageSize;
      try {
        const page = await read({ limit, cursor: anchor?.id });
        // A cursor that is gone, or was dated anew, starts the list again.
        if ((page.posts[0]?.released_at ?? -Infinity) < (anchor?.released_at ?? Infinity)) {
          this.advance(page, limit);
          return page;
        }
      } catch (error) {
        const status = error instanceof Error && 'status' in error ? error.status : undefined;
        // Velog's database runs out of connections on long pages.
        if (status === 500 && this.pageSize > SMALLEST_PAGE) {
          this.pageSize = SMALLEST_PAGE;
          continue;
        }
        // The list of drafts refuses a cursor that is gone.
        if (status !== 400 || !anchor) throw error;
      }
      this.anchors = this.anchors.slice(0, -1);
      if (++this.#lostCursors > MOST_LOST_CURSORS) throw new VelogError('strange-reply', 'the list kept starting over');
    }
  }

  /** Moves on by a page that was asked for with this limit. */
  advance({ posts, hasMore }: RawPage, limit: number): void {
    const date = posts.at(-1)?.released_at;
    this.hasMore = hasMore && date !== undefined;
    if (!hasMore || date === undefined) return;
    const isOneDate = posts[0]?.released_at === date;
    this.#needsLongest = isOneDate && limit < this.longest;
    const isCrowded = isOneDate && !this.#needsLongest;
    if (isCrowded) this.crowdedDates.add(date);
    this.anchors = anchorsAbove(isCrowded ? -Infinity : date, [...this.anchors, ...posts]);
  }
}
