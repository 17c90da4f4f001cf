import pLimit from 'p-limit';
import type { VelogClient } from '../../velog/client';
import { PAGE_SIZE, type Post, type Series } from '../../velog/operations';
import { LONGEST_PAGE, Pager, type Paging } from '../../velog/pager';
import { FIRST_PAGE, firstPosts, morePosts, type Dated } from '../../velog/reading';
import type { Clock } from '../model/host';
import { linkTo, remoteDigest, visibilityOf, type Visibility } from '../model/post';
import { explain, explained } from '../model/problem';

/** A post without its text. */
export interface Listing {
  id: string;
  title: string;
  tags: string[];
  visibility: Visibility;
  url: string;
  seriesId: string | undefined;
  digest: string;
}

export type Section = 'drafts' | 'published';

const sectionOf = ({ visibility }: Listing): Section => (visibility === 'draft' ? 'drafts' : 'published');

export const listingOf = (post: Post): Listing => ({
  id: post.id,
  title: post.title,
  tags: post.tags,
  visibility: visibilityOf(post),
  url: linkTo(post),
  seriesId: post.series?.id,
  digest: remoteDigest(post),
});

/** What is known of one account, since the last refresh. */
class AccountPosts {
  readonly seen = new Map<string, Listing>();
  /** The dates of the posts that the lists have reached. */
  readonly dates = new Map<string, number>();
  readonly pagers = new Map<Section, Pager>();
  readonly gone = new Set<string>();
  series: (Series & { posts_count: number })[] = [];
  loading: Promise<void> | undefined;

  constructor(readonly accountId: string | undefined) {}

  add(posts: readonly Dated[]): void {
    for (const post of posts) {
      this.seen.set(post.id, listingOf(post));
      this.dates.set(post.id, post.released_at);
    }
  }
}

/** The account's posts as they were last seen. It asks Velog only when told to, and learns from every other job. */
export class PostCache {
  readonly listeners = new Set<() => void>();
  #current = new AccountPosts(undefined);
  readonly #paging = pLimit(1);

  constructor(
    private readonly client: VelogClient,
    private readonly clock: Pick<Clock, 'now'>,
  ) {}

  get #known(): AccountPosts {
    const accountId = this.client.signedIn?.id;
    if (this.#current.accountId !== accountId) this.#current = new AccountPosts(accountId);
    return this.#current;
  }

  #changed(): void {
    for (const listener of this.listeners) listener();
  }

  /** The first page of everything, in one request. Until `reset`, later calls make none. */
  load(): Promise<void> {
    const known = this.#known;
    const read = async () => {
      const { data } = await this.client.read(this.client.account(), firstPosts, {});
      known.series = data.series;
      for (const section of ['drafts', 'published'] as const) {
        const [posts, pager] = [data[section], new Pager(LONGEST_PAGE[section], PAGE_SIZE)];
        pager.advance({ posts, hasMore: posts.length >= FIRST_PAGE }, FIRST_PAGE);
        known.pagers.set(section, pager);
        known.add(posts);
      }
      this.#changed();
    };
    return (known.loading ??= read().catch((error: unknown) => {
      known.loading = undefined;
      throw explain(error);
    }));
  }

  reset(): void {
    this.#current = new AccountPosts(undefined);
  }

  loadMore(section: Section, signal?: AbortSignal): Promise<void> {
    const known = this.#known;
    const read = async (paging: Paging) => {
      const variables = { drafts: section === 'drafts', ...paging };
      const { posts } = (await this.client.read(this.client.account(), morePosts, variables, signal)).data;
      return { posts, hasMore: posts.length >= paging.limit };
    };
    const load = async () => {
      const [pager, count] = [known.pagers.get(section), known.dates.size];
      // Pages overlap, so one can bring nothing new.
      while (pager?.hasMore && known.dates.size === count) known.add((await pager.next(read)).posts);
      this.#changed();
    };
    return explained(undefined, () => this.#paging(load));
  }

  /** Velog cannot list a series, so pages are read until all of its posts have turned up. */
  async loadSeries(id: string): Promise<void> {
    const count = this.#known.series.find((series) => series.id === id)?.posts_count ?? 0;
    for (const section of ['published', 'drafts'] as const) {
      while (this.hasMore(section) && this.inSeries(id).length < count) await this.loadMore(section);
    }
  }

  get series(): readonly Series[] {
    return this.#known.series;
  }

  hasMore(section: Section): boolean {
    return this.#known.pagers.get(section)?.hasMore === true;
  }

  /** Newest first. */
  posts(section?: Section): Listing[] {
    const { seen, dates } = this.#known;
    return [...dates]
      .sort((a, b) => b[1] - a[1])
      .flatMap(([id]) => seen.get(id) ?? [])
      .filter((post) => section === undefined || sectionOf(post) === section);
  }

  inSeries(id: string): Listing[] {
    return this.posts()
      .filter(({ seriesId }) => seriesId === id)
      .reverse();
  }

  get(id: string): Listing | undefined {
    return this.#known.seen.get(id);
  }

  isGone(id: string): boolean {
    return this.#known.gone.has(id);
  }

  /** `isFresh` puts a post that was just made or published at the top of its list. */
  see(post: Post, isFresh = false): void {
    const known = this.#known;
    if (post.user.id !== known.accountId) return;
    const { series } = post;
    known.seen.set(post.id, listingOf(post));
    if (isFresh) known.dates.set(post.id, this.clock.now());
    if (series && !known.series.some(({ id }) => id === series.id)) known.series.push({ ...series, posts_count: 1 });
    this.#changed();
  }

  lose(id: string): void {
    this.#known.seen.delete(id);
    this.#known.gone.add(id);
    this.#changed();
  }
}
