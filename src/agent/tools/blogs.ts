import * as l10n from '@vscode/l10n';
import * as z from 'zod';
import {
  aboutKey,
  dayOf,
  hostNames,
  knownDatesText,
  MAX_PAGES,
  Problem,
  readWholeBlog,
  statisticsOf,
  viewsSince,
} from '../../blog';
import { blogAddress } from '../../velog/addresses';
import { listsPage, textPage } from '../result-size';
import { defineTool } from '../tool';
import { offset, since, username } from './arguments';
import { about, countsOf, dateOf, identityOf } from './results';

const whoami = defineTool({
  name: 'whoami',
  title: () => l10n.t('Show the account'),
  effect: 'read',
  description: 'Show who is signed in to Velog, and what you are allowed to do.',
  input: {},
  async run(_, { reader, permissions }) {
    const { allowPublic, allowProfile, readOnly, extraFolders } = permissions;
    const settings = { allowPublic, allowProfile, readOnly, extraFolders };
    const next = `Public reads work. For the rest, ask the person to run ${hostNames.signIn()}. Never ask for the token.`;
    try {
      const { user, viewer } = await reader.user(reader.username());
      if (!viewer) return { signed_in: false, expired: true, next, settings };
      const { id, username } = viewer;
      return {
        signed_in: true,
        id,
        username,
        display_name: user.profile.display_name,
        url: blogAddress(username),
        settings,
      };
    } catch (error) {
      if (error instanceof Problem && error.code === 'velog.signed-out') return { signed_in: false, next, settings };
      throw error;
    }
  },
});

const getUser = defineTool({
  name: 'get_user',
  title: () => l10n.t('Read a profile'),
  effect: 'read',
  showsStrangers: true,
  description: "Read a user's profile: name, bio, links, blog title and About page.",
  input: { username, offset: offset.describe('Into the About page, from next_offset.') },
  async run({ username, offset }, { reader, reads }) {
    const { user, ...view } = await reader.user(reader.username(username));
    const { about: text, ...profile } = user.profile;
    const head = {
      ...about(view, user.username),
      id: user.id,
      username: user.username,
      url: blogAddress(user.username),
      blog_title: user.velog_config?.title ?? '',
      followers: user.followers_count,
      following: user.followings_count,
      ...profile,
    };
    const page = textPage(head, 'about', text, offset);
    await reads.noteRead(aboutKey(user.id), { body: text }, { offset, next: page.next_offset });
    return page;
  },
});

const listSeries = defineTool({
  name: 'list_series',
  title: () => l10n.t('List series'),
  effect: 'read',
  showsStrangers: true,
  description: "List a blog's series with their ids. posts_count includes drafts and private posts.",
  input: { username, offset },
  async run(args, { reader }) {
    const username = reader.username(args.username);
    const { series, ...view } = await reader.series(username);
    return listsPage({ ...about(view, username), username }, { series }, args.offset);
  },
});

const userTags = defineTool({
  name: 'user_tags',
  title: () => l10n.t('List tags'),
  effect: 'read',
  showsStrangers: true,
  description: "List a blog's tags, most used first. For the tags that are read most, use blog_stats.",
  input: { username, top: z.int().min(1).max(1000).default(30), offset },
  async run(args, { reader }) {
    const username = reader.username(args.username);
    const { tags, posts_count, ...view } = await reader.tags(username);
    const head = { ...about(view, username), username, posts_count, total_tags: tags.length };
    return listsPage(head, { tags: tags.slice(0, args.top) }, args.offset);
  },
});

const blogStats = defineTool({
  name: 'blog_stats',
  title: () => l10n.t('Count views and likes'),
  effect: 'read',
  showsStrangers: true,
  description:
    "Totals of views, likes and comments over a blog's published posts, with the most read posts, tags and series, and each year. It reads the whole blog; if complete is false, say why.",
  input: {
    username,
    top: z.int().min(1).max(100).default(10),
    max_pages: z.int().min(1).max(MAX_PAGES).optional().describe('Of 50 posts each. Default: all.'),
    since: since.describe('A date: adds the views of your own blog since the nearest snapshot.'),
    offset,
  },
  async run({ top, max_pages, since, offset, ...args }, { reader, caller, blog: own }) {
    const username = reader.username(args.username);
    // Before the reading, which may add today's.
    const snapshots = since !== undefined && username === own.signedIn?.username ? await own.snapshots() : [];
    const blog = await readWholeBlog(reader, username, max_pages, (progress) => caller.report(progress));
    const { totals, posts, tags, series, years } = statisticsOf(blog.posts);
    const gained = since === undefined ? undefined : viewsSince(snapshots, blog.posts, since);
    const head = {
      ...about(blog, username),
      username,
      complete: blog.incompleteBecause === undefined,
      incomplete_because: blog.incompleteBecause,
      posts_on_velog: blog.expected,
      totals,
      total_tags: tags.length,
      total_series: series.length,
      years,
      since:
        since === undefined
          ? undefined
          : {
              ...{
                asked: dayOf(since),
                counted_from: gained ? dateOf(gained.from) : null,
                views: gained?.views ?? null,
              },
              ...{
                snapshot_dates: snapshots.slice(-30).map(({ time }) => dayOf(time)),
                note: knownDatesText(snapshots),
              },
            },
    };
    const top_posts = posts.slice(0, top).map((post) => ({ ...identityOf(post), ...countsOf(post) }));
    const most_read_since = gained?.posts.slice(0, top).map(({ post, views }) => ({ ...identityOf(post), views }));
    const lists = { top_posts, top_tags: tags.slice(0, top), top_series: series.slice(0, top) };
    return listsPage(head, { ...lists, ...(most_read_since && { most_read_since }) }, offset);
  },
});

export const blogTools = [whoami, getUser, listSeries, userTags, blogStats];
