import { expect, onTestFinished, vi } from 'vitest';
import { Declined } from '../../../src/blog';
import { SyncRecords } from '../../../src/blog/store/sync-records';
import { applyEdits } from '../../../src/markdown/text';
import { png } from '../../support/pictures';
import { test } from '../../support/with-agent';
import { post, problemOf } from '../../support/with-writer';

const KEY = ['9f2c7be04a1d83c6', '5e70b9d4f3a82c16'].join('');

test('the credential dialog names each line that is sent, and leaves them marked', async ({ writer }) => {
  const line = `KAKAO_REST_API_KEY=${KEY}`;
  writer.write('post.md', post(`note: ${line}`, `<!-- ${line} -->\n\n${line}\n\n${line}`));
  const declined = await writer.save('post.md', { answers: ['Not Now'] }).catch((error: unknown) => error);
  expect(writer.questions[0].detail.match(/Line \d+/g)).toEqual(['Line 8', 'Line 10']);
  expect(declined).toBeInstanceOf(Declined);
  expect(declined).toMatchObject({ flaws: [{ line: 8 }, { line: 10 }] });
  expect(await writer.check()).toHaveLength(2);
});

test('a comment in a label is not drawn, and is not in the alt text', async ({ agent, writer }) => {
  const own = '```velog-diagram\ntitle: 흐름 %%SECRET%%\nnodes: [{ title: "A <!-- SECRET -->" }]\n```';
  const mermaid = '```mermaid\n%%{init: {}}%%\ngraph TD\n  A[앞 %%SECRET%% 뒤] --> B{# 수 #}\n  B --> C %% SECRET\n```';
  writer.write('post.md', post('', `${own}\n\n${mermaid}`));
  await writer.save();
  await agent.call('render_cover', { title: '표지 %%SECRET%%', upload: true });
  expect(writer.renderer.drawings[1]).toMatchObject({
    source: '%%{init: {}}%%\ngraph TD\n  A[앞 뒤] --> B{# 수 #}\n  B --> C',
  });
  expect(JSON.stringify([writer.renderer.drawings, writer.velog.posts])).not.toContain('SECRET');
});

test.for([
  ['_config.yml', 'notes/a.md', ['java', 'spring']],
  ['README.md', '_posts/a.md', ['java', 'spring']],
  ['_config.yml', 'source/_posts/a.md', ['java spring']],
  ['README.md', 'a.md', ['java spring']],
] as const)('beside %s, the tags of %s are %j', async ([beside, name, tags], { writer }) => {
  writer.write(beside, '');
  writer.write(name, post('tags: java spring'));
  expect((await writer.save(name)).post.tags).toEqual(tags);
  expect((await writer.pull([], name)).action).toBe('unchanged');
});

test.for(['draft: true', 'published: false'])('Publish mentions %s', async (line, { writer }) => {
  writer.write('post.md', post(line));
  await writer.publish(['Publish']);
  expect(writer.questions[0].detail).toMatch(new RegExp(`^Its file says "${line}"`));
});

test('an emptied body takes a click, and is refused to an agent', async ({ agent, writer }) => {
  writer.write('post.md', post());
  const { id } = (await writer.save()).post;
  writer.edit('post.md', 'Body', '<!-- Body -->');
  await agent.refused('post.emptied', 'save_file', { path: 'post.md' });
  await agent.refused('post.emptied', 'edit_post', { id, edits: [{ old: 'Body', new: '' }] });
  await expect(writer.save('post.md', { answers: ['Not Now'] })).rejects.toThrow(Declined);
  expect(writer.velog.posts[0].body).toBe('Body\n');
  expect((await writer.save('post.md', { answers: ['Overwrite'] })).post.body).toBe('');
});

test('a new post takes its first image for a thumbnail, which goes when that image does', async ({ agent, writer }) => {
  const { velog } = writer;
  for (const colour of [1, 2]) writer.write(`${colour}.png`, png(colour));
  const body = '![](https://badges.test/a.svg) ![](1.png) ![](2.png)';
  writer.write('post.md', post('', body));
  const { page } = await writer.blog.preview(writer.asTyped());
  expect(page.thumbnail).toBe(page.standIns[0]);
  expect((await writer.save()).post.thumbnail).toBe(velog.uploads[0].url);
  await writer.restart('laptop');
  expect(await writer.compare()).toBe(writer.read('post.md'));
  writer.edit('post.md', '![](1.png)', '');
  expect((await writer.save()).post.thumbnail).toBe(velog.uploads[1].url);

  writer.write('none.md', post('thumbnail:', body));
  expect((await writer.save('none.md')).post.thumbnail).toBeNull();
  const created = await agent.call('create_draft', { title: 'A', body: `![](${velog.uploads[1].url})` });
  expect(created.thumbnail).toBe(velog.uploads[1].url);
});

test('a version from the web is not listed as saved from here', async ({ writer }) => {
  writer.write('post.md', post());
  const { id } = (await writer.save()).post;
  writer.velog.posts[0].body = 'Web\n';
  await writer.pull();
  for (const more of ['A', 'B']) {
    writer.velog.advance(1000);
    writer.write('post.md', writer.read('post.md') + more);
    await writer.save();
  }
  expect((await writer.blog.history.versions(id)).map(({ origin }) => origin)).toEqual(['velog', 'file']);
});

test('a respelt tag is unchanged, with the reason', async ({ agent, writer }) => {
  writer.write('post.md', post('tags: [react]'));
  const { id } = (await writer.save()).post;
  writer.edit('post.md', 'react', 'React');
  const text = expect.stringContaining('"React" stays "react"');
  expect(await writer.save()).toMatchObject({ action: 'unchanged', notes: [{ text }] });
  expect((await agent.call('update_draft', { id, tags: ['React'] })).warnings).toEqual([text]);
});

test('a full disk says that Velog has the text, and makes no second post', async ({ writer }) => {
  const full = Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC' });
  const put = vi.spyOn(SyncRecords.prototype, 'put').mockRejectedValueOnce(full);
  onTestFinished(() => put.mockRestore());
  writer.write('post.md', post());
  expect((await problemOf(writer.save())).message).toMatch(/disk is full. The post was saved on Velog/);
  await writer.save();
  expect(writer.velog.posts).toHaveLength(1);
});

test.for([
  ['**a ==b== c**', '**a b c**'],
  ['__a ==b== c__', '__a b c__'],
  ['**a** ==b== **c**', '**a** **b** **c**'],
])('the fix of a highlight makes %j into %j', async ([typed, fixed], { writer }) => {
  writer.settings.translate = false;
  writer.write('post.md', post('', typed));
  const [{ fixes }] = await writer.check();
  expect(applyEdits(post('', typed), fixes[0].edits)).toBe(post('', fixed));
});

test.for([
  ['my_old_post', 0, /^myoldpost$/],
  [`${'a'.repeat(240)}-abcd1234`, 0, /^a{231}$/],
  ['twin', 1, /^twin-\w{8}$/],
  ['twin', 120, /^twin-\w{8}$/],
] as const)(
  'an edit that would move the slug %s asks first, once',
  async ([url_slug, others, moved], { agent, writer }) => {
    const { velog } = writer;
    const live = velog.addPost({ username: 'mina', title: 'Live', body: 'Tpyo\n', url_slug });
    for (let index = 1; index <= others; index++)
      velog.addPost({
        username: 'mina',
        title: `${index}`,
        minutes_ago: 60 + index,
        ...(index === others && { url_slug }),
      });
    await agent.set({ allowPublic: true });
    await agent.call('pull_post', { id: live.id, path: 'post.md' });
    writer.edit('post.md', 'Tpyo', 'Typo');
    await agent.refused('post.address', 'save_file', { path: 'post.md' });
    await agent.refused('post.address', 'update_post', { id: live.id, body: 'Typo' });
    await writer.save('post.md', { answers: ['Update'] });
    expect(writer.questions[0].message).toContain('lose its address');
    const slug = live.url_slug;
    expect(slug).toMatch(moved);
    writer.edit('post.md', 'Typo', 'Again');
    await writer.save('post.md', { answers: ['Update'] });
    expect([live.url_slug, writer.questions[1].message]).toEqual([slug, 'Update the public post "Live"?']);
  },
);

test.for(['가'.repeat(250), 'Why -'])('a slug made from %s lasts, even when it is taken', async (title, { agent }) => {
  await agent.call('create_draft', { title, body: 'A' });
  const { id, url_slug } = await agent.call('create_draft', { title, body: 'B' });
  expect(await agent.call('update_draft', { id, body: 'C' })).toMatchObject({ url_slug });
});

test('a description that Velog ignores, and a tag that it drops, are reported', async ({ agent, writer }) => {
  const old = { username: 'mina', title: 'Old', is_private: true, short_description: '옛 요약', tags: ['C++', 'C#'] };
  const { id } = writer.velog.addPost(old);
  expect((await agent.call('update_post', { id, description: '새 요약' })).warnings).toEqual([
    expect.stringContaining('Readers still see: "옛 요약"'),
    expect.stringContaining('stored the tags as'),
  ]);
});
