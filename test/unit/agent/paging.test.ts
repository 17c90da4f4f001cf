// @module-tag slow
import { describe, expect } from 'vitest';
import { sha256 } from '../../../src/blog';
import { VelogClient } from '../../../src/velog/client';
import { test, type Agent } from '../../support/with-agent';
import type { Writer } from '../../support/writer';

const scrambledId = (index: number) => `${sha256(String(index)).slice(0, 8)}-0000-4000-8000-000000000000`;

/** One group of posts with the same date for each size, newest first. */
function addTied({ velog }: Writer, sizes: readonly number[], fields: object = {}) {
  return sizes.flatMap((size, group) =>
    Array.from({ length: size }, () =>
      velog.addPost({
        ...{ username: 'mina', title: 'Post', tags: ['a'], ...fields },
        id: scrambledId(velog.posts.length),
        released_at: new Date(1e12 - group * 1000).toISOString(),
      }),
    ),
  );
}

const SIZES = [3, 1, 1, 17, 2, 5, 1, 30, 4, 1, 40];
const idsOf = (posts: readonly { id: string }[]) => posts.map(({ id }) => id);
const inOrder = (posts: readonly { id: string; released_at: string }[]) =>
  idsOf(posts.toSorted((a, b) => (a.released_at + a.id < b.released_at + b.id ? 1 : -1)));

async function pagesOf(agent: Agent, tool: string, args: object, between?: (cursor: string) => unknown) {
  const pages: { posts: { id: string }[]; incomplete_because?: string }[] = [];
  for (let cursor: string | undefined; ;) {
    const page = await agent.call(tool, { ...args, cursor });
    pages.push(page);
    cursor = page.next_cursor;
    if (cursor === undefined) return { pages, ids: idsOf(pages.flatMap(({ posts }) => posts)) };
    expect(cursor).toBe(page.posts.at(-1).id);
    await between?.(cursor);
  }
}

const LISTS = [
  ['list_posts', {}, {}],
  ['list_posts', { tag: 'A' }, {}],
  ['list_drafts', {}, { is_temp: true }],
  ['recent_posts', {}, {}],
] as const;

describe.for(LISTS)('with tied dates, %s %j', ([tool, args, fields]) => {
  test.for([1, 7, 50])('gives each post once at limit %i', async (limit, { agent, writer }) => {
    const posts = addTied(writer, SIZES, fields);
    const { ids, pages } = await pagesOf(agent, tool, { ...args, limit });
    expect(ids).toEqual(inOrder(posts));
    expect(pages.filter((page) => page.incomplete_because)).toEqual([]);
    if (limit < 50) expect(pages).toHaveLength(Math.ceil(posts.length / limit));
  });

  test('goes on from a page that was cut to fit, in a window that never saw it', async ({ agent, writer }) => {
    const posts = addTied(writer, SIZES, { ...fields, title: '가'.repeat(255), body: '나'.repeat(200) });
    const { ids, pages } = await pagesOf(agent, tool, { ...args, limit: 50 }, () => writer.restart());
    expect(pages[0].posts.length).toBeLessThan(15);
    expect(ids).toEqual(inOrder(posts));
  });
});

test.for(LISTS.slice(0, 3))(
  '%s %j goes on when the posts that it gave are deleted or published',
  async ([tool, args, fields], { agent, writer }) => {
    const posts = addTied(writer, SIZES, fields);
    const [expected, { velog }] = [inOrder(posts), writer];
    const { ids } = await pagesOf(agent, tool, { ...args, limit: 10 }, (cursor) => {
      const given = posts.filter(({ id }) => expected.indexOf(id) <= expected.indexOf(cursor));
      for (const post of given.filter((each) => velog.posts.includes(each))) {
        if (post.id === cursor) Object.assign(post, { is_temp: false, released_at: new Date(2e12).toISOString() });
        else velog.posts.splice(velog.posts.indexOf(post), 1);
      }
    });
    expect(ids).toEqual(expected);
  },
);

test('a page deep in a long list is one short request', async ({ agent, writer }) => {
  addTied(writer, Array(100).fill(2));
  const { pages } = await pagesOf(agent, 'list_posts', { limit: 9 });
  expect(writer.velog.requests.map(({ variables }) => variables.limit)).toEqual(pages.map(() => 14));
});

test('a tag lists only its own posts, though more share a date than its page holds', async ({ agent, writer }) => {
  const tagged = addTied(writer, [1, 25, 1]);
  // Those that Velog leaves out of its page come last in our order.
  for (const [index, post] of tagged.entries()) post.id = `${1e7 + index}${post.id.slice(8)}`;
  addTied(writer, [2, 9, 2], { tags: ['b'] });
  expect((await pagesOf(agent, 'list_posts', { tag: 'a', limit: 21 })).ids).toEqual(inOrder(tagged));
});

test('more posts with one date than Velog can list are reported, and older ones follow', async ({ agent, writer }) => {
  const oldest = addTied(writer, [20, 60, 30]).slice(80);
  const { ids, pages } = await pagesOf(agent, 'list_posts', { limit: 10 });
  expect(ids.length).toBeGreaterThanOrEqual(100);
  expect([new Set(ids).size, ids.slice(-30)]).toEqual([ids.length, inOrder(oldest)]);
  expect(pages.map((page) => (page.incomplete_because ? 'x' : '-')).join('')).toMatch(/^--x+-{2,3}$/);
});

describe("the view's cache", () => {
  test.for([
    ['published', [40, 3, 45, 1]],
    ['drafts', [30, 3, 90, 1]],
  ] as const)('lists all %s, though a whole page has one date', async ([section, sizes], { writer }) => {
    const posts = addTied(writer, sizes, { is_temp: section === 'drafts' });
    const cache = writer.blog.posts;
    await cache.load();
    for (let count = 0; cache.hasMore(section); count = cache.posts(section).length) {
      await cache.loadMore(section);
      if (cache.hasMore(section)) expect(cache.posts(section).length).toBeGreaterThan(count);
    }
    expect(idsOf(cache.posts(section)).sort()).toEqual(idsOf(posts).sort());
  });

  test('loads more drafts after the last ones shown were deleted', async ({ writer }) => {
    const posts = addTied(writer, Array(40).fill(1), { is_temp: true });
    const cache = writer.blog.posts;
    await cache.load();
    writer.velog.posts.splice(20, 5);
    await cache.loadMore('drafts');
    expect(idsOf(cache.posts('drafts'))).toEqual(idsOf(posts));
  });
});

test.for([false, true])('a save counts every recent post (drafts: %s)', async (is_temp, { writer }) => {
  const posts = addTied(writer, SIZES, { is_temp });
  const options = { fetch: writer.velog.fetch, log: () => undefined, sleep: () => Promise.resolve() };
  const client = new VelogClient(writer.session, options);
  const { recent } = await client.overview(client.account(), { series: false, since: () => 0 });
  expect(idsOf(recent).sort()).toEqual(idsOf(posts).sort());
});
