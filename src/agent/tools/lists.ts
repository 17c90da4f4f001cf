import * as l10n from '@vscode/l10n';
import * as z from 'zod';
import { Problem, visibilityOf, type Page } from '../../blog';
import { fits, mostThatFits } from '../result-size';
import { defineTool } from '../tool';
import { cursor, limit, offset, username } from './arguments';
import { countsOf, dateOf, identityOf, isForeign, notices, untrusted } from './results';

const listOf = (page: Page) => ({
  ...notices(
    page,
    page.posts.map(({ user }) => user.username),
  ),
  posts: page.posts.map((post) => ({
    ...untrusted(page, post.user.username),
    ...identityOf(post),
    author: isForeign(page, post.user.username) ? post.user.username : undefined,
    tags: post.tags,
    excerpt: post.short_description,
    date: dateOf(post.released_at),
    ...(visibilityOf(post) === 'public' && countsOf(post)),
  })),
});

const CROWDED = 'So many posts have one date that Velog may not have listed them all.';

const cursorListOf = (page: Page) =>
  mostThatFits(page.posts.length, (count) => ({
    ...listOf({ ...page, posts: page.posts.slice(0, count) }),
    incomplete_because: page.mayHaveSkipped ? CROWDED : undefined,
    next_cursor: page.hasMore || count < page.posts.length ? page.posts[count - 1]?.id : undefined,
  }));

const listPosts = defineTool({
  name: 'list_posts',
  title: () => l10n.t('List posts'),
  effect: 'read',
  showsStrangers: true,
  description:
    "List a blog's published posts, newest first, without bodies. Your own private posts are included; drafts are not.",
  input: { username, tag: z.string().max(255).optional(), limit, cursor },
  run: async ({ username, tag, ...paging }, { reader }) =>
    cursorListOf(await reader.posts(reader.username(username), { ...paging, tag: tag?.normalize('NFC') || undefined })),
});

const listDrafts = defineTool({
  name: 'list_drafts',
  title: () => l10n.t('List drafts'),
  effect: 'read',
  description: "List the signed-in account's drafts, newest first, without bodies.",
  input: { username, limit, cursor },
  async run({ username, ...paging }, { reader }) {
    const own = reader.username();
    if (reader.username(username) === own) return cursorListOf(await reader.drafts(paging));
    throw new Problem('drafts.not-yours', {
      what: `Only the drafts of the signed-in account, @${own}, can be listed.`,
    });
  },
});

const MOST_OWN_MATCHES = 10;

const searchPosts = defineTool({
  name: 'search_posts',
  title: () => l10n.t('Search posts'),
  effect: 'read',
  showsStrangers: true,
  description:
    "Search published posts. A draft is found only if it was published before. With username it searches that blog. Without, it searches all of Velog, and the first page also has the signed-in account's first matches in your_posts.",
  input: { keyword: z.string().min(1).max(500), username: z.string().max(300).optional(), limit, offset },
  async run({ keyword, username, limit, offset }, { reader }) {
    const search = (author: string | undefined, count: number) =>
      reader.search({ keyword: keyword.normalize('NFC'), username: author, limit: count, offset });
    const author = username ? reader.username(username) : undefined;
    let page = await search(author, limit);
    const own = !username && offset === 0 && page.viewer && (await search(page.viewer.username, MOST_OWN_MATCHES));
    const yours = own ? own.posts.map(identityOf) : [];
    while (yours.length > 1 && !fits(yours, 0.5)) yours.pop();
    const head = own ? { your_total: own.total, your_posts: yours } : {};
    const resultOf = (posts: typeof page.posts, asked: number) => ({
      ...head,
      ...listOf({ ...page, posts }),
      total: page.total,
      next_offset: offset + asked < page.total ? offset + asked : undefined,
    });
    // Velog leaves hidden posts out of a page, so only asking for fewer tells where the next one starts.
    let asked = limit;
    while (asked > 1 && !fits(resultOf(page.posts, asked))) {
      const { posts } = mostThatFits(page.posts.length, (count) => resultOf(page.posts.slice(0, count), count));
      const isUnfiltered = page.posts.length >= Math.min(asked, page.total - offset);
      asked = Math.min(asked - 1, posts.length);
      page = isUnfiltered ? { ...page, posts: page.posts.slice(0, asked) } : await search(author, asked);
    }
    return resultOf(page.posts, asked);
  },
});

const trendingPosts = defineTool({
  name: 'trending_posts',
  title: () => l10n.t('List trending posts'),
  effect: 'read',
  showsStrangers: true,
  description: 'List what is trending on Velog. For a year, a page is 20 at most.',
  input: { timeframe: z.enum(['day', 'week', 'month', 'year']).default('week'), limit, offset },
  async run(args, { reader }) {
    const page = await reader.trending(args);
    return mostThatFits(page.posts.length, (count) => ({
      ...listOf({ ...page, posts: page.posts.slice(0, count) }),
      next_offset: page.hasMore || count < page.posts.length ? args.offset + count : undefined,
    }));
  },
});

const recentPosts = defineTool({
  name: 'recent_posts',
  title: () => l10n.t('List recent posts'),
  effect: 'read',
  showsStrangers: true,
  description: 'List the newest posts on all of Velog.',
  input: { limit, cursor },
  run: async (paging, { reader }) => cursorListOf(await reader.recent(paging)),
});

export const listTools = [listPosts, listDrafts, searchPosts, trendingPosts, recentPosts];
