import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { expect } from 'vitest';
import { VERSIONS_KEPT } from '../../../src/blog';
import { test } from '../../support/with-agent';
import { post } from '../../support/with-writer';

test('a post with no file gets one, which saves back unchanged', async ({ agent, writer }) => {
  const title = 'A: "b"\n---\nvelog_id: x';
  const { id } = writer.velog.addPost({
    username: 'mina',
    title,
    url_slug: 'CON',
    body: '# H\n\n%%a%%',
    tags: ['x: y'],
  });
  writer.write('con_.md', 'Mine');
  const [pulled, again] = await Promise.all([agent.call('pull_post', { id }), agent.call('pull_post', { id })]);
  expect([pulled, again]).toMatchObject([
    { path: 'CON_-2.md', action: 'created', id, visibility: 'public' },
    { path: 'CON_-2.md', action: 'unchanged' },
  ]);
  expect(await agent.call('save_file', { path: pulled.path })).toMatchObject({ action: 'unchanged', id, title });
  expect([writer.read('con_.md'), writer.velog.writes()]).toEqual(['Mine', []]);
});

test('a stale save is told to pull, and conflicts come with their lines', async ({ agent, writer }) => {
  writer.write('posts/a.md', post());
  const { id, url } = await agent.call('save_file', { path: 'posts/a.md' });
  writer.velog.posts[0].body = 'Web';
  writer.edit('posts/a.md', 'Body', 'Local');
  expect(await agent.refused('post.changed', 'save_file', { path: 'posts/a.md' })).toContain('pull_post');
  expect(await agent.call('pull_post', { id: url })).toMatchObject({ id, path: 'posts/a.md', conflict_lines: [8] });
  await agent.refused('file.flawed', 'save_file', { path: 'posts/a.md' });
});

test("it writes nowhere but in the workspace, and over no file that is not the post's", async ({ agent, writer }) => {
  const { velog, scratch } = writer;
  const { id } = velog.addPost({ username: 'mina', title: 'A' });
  writer.write('README.md', 'Mine');
  writer.write('other.md', post());
  await writer.save('other.md');
  writer.write('.github/own.md', post(`velog_id: ${id}`));
  mkdirSync(scratch.at('outside'));
  symlinkSync(scratch.at('outside'), writer.at('out'));
  symlinkSync(writer.at('.github'), writer.at('hidden'));
  symlinkSync(scratch.at('outside/made.md'), writer.at('dangling.md'));
  const refusals = {
    'agent.path': [
      '../outside/a.md',
      'out/new/a.md',
      '.github/a.md',
      '.github/own.md',
      'new/.vscode/a.md',
      'hidden/a.md',
      'dangling.md',
    ],
    'file.taken': ['README.md', 'readme.md', 'other.md'],
    'file.not-markdown': ['a.json'],
    'file.name': ['nul.md', 'a:b.md'],
  };
  for (const [code, paths] of Object.entries(refusals)) {
    for (const path of paths) expect(await agent.refused(code, 'pull_post', { id, path }), path).toBeTruthy();
  }
  expect([writer.read('README.md'), readdirSync(scratch.at('outside')), existsSync(writer.at('new'))]).toEqual([
    'Mine',
    [],
    false,
  ]);

  velog.addUser({ username: 'joon' });
  await agent.refused('post.not-yours', 'pull_post', { id: velog.addPost({ username: 'joon', title: 'B' }).id });
  expect(await agent.call('pull_post', { id, path: 'new\\글.md' })).toMatchObject({ path: 'new/글.md' });
  await agent.set({ readOnly: true });
  await agent.refused('tool.withheld', 'pull_post', { id });
});

test("however often it pulls, a person's copy of the file stays", { tags: ['slow'] }, async ({ agent, writer }) => {
  writer.write('post.md', post('', 'One\n\nTwo'));
  const { id } = (await writer.save()).post;
  writer.edit('post.md', 'One', 'Unsent');
  const mine = writer.read('post.md');
  for (let round = 0; round <= VERSIONS_KEPT; round++) {
    writer.velog.posts[0].body = `One\n\n${round}`;
    await agent.call('pull_post', { id });
  }
  expect((await writer.blog.history.fileCopies(id))[0].text).toBe(mine);
});
