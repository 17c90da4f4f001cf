import { expect } from 'vitest';
import { dayOf } from '../../../src/blog';
import { backupOf } from '../../support/backups';
import { test } from '../../support/with-agent';

const DAY = 86_400_000;

test('since counts from the nearest snapshot, and says which that is', async ({ agent, writer }) => {
  const { velog } = writer;
  const [a, b] = [100, 5].map((views, index) => velog.addPost({ username: 'mina', title: `P${index}`, views }));
  const first = dayOf(velog.now());
  expect((await agent.call('blog_stats', { since: '2020-01-01' })).since).toMatchObject({
    counted_from: null,
    views: null,
  });
  velog.advance(10 * DAY);
  [a.views, b.views] = [110, 50];
  await backupOf(writer).run();
  const second = dayOf(velog.now());
  velog.advance(5 * DAY);
  a.views = 112;
  velog.addPost({ username: 'mina', title: 'New', views: 7 });
  const long = await agent.call('blog_stats', { since: '2020-01-01' });
  expect(long.since).toMatchObject({ asked: '2020-01-01', views: 64, snapshot_dates: [first, second] });
  expect(dayOf(Date.parse(long.since.counted_from))).toBe(first);
  expect(long.most_read_since).toMatchObject([{ id: b.id, views: 45 }, { id: a.id, views: 12 }, { views: 7 }]);
  expect((await agent.call('blog_stats', { since: second })).since.views).toBe(9);
});

test("only a whole reading of one's own blog is noted, and old ones thin out to one a month", async ({
  agent,
  writer,
}) => {
  const { velog, blog } = writer;
  velog.addUser({ username: 'joon' });
  for (let index = 0; index < 51; index++) velog.addPost({ username: 'mina', title: `P${index}` });
  await agent.call('blog_stats', { username: 'joon' });
  await agent.call('blog_stats', { max_pages: 1 });
  expect(await blog.snapshots()).toEqual([]);
  for (let weeks = 0; weeks < 30; weeks++) {
    await agent.call('grep_posts', { text: 'a' });
    velog.advance(7 * DAY);
  }
  const months = (await blog.snapshots())
    .filter(({ time }) => time < velog.now() - 100 * DAY)
    .map(({ time }) => dayOf(time).slice(0, 7));
  expect([months.length >= 4, new Set(months).size]).toEqual([true, months.length]);
  expect((await blog.snapshots()).filter(({ time }) => time > velog.now() - 92 * DAY)).toHaveLength(13);
});
