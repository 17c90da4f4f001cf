import * as l10n from '@vscode/l10n';
import * as z from 'zod';
import { Problem } from '../../blog/problem';
import { decodedSlug, postNamed } from '../../velog/addresses';
import { defineTool } from '../tool';
import { cursor, limit, offset, postName, username } from './arguments';
import { about, countsOf, cursorListOf, dateOf, fieldsOf, identityOf, listOf, pageOf } from './results';

const getPost = defineTool({
  name: 'get_post',
  title: () => l10n.t('Read a post'),
  effect: 'read',
  description:
    'Read one post or draft, by id or URL, or by url_slug. A long body comes in pages: follow next_offset to the end before you rewrite it. Pass its rev to an update.',
  input: { id: postName.optional(), username, url_slug: z.string().max(3000).optional(), offset },
  async run({ id, username, url_slug, offset }, { reader }) {
    const bySlug = (slug: string) => ({ username: reader.username(username), url_slug: decodedSlug(slug.trim()) });
    // With no slug, Velog would return an arbitrary post.
    const name = id ?? (url_slug?.trim() ? (postNamed(url_slug) ?? bySlug(url_slug)) : undefined);
    if (!name) throw new Problem('arguments', { what: 'Give "id" or "url_slug".' });
    const { post, ...view } = await reader.post(name);
    const { text, paging } = pageOf(post.body, offset);
    const dates = { date: dateOf(post.released_at), updated: dateOf(post.updated_at) };
    const author = post.user.username;
    return { ...about(view, author), ...fieldsOf(post), author, ...dates, ...countsOf(post), ...paging, body: text };
  },
});

const listPosts = defineTool({
  name: 'list_posts',
  title: () => l10n.t('List posts'),
  effect: 'read',
  description:
    "List a blog's published posts, newest first, without bodies. Your own private posts are included; drafts are not.",
  input: { username, tag: z.string().max(255).optional().describe('With a tag, a page is 20 at most.'), limit, cursor },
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

const searchPosts = defineTool({
  name: 'search_posts',
  title: () => l10n.t('Search posts'),
  effect: 'read',
  description:
    "Search published posts, never drafts. With username it searches that blog. Without, it searches all of Velog, and the first page also has the signed-in account's matches in your_posts.",
  input: { keyword: z.string().min(1).max(500), username: z.string().max(300).optional(), limit, offset },
  async run({ keyword, username, limit, offset }, { reader }) {
    const search = (author?: string) =>
      reader.search({ keyword: keyword.normalize('NFC'), username: author, limit, offset });
    const page = await search(username ? reader.username(username) : undefined);
    const own = !username && offset === 0 && page.viewer ? await search(page.viewer.username) : undefined;
    return {
      ...(own && { your_total: own.total, your_posts: own.posts.map(identityOf) }),
      ...listOf(page),
      total: page.total,
      next_offset: page.hasMore ? offset + limit : undefined,
    };
  },
});

const trendingPosts = defineTool({
  name: 'trending_posts',
  title: () => l10n.t('List trending posts'),
  effect: 'read',
  description: 'List what is trending on Velog. For a year, a page is 20 at most.',
  input: { timeframe: z.enum(['day', 'week', 'month', 'year']).default('week'), limit, offset },
  async run(args, { reader }) {
    const page = await reader.trending(args);
    return { ...listOf(page), next_offset: page.hasMore ? args.offset + page.posts.length : undefined };
  },
});

const recentPosts = defineTool({
  name: 'recent_posts',
  title: () => l10n.t('List recent posts'),
  effect: 'read',
  description: 'List the newest posts on all of Velog.',
  input: { limit, cursor },
  run: async (paging, { reader }) => cursorListOf(await reader.recent(paging)),
});

export const readingTools = [getPost, listPosts, listDrafts, searchPosts, trendingPosts, recentPosts];
