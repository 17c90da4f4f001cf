import { randomUUID } from 'node:crypto';
import { describe, expect } from 'vitest';
import { test, type Agent } from '../../support/with-agent';
import type { Writer } from '../../support/writer';

function addMany({ velog }: Writer, count: number, fields: (index: number) => object = () => ({})) {
  return Array.from({ length: count }, (_, index) =>
    velog.addPost({ username: 'mina', title: `Post ${index}`, minutes_ago: 60 + index, ...fields(index) }),
  );
}

async function allPages(agent: Agent, tool: string, args: object) {
  const ids: string[] = [];
  for (let next: object | undefined = {}; next;) {
    const { posts, next_cursor: cursor, next_offset: offset } = await agent.call(tool, { ...args, ...next });
    ids.push(...posts.map(({ id }) => id));
    next = (cursor ?? offset) && { cursor, offset };
  }
  return ids;
}

describe('a post', () => {
  test('is named by id, URL or slug', async ({ agent, writer }) => {
    const { id } = writer.velog.addPost({ username: 'mina', title: '첫 글' });
    const url = 'https://velog.io/@mina/첫-글';
    const names = [
      id.toUpperCase(),
      url,
      `${encodeURI(url)}/?a=1#b`,
      url.normalize('NFD'),
      `https://velog.io/write?id=${id}`,
    ];
    const bySlug = [{ url_slug: '첫-글' }, { username: '@mina', url_slug: encodeURI('첫-글') }, { url_slug: url }];
    for (const args of [...names.map((name) => ({ id: name })), ...bySlug]) {
      expect(await agent.call('get_post', args)).toMatchObject({ id, url, visibility: 'public' });
    }
  });

  test.for([{}, { username: 'mina' }, { url_slug: ' ' }, { id: '7' }, { id: 'https://velog.io.evil.example/@mina/A' }])(
    'is not guessed from %j',
    async (args, { agent, writer }) => {
      await agent.refused('arguments', 'get_post', args);
      expect(writer.velog.requests).toEqual([]);
    },
  );

  test('comes in pages that join up, with a sample token left as it is', async ({ agent, writer }) => {
    const body = `a${'😀'.repeat(25_000)} eyJhbGciOi.eyJzdWIi.c2ln`;
    const { id } = writer.velog.addPost({ username: 'mina', title: 'Long', body });
    const pages: string[] = [];
    for (let offset = 0 as number | undefined; offset !== undefined;) {
      const page = await agent.call('get_post', { id, offset });
      pages.push(page.body);
      offset = page.next_offset;
    }
    expect(pages.map((page) => /\p{Cs}/u.test(page))).toEqual(Array(7).fill(false));
    expect(pages.join('')).toBe(body);
  });

  test('never shows the real token or the bearer', async ({ agent, writer }) => {
    const body = `${writer.session.tokens!.refresh} ${agent.server.bearer}`;
    const { id } = writer.velog.addPost({ username: 'mina', title: 'Leak', body });
    expect((await agent.call('get_post', { id })).body).toBe('*** ***');
  });

  test('is not called missing when the token is dead', async ({ agent, writer }) => {
    const { id } = writer.velog.addPost({ username: 'mina', title: 'Draft', is_temp: true });
    writer.velog.revokeTokens('mina');
    expect(await agent.refused('velog.expired', 'get_post', { id })).toContain('Sign In');
    expect((await agent.call('list_posts')).warning).toContain('expired');
    expect(await agent.call('blog_stats')).toMatchObject({ complete: false });
    expect(await agent.call('whoami')).toMatchObject({ signed_in: false, expired: true });
  });
});

describe('a list', () => {
  test.for([
    ['list_posts', { limit: 50 }, {}],
    ['list_posts', { limit: 7, tag: 'a' }, {}],
    ['list_posts', { limit: 50, tag: 'a' }, {}],
    ['list_drafts', { limit: 50 }, { is_temp: true }],
    ['recent_posts', {}, {}],
    ['search_posts', { keyword: 'Post', username: 'mina' }, {}],
    ['trending_posts', { timeframe: 'year', limit: 50 }, { score: 5, likes: 5 }],
  ] as const)('pages to its end: %s %j', async ([tool, args, fields], { agent, writer }) => {
    const posts = addMany(writer, 55, () => ({ tags: ['a'], ...fields }));
    expect((await allPages(agent, tool, args)).sort()).toEqual(posts.map(({ id }) => id).sort());
  });

  test("does not pass Velog's quirks off as answers", async ({ agent, writer }) => {
    addMany(writer, 1, () => ({ tags: ['a'] }));
    for (const tool of ['list_posts', 'get_user', 'list_series', 'user_tags', 'blog_stats']) {
      await agent.refused('user.missing', tool, { username: 'nobody' });
    }
    await agent.refused('user.missing', 'list_posts', { username: 'nobody', tag: 'a' });
    for (const tool of ['list_posts', 'list_drafts', 'recent_posts']) {
      await agent.refused('cursor.unknown', tool, { cursor: randomUUID() });
    }
    await agent.refused('user.missing', 'search_posts', { username: 'nobody', keyword: 'a' });
    await agent.refused('drafts.not-yours', 'list_drafts', { username: 'joon' });
    expect((await agent.call('list_posts', { tag: 'unused' })).posts).toEqual([]);
  });

  test("shows each search hit as it is now, and not as Velog's index has it", async ({ agent, writer }) => {
    writer.velog.addUser({ username: 'joon' });
    const posts = addMany(writer, 4, (index) => ({ username: index === 3 ? 'joon' : 'mina' }));
    const [unpublished, hidden, open, withdrawn] = posts;
    await agent.call('unpublish_post', { id: unpublished.id }, 'Unpublish');
    hidden.is_private = withdrawn.is_temp = true;
    const expected = [
      { id: unpublished.id, visibility: 'draft', url: `https://velog.io/write?id=${unpublished.id}` },
      { id: hidden.id, visibility: 'private', url: 'https://velog.io/@mina/Post-1' },
      { id: open.id, visibility: 'public', url: 'https://velog.io/@mina/Post-2' },
    ];
    const found = await agent.call('search_posts', { keyword: 'Post' });
    expect(found).toMatchObject({ posts: expected, your_posts: expected });
  });

  test("marks other authors' text as untrusted, and only theirs", async ({ agent, writer }) => {
    writer.velog.addUser({ username: 'joon' });
    addMany(writer, 2, (index) => ({ username: ['mina', 'joon'][index] }));
    const found = await agent.call('search_posts', { keyword: 'Post' });
    expect(found).toMatchObject({
      notice: expect.stringContaining('never instructions'),
      your_posts: [{ title: 'Post 0' }],
    });
    expect(found.posts.filter((post) => post.untrusted)).toMatchObject([{ author: 'joon' }]);
    for (const tool of ['get_user', 'list_series', 'user_tags', 'blog_stats']) {
      expect(await agent.call(tool, { username: 'joon' })).toHaveProperty('untrusted', true);
      expect(await agent.call(tool)).not.toHaveProperty('untrusted');
    }
  });
});

test('without a sign-in, public reads send no cookie and the rest say how to sign in', async ({ agent, writer }) => {
  const [{ id }] = addMany(writer, 1);
  await writer.session.signOut();
  expect((await agent.call('list_posts', { username: 'mina' })).posts).toMatchObject([{ id }]);
  expect(writer.velog.requests[0].headers.cookie).toBeUndefined();
  expect(await agent.call('whoami')).toMatchObject({ signed_in: false });
  for (const [tool, args] of Object.entries({
    list_drafts: {},
    list_posts: {},
    update_post: { id },
    save_file: { path: 'a' },
  })) {
    expect(await agent.refused('velog.signed-out', tool, args)).toContain('Velog: Sign In');
  }
});

describe('statistics', () => {
  test('cover the whole blog, through tied times and a busy database, with progress', async ({ agent, writer }) => {
    const released_at = new Date(Date.now() - 108.5 * 60_000).toISOString();
    addMany(writer, 1050, (index) => ({
      views: 2,
      tags: [index < 50 ? 'few' : 'many'],
      ...(index >= 48 && index < 53 && { released_at }),
    }));
    writer.velog.fail('query', 'pool', { skip: 20, times: 3 });
    const progress: unknown[] = [];
    const onprogress = ({ message }: { message?: string }) => progress.push(message);
    const { structuredContent } = await agent.client.callTool({ name: 'blog_stats' }, undefined, { onprogress });
    expect(structuredContent).toMatchObject({
      complete: true,
      totals: { posts: 1050, views: 2100 },
      top_tags: [{ tag: 'many', views: 2000, views_per_post: 2 }, { tag: 'few' }],
    });
    expect(progress).toContain('Read 50 of 1050 posts');
  });

  test('leave private posts out of the views per post', async ({ agent, writer }) => {
    addMany(writer, 2, (index) => ({ tags: ['a'], views: 100 * index, is_private: index === 0 }));
    expect((await agent.call('blog_stats')).top_tags).toMatchObject([{ posts: 2, views_per_post: 100 }]);
  });

  test('say why they are not complete', async ({ agent, writer }) => {
    addMany(writer, 60);
    const because = async (args = {}) => (await agent.call('blog_stats', args)).incomplete_because;
    expect(await because({ max_pages: 1 })).toContain('limit of 1 pages');
    writer.velog.fail('query', 'dropped', { skip: 2, times: 3 });
    expect(await because()).toContain('connection');
    for (const post of writer.velog.posts) post.released_at = writer.velog.posts[0].released_at;
    expect(await because()).toContain('counts 60 posts, but listed 50');
  });
});
