import { renameSync } from 'node:fs';
import { expect } from 'vitest';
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
  velog.reorder(series, ['P40', 'P4']);
  await cache.loadSeries(series.id);
  expect(cache.inSeries(series.id).map(({ title }) => title)).toEqual(['P40', 'P4']);
  expect(writer.takeRequests()).toEqual(['query', 'query']);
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
