import * as l10n from '@vscode/l10n';
import type { PostName } from '../../velog/addresses';
import type { VelogClient } from '../../velog/client';
import type { WithViewer } from '../../velog/connection';
import { VelogError } from '../../velog/error';
import type { Operation, Viewer } from '../../velog/operations';
import { LONGEST_PAGE, type Paging } from '../../velog/pager';
import * as reading from '../../velog/reading';
import type { Summary } from '../../velog/reading';
import { tagKey } from '../../velog/rules';
import { hostNames } from '../model/host-names';
import { explain, explained, Problem } from '../model/problem';
import type { Snapshots } from '../store/snapshots';
import { Bookmarks, cursorPage, type Bookmark } from './cursor-page';
import { accountOf } from './sign-in';

/** Whose view of Velog a result is. */
export interface View {
  viewer: Viewer | undefined;
  /** The sign-in is dead, so private posts are silently missing. */
  hasExpired: boolean;
}

export interface Page extends View {
  posts: Summary[];
  hasMore: boolean;
  /** More posts share a date on this page than Velog can list. */
  mayHaveSkipped?: boolean;
}

export type Head = Awaited<ReturnType<Reader['head']>>;

/** Velog lists nothing for a longer page of the year's trends. */
const YEAR_PAGE = 20;

/** A reader lasts for one job, and the next page is another. */
const bookmarksOf = new WeakMap<VelogClient, Bookmarks>();

/** Reads Velog for one job, and keeps its quirks from passing for facts. It works without a sign-in. */
export class Reader {
  constructor(
    private readonly client: VelogClient,
    readonly signal: AbortSignal,
    private readonly snapshots: Snapshots,
  ) {}

  /** For every published post of a blog. Only the account's own is noted, and a full disk must not fail a read. */
  async noteViews(username: string, posts: readonly Pick<Summary, 'id' | 'views'>[]): Promise<void> {
    const account = this.client.signedIn;
    if (account?.username === username) await this.snapshots.note(account.id, posts).catch(() => undefined);
  }

  /** `@mina` and `mina` are one name. With none, it is the account's. */
  username(given?: string): string {
    const name = given?.trim().replace(/^(?:https?:\/\/)?velog\.io\/@([^/?#]+).*|^@/, '$1');
    return name || accountOf(this.client).username;
  }

  async post(name: PostName) {
    const { data, ...view } = await this.#browse(reading.showPost, { name });
    if (data.post) return { ...view, post: data.post };
    if (view.hasExpired) throw explain(new VelogError('expired'));
    throw new Problem('post.missing', {
      what: l10n.t("There is no such post, or it is someone else's draft or private post."),
      next: view.viewer ? undefined : l10n.t('Your own are shown only after {0}.', hostNames.signIn()),
    });
  }

  async postId(name: PostName): Promise<string> {
    return 'id' in name ? name.id : (await this.post(name)).post.id;
  }

  /** The published posts that follow the cursor's. */
  posts(username: string, { tag, ...paging }: Paging & { tag?: string }): Promise<Page> {
    return this.#pageAfter('published', paging, async (after) => {
      const all = { read: (asked: Paging) => this.summaries(username, asked), longest: LONGEST_PAGE.published };
      if (tag === undefined) return cursorPage(all, after, paging.limit);
      const read = (asked: Paging) => this.summaries(username, { ...asked, tag });
      const found = await cursorPage({ read, longest: LONGEST_PAGE.tagged }, after, paging.limit);
      if (!found.page.mayHaveSkipped) return found;
      // Without the tag, a page holds more posts of one date.
      const isWanted = ({ tags }: Summary) => tags.some((name) => tagKey(name) === tagKey(tag));
      return cursorPage({ ...all, isWanted }, after, paging.limit);
    });
  }

  drafts(paging: Paging): Promise<Page> {
    const read = async (asked: Paging) => {
      const variables = { drafts: true, ...asked };
      const { data, viewer } = await this.client.read(this.client.account(), reading.listPosts, variables, this.signal);
      return { viewer, hasExpired: false, posts: data.posts, hasMore: data.posts.length >= asked.limit };
    };
    return this.#pageAfter('drafts', paging, (after) =>
      cursorPage({ read, longest: LONGEST_PAGE.drafts }, after, paging.limit),
    );
  }

  /** One of Velog's own pages of published posts, for a `Pager`. */
  async summaries(username: string, asked: Paging & { tag?: string; withSeries?: boolean }): Promise<Page> {
    const variables = { username, ...asked };
    const { data, ...view } = await this.#browse(reading.listPosts, variables).catch(async (error: unknown) => {
      // A tag that nobody has used is an error to Velog.
      if (!(error instanceof Problem && error.status === 409)) throw error;
      const { user, ...view } = await this.user(username);
      return { ...view, data: { owner: user, posts: [] } };
    });
    if (!data.owner) throw unknownUser(username);
    const limit = asked.tag ? LONGEST_PAGE.tagged : asked.limit;
    return { ...view, posts: data.posts, hasMore: data.posts.length >= limit };
  }

  /** The same with their text. Only the account's own drafts can be read. */
  async wholePosts(username: string, { drafts, ...paging }: Paging & { drafts: boolean }) {
    const variables = { username, drafts, ...paging };
    const readDrafts = async () => ({
      ...(await this.client.read(this.client.account(), reading.wholePosts, variables, this.signal)),
      hasExpired: false,
    });
    const { data, hasExpired } = await (drafts
      ? explained(undefined, readDrafts)
      : this.#browse(reading.wholePosts, variables));
    // A dead sign-in of another account hides nothing of this blog.
    const isOwn = this.client.signedIn?.username === username;
    return { posts: data.posts, hasMore: data.posts.length >= paging.limit, hasExpired: hasExpired && isOwn };
  }

  /** Here Velog itself orders the posts of one date by id, so its cursor skips none. */
  async recent({ limit, cursor }: Paging): Promise<Page> {
    const variables = { limit: limit + 1, cursor };
    const { data, ...view } = await this.#browse(reading.recentPosts, variables).catch((error: unknown) => {
      throw cursor !== undefined && error instanceof Problem && error.status === 400 ? unknownCursor() : error;
    });
    return { ...view, posts: data.posts.slice(0, limit), hasMore: data.posts.length > limit };
  }

  async trending(asked: { timeframe: string; limit: number; offset: number }): Promise<Page> {
    const limit = asked.timeframe === 'year' ? Math.min(asked.limit, YEAR_PAGE) : asked.limit;
    const { data, ...view } = await this.#browse(reading.trendingPosts, { input: { ...asked, limit } });
    return { ...view, posts: data.posts, hasMore: data.posts.length >= limit };
  }

  /** A page can be short before the end, so only the total tells whether there is more. */
  async search(input: { keyword: string; username?: string; limit: number; offset: number }) {
    const { data, ...view } = await this.#browse(reading.searchPosts, { input });
    const { count: total, posts: hits } = data.found;
    if (total === 0 && input.username !== undefined && input.username !== view.viewer?.username) {
      await this.user(input.username);
    }
    // Velog's index keeps a post as it was before it became a draft.
    const now = hits.length > 0 ? await this.asTheyAreNow(hits) : { ...view, posts: hits };
    return { ...now, total, hasMore: input.offset + input.limit < total };
  }

  async user(username: string) {
    const { data, ...view } = await this.#browse(reading.showUser, { username });
    if (!data.user) throw unknownUser(username);
    return { ...view, user: data.user };
  }

  async series(username: string) {
    const { data, ...view } = await this.#browse(reading.listSeries, { username });
    if (!data.owner) throw unknownUser(username);
    return { ...view, series: data.series };
  }

  async tags(username: string) {
    const { data, ...view } = await this.#browseBlog(reading.userTags, username);
    return { ...view, ...data.userTags };
  }

  /** Whose a blog is, and what shows whether it has changed: its count and its newest post. */
  async head(username: string) {
    const { data, ...view } = await this.#browseBlog(reading.blogHead, username);
    if (!data.owner) throw unknownUser(username);
    return { ...view, owner: data.owner, count: data.userTags.posts_count ?? undefined, newest: data.newest[0]?.id };
  }

  /** Adds to each post what it is now. One that cannot be opened is left out. */
  async asTheyAreNow<Known extends { id: string }>(known: readonly Known[]) {
    const ids = Object.fromEntries(known.map(({ id }, index) => [`post${index}`, id]));
    const { data, ...view } = await this.#browse(reading.postStates(known.length), ids);
    const posts = known.flatMap((post, index) => {
      const state = data[`post${index}`];
      return state ? { ...post, ...state } : [];
    });
    return { ...view, posts };
  }

  #pageAfter(
    list: 'published' | 'drafts',
    { cursor }: Paging,
    read: (after: Bookmark | undefined) => Promise<{ page: Page; bookmarks: Bookmark[] }>,
  ): Promise<Page> {
    const known = bookmarksOf.get(this.client) ?? new Bookmarks();
    bookmarksOf.set(this.client, known);
    const find = async (id: string) => {
      const { post } = await this.post({ id }).catch((error: unknown) => {
        throw error instanceof Problem && error.code === 'post.missing' ? unknownCursor() : error;
      });
      return { id: post.id, released_at: post.released_at };
    };
    return explained(undefined, async () => {
      const after = cursor === undefined ? undefined : (known.get(list, cursor) ?? (await find(cursor)));
      const { page, bookmarks } = await read(after);
      known.keep(list, bookmarks);
      return page;
    });
  }

  #browseBlog<Data extends WithViewer>(operation: Operation<Data>, username: string) {
    return this.#browse(operation, { username }).catch((error: unknown) => {
      throw error instanceof Problem && error.status === 404 ? unknownUser(username) : error;
    });
  }

  #browse<Data extends WithViewer>(operation: Operation<Data>, variables: object) {
    return explained(undefined, () => this.client.browse(operation, variables, this.signal));
  }
}

const unknownUser = (username: string) =>
  new Problem('user.missing', { what: l10n.t('Velog has no user @{0}.', username) });

const unknownCursor = () =>
  new Problem('cursor.unknown', {
    what: l10n.t('The post that this cursor names is gone.'),
    next: l10n.t('Start again from the first page.'),
  });
