import { symlinkSync, truncateSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect } from 'vitest';
import { png } from '../../support/pictures';
import { test } from '../../support/with-agent';
import { post } from '../../support/with-writer';

test('a file is found however a model spells its path', async ({ agent, writer }) => {
  const name = 'posts/첫 글.md';
  writer.write(name.normalize('NFD'), post());
  for (const path of [
    name,
    `./${name}`,
    `blog/${name}`,
    'Posts\\첫 글.md',
    writer.at(name),
    pathToFileURL(writer.at(name)).href,
  ]) {
    expect(await agent.call('save_file', { path })).toMatchObject({ path: name, visibility: 'draft' });
  }
  expect(writer.velog.writes()).toHaveLength(1);
});

test.for(['../out/a', 'link/a', 'linked', '../blog-two/a', '../nothing/a'])(
  'outside the workspace, %s is refused',
  async (name, { agent, writer }) => {
    for (const folder of ['../out', '../blog-two']) {
      writer.write(`${folder}/a.png`, png());
      writer.write(`${folder}/a.md`, 'Secret');
    }
    symlinkSync(writer.at('../out'), writer.at('link'));
    for (const ending of ['png', 'md']) symlinkSync(writer.at(`../out/a.${ending}`), writer.at(`linked.${ending}`));
    await agent.refused('agent.path', 'upload_image', { path: `${name}.png` });
    await agent.refused('agent.path', 'save_file', { path: writer.at(`${name}.md`) });
  },
);

test("a post's image outside the workspace is refused, until its folder is an extra one", async ({ agent, writer }) => {
  writer.write('../out/a.png', png());
  writer.write('post.md', post('', '![](../out/a.png)'));
  await agent.set({ extraFolders: ['../out', '', '.'] });
  expect(await agent.refused('file.flawed', 'save_file', { path: 'post.md' })).toMatch(/Line 6: .*reach/);
  await agent.set({ extraFolders: [writer.at('../out')] });
  await agent.call('save_file', { path: 'post.md' });
  expect(writer.velog.uploads).toHaveLength(1);
});

test('a dot-folder and a file that is no Markdown are not saved', async ({ agent, writer }) => {
  writer.write('.github/instructions.md', 'Words');
  writer.write('.env', 'KEY=1');
  await agent.refused('agent.path', 'save_file', { path: '.github/instructions.md' });
  await agent.refused('file.not-markdown', 'save_file', { path: '.env' });
  await agent.refused('image.refused', 'upload_image', { path: '.env' });
});

test('an image over 10 MB is refused by both tools, and left to the person', async ({ agent, writer }) => {
  writer.write('big.png', png());
  truncateSync(writer.at('big.png'), 10_000_001);
  writer.write('post.md', '![](big.png)');
  await agent.refused('agent.upload-size', 'upload_image', { path: 'big.png' });
  expect(await agent.refused('file.flawed', 'save_file', { path: 'post.md' })).toContain('10 MB');
  truncateSync(writer.at('big.png'), 10_000_000);
  await agent.call('upload_image', { path: 'big.png' });
});

test('an upload is filed as asked, and its alt text stays text', async ({ agent, writer }) => {
  const { id } = writer.velog.addPost({ username: 'mina', title: 'A' });
  writer.write('a.png', png(1));
  writer.write('b.png', png(2));
  const { url, markdown } = await agent.call('upload_image', {
    path: 'a.png',
    alt: 'a](x)',
    post_id: 'velog.io/@mina/A',
  });
  await agent.call('upload_image', { path: 'b.png', type: 'profile' });
  expect(markdown).toBe(`![a\\](x)](${url})`);
  expect(writer.velog.uploads.map(({ fields }) => fields)).toEqual([{ type: 'post', ref_id: id }, { type: 'profile' }]);
});

test('a file neither overwrites a change on Velog nor reaches a public post', async ({ agent, writer }) => {
  writer.write('post.md', post());
  await agent.call('save_file', { path: 'post.md' });
  writer.write('a.png', png());
  writer.edit('post.md', 'Body', '![](a.png)');
  const remote = Object.assign(writer.velog.posts[0], { body: 'Web words' });
  await agent.refused('post.changed', 'save_file', { path: 'post.md' });
  Object.assign(remote, { body: 'Body\n', is_temp: false, is_private: false });
  expect(await agent.refused('agent.public', 'save_file', { path: 'post.md' })).toContain(
    'velog.agent.allowPublic is off',
  );
  await agent.set({ allowPublic: true });
  await agent.refused('declined', 'save_file', { path: 'post.md' }, undefined);
  expect(await agent.call('save_file', { path: 'post.md' }, 'Update')).toMatchObject({ visibility: 'public' });
});
