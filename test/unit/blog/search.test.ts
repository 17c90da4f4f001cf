import { expect } from 'vitest';
import { searchPosts } from '../../../src/blog';
import { test } from '../../support/with-agent';

test('matching lines are found in drafts too, whatever the case, form and line ends', async ({ agent, writer }) => {
  const { velog } = writer;
  velog.addUser({ username: 'joon' });
  velog.addPost({ username: 'joon', title: '캐시 Hit' });
  const body = `First\r\n\r\n${'캐시'.normalize('NFD')} hit, 캐시 HIT\r\n${'x'.repeat(900)}캐시\u00a0hit${'y'.repeat(900)}`;
  const draft = velog.addPost({ username: 'mina', title: 'Draft', body, is_temp: true });
  velog.addPost({ username: 'mina', title: '캐시 hit', body: 'a.*b', minutes_ago: 999 });
  const { matches } = await agent.call('grep_posts', { text: '캐시 Hit'.normalize('NFD') });
  expect(matches).toMatchObject([
    { id: draft.id, title: 'Draft', visibility: 'draft', line: 3, text: '캐시 hit, 캐시 HIT' },
    { line: 4, text: expect.stringMatching(/^…x{50}캐시 hity+…$/) },
    { line: 0, text: '캐시 hit' },
  ]);
  expect((await agent.call('grep_posts', { text: '.*' })).matches).toHaveLength(1);
  await agent.refused('usage', 'grep_posts', { text: ' ' });
});

test("a repeat asks nothing and knows this window's saves, until it is old or refreshed", async ({ agent, writer }) => {
  const { velog } = writer;
  const count = async (more = {}) => (await agent.call('grep_posts', { text: 'word', ...more })).posts_total;
  velog.addPost({ username: 'mina', title: 'A', body: 'word' });
  expect(await count()).toBe(1);
  await agent.call('create_draft', { title: 'B', body: 'word' });
  velog.addPost({ username: 'mina', title: 'C', body: 'word' });
  writer.takeRequests();
  expect([await count(), writer.takeRequests()]).toEqual([2, []]);
  expect(await count({ refresh: true })).toBe(3);
  velog.posts.shift();
  velog.advance(301_000);
  expect(await count()).toBe(2);
});

test('the view and a search share what either has read', async ({ agent, writer }) => {
  for (let index = 0; index < 60; index++)
    writer.velog.addPost({ username: 'mina', title: `P${index}`, tags: index % 2 ? ['java'] : [] });
  const { posts } = writer.blog;
  await posts.load();
  while (posts.hasMore('published')) await posts.loadMore('published');
  writer.takeRequests();
  expect([(await agent.call('grep_posts', { text: 'P59' })).posts_total, writer.takeRequests()]).toEqual([1, []]);
  posts.reset();
  await agent.call('grep_posts', { text: 'P59' });
  expect([posts.posts().length, posts.hasMore('published')]).toEqual([60, false]);
  expect(['java', '#Java', 'java p59'].map((query) => searchPosts(posts.wholePosts(), query).length)).toEqual([
    30, 30, 1,
  ]);
});

test('a dead sign-in is no blog without drafts', async ({ agent, writer }) => {
  writer.velog.revokeTokens('mina');
  writer.velog.advance(2 * 3_600_000);
  expect(await agent.refused('velog.expired', 'grep_posts', { text: 'a' })).toContain('expired');
});
