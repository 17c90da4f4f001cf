import { renameSync } from 'node:fs';
import { expect } from 'vitest';
import { searchBlog } from '../../../src/blog';
import { png } from '../../support/pictures';
import { test } from '../../support/with-writer';

test('the first page is one request, and paging skips no post, though their times tie', async ({ writer }) => {
  const { velog } = writer;
  const cache = writer.blog.posts;
  const series = velog.addSeries({ username: 'mina', name: 'Notes' });
  for (let index = 0; index < 180; index++) {
    const released_at = new Date(1e12 - Math.floor(index / 3) * 1000).toISOString();
    velog.addPost({
      username: 'mina',
      title: `P${index}`,
      released_at,
      series_id: [4, 40].includes(index) ? series.id : null,
    });
  }
  velog.addPost({ username: 'mina', title: 'Draft', is_temp: true });
  await Promise.all([cache.load(), cache.load()]);
  expect(writer.takeRequests()).toEqual(['query']);
  expect([cache.posts('drafts').length, cache.posts('published').length]).toEqual([1, 25]);
  await cache.loadSeries(series.id);
  expect(cache.inSeries(series.id).map(({ title }) => title)).toEqual(['P40', 'P4']);
  expect(writer.takeRequests()).toEqual(['query']);
  while (cache.hasMore('published')) await cache.loadMore('published');
  expect(cache.posts('published')).toHaveLength(180);

  velog.addUser({ username: 'joon' });
  await writer.blog.signIn(velog.token('joon'));
  expect(cache.posts()).toEqual([]);
});

test('each post has its state, which follows edits, pictures and moves with no request', async ({ writer }) => {
  const { velog, blog } = writer;
  writer.write('a.png', png(1));
  for (const name of ['same', 'here', 'there', 'both', 'hidden']) {
    writer.write(`posts/${name}.md`, `![](../a.png)\n\n\`\`\`mermaid\npie\n\`\`\`\n\nBody`);
    await (name === 'hidden' ? writer.publish(['Publish'], 'posts/hidden.md') : writer.save(`posts/${name}.md`));
  }
  velog.addPost({ username: 'mina', title: 'none', is_private: true });
  for (const name of ['here', 'both']) writer.edit(`posts/${name}.md`, 'Body', 'Mine');
  for (const stored of velog.posts) {
    if (['there', 'both'].includes(stored.title)) stored.body = 'Web';
    stored.is_private = true;
  }
  await blog.posts.load();
  writer.takeRequests();
  const tracker = blog.trackStatus();
  const states = async (unsaved = new Map()) => {
    writer.editor.unsaved = unsaved;
    await tracker.update();
    return Object.fromEntries(blog.posts.posts().map((post) => [post.title, tracker.of(post).state]));
  };
  const expected = {
    same: 'in-sync',
    hidden: 'in-sync',
    here: 'changed-here',
    there: 'changed-there',
    both: 'both',
    none: 'no-file',
  };
  expect(await states()).toEqual(expected);
  expect(blog.posts.posts().filter((post) => tracker.of(post).wasHidden)).toMatchObject([{ title: 'hidden' }]);

  renameSync(writer.at('posts'), writer.at('moved'));
  tracker.touch(writer.at('moved'), writer.workspace(), true);
  expect(await states()).toEqual(expected);
  tracker.touch(writer.at('moved/same.md'), writer.workspace());
  const typed = `${writer.read('moved/same.md')}!`;
  expect(await states(new Map([[writer.at('moved/same.md'), typed]]))).toHaveProperty('same', 'changed-here');
  writer.write('a.png', png(2));
  tracker.touch(writer.at('a.png'), writer.workspace());
  expect(await states()).toHaveProperty('hidden', 'changed-here');
  expect(writer.takeRequests()).toEqual([]);
});

test("a search finds one's own posts by their text, and drafts by their title", async ({ writer }) => {
  const { velog, blog } = writer;
  velog.addUser({ username: 'joon' });
  velog.addPost({ username: 'joon', title: '캐시 by another' });
  velog.addPost({ username: 'mina', title: 'In the text', body: '캐시 이야기', is_private: true });
  velog.addPost({ username: 'mina', title: '캐시 draft', is_temp: true, minutes_ago: 999 });
  for (let index = 0; index < 30; index++) velog.addPost({ username: 'mina', title: 'Other', is_temp: true });
  const { hits } = await searchBlog(blog.posts, blog.reader(new AbortController().signal), '캐시'.normalize('NFD'));
  expect(hits).toMatchObject([
    { title: '캐시 draft', visibility: 'draft' },
    { title: 'In the text', visibility: 'private' },
  ]);
});

test.for(['java', '#Java'])('a search for %s finds every post with that tag', async (query, { writer }) => {
  const { velog, blog } = writer;
  for (let index = 0; index < 118; index++)
    velog.addPost({ username: 'mina', title: `P${index}`, minutes_ago: index, tags: index % 2 ? ['java'] : [] });
  const { hits, hasMore } = await searchBlog(blog.posts, blog.reader(new AbortController().signal), query);
  expect([hits.length, hasMore]).toEqual([59, false]);
});

test('a post is changed when its diagram file is, or when the folder of that file goes', async ({ writer }) => {
  const { blog } = writer;
  const diagram = 'title: Flow\nnodes: [{ title: A }]';
  writer.write('art/a.diagram.yaml', diagram);
  writer.write('post.md', '![](art/a.diagram.yaml)');
  await writer.save();
  const tracker = blog.trackStatus();
  const stateAfter = async (name: string, { cameOrWent = false, unsaved = new Map() } = {}) => {
    tracker.touch(writer.at(name), writer.workspace(), cameOrWent);
    writer.editor.unsaved = unsaved;
    await tracker.update();
    return tracker.of(blog.posts.posts()[0]).state;
  };
  const unsaved = new Map([[writer.at('art/a.diagram.yaml'), `${diagram}\ntheme: dark`]]);
  expect(await stateAfter('art/a.diagram.yaml', { unsaved })).toBe('changed-here');
  expect(await stateAfter('art/a.diagram.yaml')).toBe('in-sync');
  renameSync(writer.at('art'), writer.at('moved'));
  expect(await stateAfter('art', { cameOrWent: true })).toBe('changed-here');
});
