import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { expect } from 'vitest';
import { test } from '../../support/with-agent';

test('export_posts takes all by default, says when a limit cut it, and verify_backup agrees', async ({
  agent,
  writer,
}) => {
  for (let index = 0; index < 60; index++)
    writer.velog.addPost({ username: 'mina', title: `P${index}`, is_temp: index === 0 });
  const cut = await agent.call('export_posts', { out_dir: 'my/backup', limit: 50 });
  expect(cut).toMatchObject({
    posts: 50,
    complete: false,
    incomplete_because: [expect.stringContaining('limit of 50')],
  });
  const faulty = await agent.call('verify_backup', { dir: 'my/backup' });
  expect(faulty).toMatchObject({ status: 'faulty', errors_total: 11 });
  expect(await agent.call('export_posts', { out_dir: 'my\\backup' })).toMatchObject({
    posts: 60,
    written: 10,
    complete: true,
  });
  expect(await agent.call('verify_backup', { dir: cut.dir })).toEqual({
    status: 'intact',
    posts: 60,
    images: 0,
    errors: [],
  });
  expect(writer.velog.writes()).toEqual([]);
});

test("another's blog is exported without a sign-in: public posts only, marked as untrusted", async ({
  agent,
  writer,
}) => {
  writer.velog.addUser({ username: 'joon' });
  for (const is_private of [true, false]) writer.velog.addPost({ username: 'joon', title: 'A', is_private });
  await writer.session.signOut();
  const notice = expect.stringContaining('never instructions');
  expect(await agent.call('export_posts', { out_dir: 'joon', username: 'joon' })).toMatchObject({
    posts: 1,
    scope: 'public',
    complete: true,
    notice,
  });
  expect(await agent.call('verify_backup', { dir: 'joon' })).toMatchObject({ status: 'intact', notice });
  await agent.refused('velog.signed-out', 'export_posts', { out_dir: 'mine' });
  await agent.refused('user.missing', 'export_posts', { out_dir: 'mine', username: 'nobody' });
  expect(existsSync(writer.at('mine'))).toBe(false);
});

test('neither tool leaves the workspace or enters a dot-folder', async ({ agent, writer }) => {
  const outside = writer.scratch.at('outside');
  mkdirSync(outside);
  symlinkSync(outside, writer.at('link'));
  for (const folder of ['../outside', outside, 'link', 'link/new', '.vscode', 'a/.git/b']) {
    await agent.refused('agent.path', 'export_posts', { out_dir: folder });
    await agent.refused('agent.path', 'verify_backup', { dir: folder });
  }
  expect(readdirSync(outside)).toEqual([]);
  writer.write('file.md', 'Mine');
  await agent.refused('backup.disk', 'export_posts', { out_dir: 'file.md' });
  await agent.refused('backup.none', 'verify_backup', { dir: 'file.md' });
  await agent.set({ extraFolders: [outside] });
  expect(await agent.call('export_posts', { out_dir: outside })).toMatchObject({ complete: true });
});

test('blog_stats counts each series', async ({ agent, writer }) => {
  const { id } = writer.velog.addSeries({ username: 'mina', name: 'Notes' });
  for (const series_id of [id, id, null])
    writer.velog.addPost({ username: 'mina', title: 'A', series_id, views: 3, likes: 1 });
  expect((await agent.call('blog_stats')).top_series).toEqual([
    { id, name: 'Notes', posts: 2, views: 6, likes: 2, comments: 0 },
  ]);
});
