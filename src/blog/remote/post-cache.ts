import * as l10n from '@vscode/l10n';
import pLimit from 'p-limit';
import type { VelogClient } from '../../velog/client';
import { VelogError } from '../../velog/error';
import { PAGE_SIZE, type Post, type Series } from '../../velog/operations';
import { LONGEST_PAGE, Pager, type Paging } from '../../velog/pager';
import { FIRST_PAGE, firstPosts, morePosts, type Dated } from '../../velog/reading';
import type { Clock } from '../model/host';
import { linkTo, remoteDigest, visibilityOf, type Visibility } from '../model/post';
import { explain, explained } from '../model/problem';
import type { Caller } from '../model/question';
import { readEveryPost } from './every-post';
import type { Reader } from './reader';
import { postIdsOf, readSeriesOrder } from './series-order';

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
  readonly whole = new Map<string, Post>();
  /** The dates of the posts that the lists have reached. */
  readonly dates = new Map<string, number>();
  readonly pagers = new Map<Section, Pager>();
  readonly gone = new Set<string>();
  /** The ids of the posts of each series that has been opened, in order. */
  readonly orders = new Map<string, readonly string[]>();
  series: Series[] = [];
  loading: Promise<void> | undefined;
  /** When the oldest of its lists was read. */
  readAt = Infinity;
  hasAll = false;

  constructor(readonly accountId: string | undefined) {}

  add(posts: readonly Dated[]): void {
    for (const post of posts) {
      this.keep(post);
      this.dates.set(post.id, post.released_at);
    }
  }

  keep(post: Post): void {
    const [before, now] = [this.seen.get(post.id), listingOf(post)];
    if (before?.seriesId !== now.seriesId) this.orders.delete(now.seriesId ?? '');
    this.seen.set(post.id, now);
    this.whole.set(post.id, post);
  }

  drop(id: string): void {
    for (const index of [this.seen, this.whole, this.dates]) index.delete(id);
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
      known.readAt = Math.min(known.readAt, this.clock.now());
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

  /** Every post, unless all were read within `freshMs`. Resolves with the reason if some may be missing. */
  async loadAll(reader: Reader, freshMs: number, report?: Caller['report']): Promise<string | undefined> {
    const known = this.#known;
    const load = async () => {
      const start = this.clock.now();
      const hasAll = known.hasAll || (known.pagers.size > 0 && !this.hasMore('drafts') && !this.hasMore('published'));
      if (hasAll && start >= known.readAt && start - known.readAt < freshMs) return undefined;
      const [head, before, read] = [await reader.head(reader.username()), [...known.seen.keys()], new Set<string>()];
      const take = (posts: readonly Dated[]) => {
        known.add(posts);
        for (const { id } of posts) read.add(id);
        const count = { done: read.size, total: Math.max(head.count ?? 0, read.size) };
        report?.(l10n.t('Read {0} of {1} posts', count.done, count.total), count);
      };
      const listed = head.hasExpired ? undefined : await readEveryPost(reader, { head, withDrafts: true, take });
      if (!listed || listed.hasExpired) throw new VelogError('expired');
      if (listed.incompleteBecause === undefined) {
        for (const id of before) if (!listed.ids.has(id)) known.drop(id);
        Object.assign(known, { hasAll: true, readAt: start });
      }
      this.#changed();
      return listed.incompleteBecause;
    };
    return explained(undefined, () => this.#paging(load));
  }

  /** Asks for its order once, and reads pages until all of its posts have turned up. */
  async loadSeries(id: string): Promise<void> {
    const known = this.#known;
    const order = known.orders.get(id) ?? postIdsOf(await readSeriesOrder(this.client, id));
    for (const section of ['published', 'drafts'] as const) {
      while (this.hasMore(section) && order.some((postId) => !known.seen.has(postId))) await this.loadMore(section);
    }
    known.orders.set(id, order);
  }

  seeSeries({ id, name }: Series, order: readonly string[]): void {
    const known = this.#known;
    known.series = known.series.map((series) => (series.id === id ? { id, name } : series));
    known.orders.set(id, order);
    for (const post of known.whole.values())
      if (post.series?.id === id) known.whole.set(post.id, { ...post, series: { id, name } });
    this.#changed();
  }

  get series(): readonly Series[] {
    return this.#known.series;
  }

  hasMore(section: Section): boolean {
    return !this.#known.hasAll && this.#known.pagers.get(section)?.hasMore === true;
  }

  /** Newest first. */
  posts(section?: Section): Listing[] {
    const { seen, dates } = this.#known;
    return [...dates]
      .sort((a, b) => b[1] - a[1])
      .flatMap(([id]) => seen.get(id) ?? [])
      .filter((post) => section === undefined || sectionOf(post) === section);
  }

  /** The same with their text. */
  wholePosts(): Post[] {
    return this.posts().flatMap(({ id }) => this.#known.whole.get(id) ?? []);
  }

  /** In its order, once `loadSeries` has found that. */
  inSeries(id: string): Listing[] {
    const { orders, seen } = this.#known;
    return (orders.get(id) ?? []).flatMap((postId) => seen.get(postId) ?? []).filter(({ seriesId }) => seriesId === id);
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
    known.keep(post);
    if (isFresh) known.dates.set(post.id, this.clock.now());
    if (series && !known.series.some(({ id }) => id === series.id)) known.series.push(series);
    this.#changed();
  }

  lose(id: string): void {
    this.#known.drop(id);
    this.#known.gone.add(id);
    this.#changed();
  }
}
