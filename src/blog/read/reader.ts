import * as l10n from '@vscode/l10n';
import type { PostName } from '../../velog/addresses';
import type { VelogClient } from '../../velog/client';
import type { WithViewer } from '../../velog/connection';
import { VelogError } from '../../velog/error';
import type { Operation, Viewer } from '../../velog/operations';
import * as reading from '../../velog/reading';
import type { Summary } from '../../velog/reading';
import { explain, Problem } from '../problem';

/** Whose view of Velog a result is. */
export interface View {
  viewer: Viewer | undefined;
  /** The sign-in is dead, so private posts are silently missing. */
  hasExpired: boolean;
}

export interface Page extends View {
  posts: Summary[];
  hasMore: boolean;
}

export type Head = Awaited<ReturnType<Reader['head']>>;

interface Paging {
  limit: number;
  cursor?: string;
}

/** Velog ignores the limit when it lists by tag, and lists nothing for a longer page of the year's trends. */
const TAG_PAGE = 20;
const YEAR_PAGE = 20;

/** Reads Velog for one job, and keeps its quirks from passing for facts. It works without a sign-in. */
export class Reader {
  constructor(
    private readonly client: VelogClient,
    readonly signal: AbortSignal,
  ) {}

  /** `@mina` and `mina` are one name. With none, it is the account's. */
  username(given?: string): string {
    const name = given?.trim().replace(/^(?:https?:\/\/)?velog\.io\/@([^/?#]+).*|^@/, '$1');
    if (name) return name;
    try {
      return this.client.account().username;
    } catch (error) {
      throw explain(error);
    }
  }

  async post(name: PostName) {
    const { data, ...view } = await this.#browse(reading.showPost, { name });
    if (data.post) return { ...view, post: data.post };
    if (view.hasExpired) throw explain(new VelogError('expired'));
    throw new Problem('post.missing', {
      what: l10n.t("There is no such post, or it is someone else's draft or private post."),
      next: view.viewer ? undefined : l10n.t('Your own are shown only after "Velog: Sign In".'),
    });
  }

  async postId(name: PostName): Promise<string> {
    return 'id' in name ? name.id : (await this.post(name)).post.id;
  }

  async posts(
    username: string,
    { limit, cursor, tag, withSeries }: Paging & { tag?: string; withSeries?: boolean },
  ): Promise<Page> {
    const variables = { username, tag, withSeries, limit, cursor, paged: cursor !== undefined };
    const { data, ...view } = await this.#browse(reading.listPosts, variables).catch(async (error: unknown) => {
      // A tag that nobody has used is an error to Velog.
      if (!(error instanceof Problem && error.status === 409)) throw error;
      const { user, ...view } = await this.user(username);
      return { ...view, data: { owner: user, cursor: null, posts: [] } };
    });
    if (!data.owner) throw unknownUser(username);
    if (cursor !== undefined && !data.cursor) throw unknownCursor();
    const hasMore = data.posts.length >= Math.min(limit + (tag ? 1 : 0), tag ? TAG_PAGE : Infinity);
    return { ...view, posts: data.posts.slice(0, limit), hasMore };
  }

  async drafts({ limit, cursor }: Paging): Promise<Page> {
    const variables = { drafts: true, limit: limit + 1, cursor, paged: false };
    try {
      const { data, viewer } = await this.client.read(this.client.account(), reading.listPosts, variables, this.signal);
      return { viewer, hasExpired: false, posts: data.posts.slice(0, limit), hasMore: data.posts.length > limit };
    } catch (error) {
      throw error instanceof VelogError && error.status === 400 ? unknownCursor() : explain(error);
    }
  }

  /** With their text. Only the account's own drafts can be read. */
  async wholePosts(username: string, { drafts, ...paging }: Paging & { drafts: boolean }) {
    const variables = { username, drafts, ...paging };
    const readDrafts = async () => ({
      ...(await this.client.read(this.client.account(), reading.wholePosts, variables, this.signal)),
      hasExpired: false,
    });
    const { data, hasExpired } = await (drafts ? readDrafts() : this.#browse(reading.wholePosts, variables)).catch(
      (error: unknown) => {
        throw error instanceof VelogError && error.status === 400 ? unknownCursor() : explain(error);
      },
    );
    // A dead sign-in of another account hides nothing of this blog.
    const isOwn = this.client.signedIn?.username === username;
    return { posts: data.posts, hasMore: data.posts.length >= paging.limit, hasExpired: hasExpired && isOwn };
  }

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
    const { count: total, posts } = data.found;
    if (total === 0 && input.username !== undefined && input.username !== view.viewer?.username) {
      await this.user(input.username);
    }
    return { ...view, posts, total, hasMore: input.offset + input.limit < total };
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
    const { data, ...view } = await this.#browse(reading.userTags, { username }).catch((error: unknown) => {
      throw error instanceof Problem && error.status === 404 ? unknownUser(username) : error;
    });
    return { ...view, ...data.userTags };
  }

  /** Whose a blog is, and what shows whether it has changed: its count and its newest post. */
  async head(username: string) {
    const { data, ...view } = await this.#browse(reading.blogHead, { username }).catch((error: unknown) => {
      throw error instanceof Problem && error.status === 404 ? unknownUser(username) : error;
    });
    if (!data.owner) throw unknownUser(username);
    return { ...view, owner: data.owner, count: data.userTags.posts_count, newest: data.newest[0]?.id };
  }

  #browse<Data extends WithViewer>(operation: Operation<Data>, variables: object) {
    return this.client.browse(operation, variables, this.signal).catch((error: unknown) => {
      throw explain(error);
    });
  }
}

const unknownUser = (username: string) =>
  new Problem('user.missing', { what: l10n.t('Velog has no user @{0}.', username) });

const unknownCursor = () =>
  new Problem('cursor.unknown', {
    what: l10n.t('The post that this cursor names is gone.'),
    next: l10n.t('Start again from the first page.'),
  });
