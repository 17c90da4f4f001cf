import type { Overview, VelogClient } from '../../velog/client';
import { nextPage, PAGE_SIZE, type Listed, type Post } from '../../velog/operations';
import { Pager, type Paging } from '../../velog/pager';
import type { Clock } from '../model/host';
import { MAX_PAGES } from './walk';

/** Long enough for a folder of new files to share one reading. */
const FRESH_MS = 600_000;

/** The titles and slugs of all of an account's posts. The newest come with each save, and the rest are kept. */
export class PostLists {
  #kept: { accountId: string; time: number; posts: Map<string, Listed> } | undefined;

  constructor(
    private readonly client: VelogClient,
    private readonly clock: Pick<Clock, 'now'>,
  ) {}

  async all(overview: Overview, signal: AbortSignal, freshMs = FRESH_MS): Promise<Listed[]> {
    const [accountId, time] = [overview.account.id, this.clock.now()];
    if (this.#kept?.accountId !== accountId || time - this.#kept.time > freshMs)
      this.#kept = { accountId, time, posts: await this.#read(overview, signal) };
    for (const post of overview.recent) this.#kept.posts.set(post.id, post);
    return [...this.#kept.posts.values()];
  }

  /** Only a race or an old server gives two posts one slug, so any earlier reading will do. */
  async hasSlugTwin(post: Post, overview: Overview, signal: AbortSignal): Promise<boolean> {
    const all = await this.all(overview, signal, Infinity);
    for (const { id } of all.filter(({ url_slug }) => url_slug === post.url_slug)) {
      if (id !== post.id && (await this.client.post(overview.account, id, signal))?.url_slug === post.url_slug)
        return true;
    }
    return false;
  }

  async #read({ account, recent }: Overview, signal: AbortSignal): Promise<Map<string, Listed>> {
    const all = new Map<string, Listed>();
    for (const drafts of [false, true]) {
      const first = recent.filter(({ is_temp }) => Boolean(is_temp) === drafts);
      const read = async ({ cursor }: Paging) => {
        const posts = cursor
          ? (await this.client.read(account, nextPage, { drafts, cursor }, signal)).data.posts
          : first;
        return { posts, hasMore: posts.length >= PAGE_SIZE };
      };
      const pager = new Pager(PAGE_SIZE);
      for (let pages = 0; pager.hasMore && pages < MAX_PAGES; pages++) {
        for (const post of (await pager.next(read)).posts) all.set(post.id, post);
      }
    }
    return all;
  }
}
