import { expect, onTestFinished } from 'vitest';
import { Declined } from '../../../src/blog';
import { requireSeen } from '../../../src/blog/store/agent-reads';
import { startAgent } from '../../support/agent';
import { HIDDEN } from '../../support/hidden-text';
import { test, type Agent } from '../../support/with-agent';
import { post } from '../../support/with-writer';
import type { Writer } from '../../support/writer';

const draftOf = ({ velog }: Writer, body: string) =>
  velog.addPost({ username: 'mina', title: 'Draft', body, is_temp: true, is_private: true });
const LONG = Array.from({ length: 3000 }, (_, line) => `Line ${line}\n`).join('');

async function readAll(agent: Agent, id: string) {
  let body = '';
  for (let offset: number | undefined = 0; offset !== undefined;) {
    const page = await agent.call('get_post', { id, offset });
    [body, offset] = [body + page.body, page.next_offset];
  }
  return body;
}

test('a body is refused once Velog has moved on, whatever else the client has written since', async ({
  agent,
  writer,
}) => {
  const draft = draftOf(writer, 'One');
  const { id } = await agent.call('get_post', { id: draft.id });
  draft.body += '\n\nFrom the web';
  await agent.refused('post.changed', 'update_draft', { id, body: 'Uno' });
  const { rev } = await agent.call('update_draft', { id, tags: ['a'] });
  await agent.call('edit_post', { id, edits: [{ old: 'One', new: 'One!' }] });
  await agent.refused('post.changed', 'update_post', { id, body: 'Uno' });
  await agent.refused('post.changed', 'update_post', { id, body: 'Uno', rev });
  await agent.call('get_post', { id });
  expect((await agent.call('update_draft', { id, body: 'Uno\n\nFrom the web' })).warnings).toBeUndefined();
  draft.title = 'Retitled on the web';
  await agent.refused('post.changed', 'update_draft', { id, title: 'Mine' });
});

test("what a client wrote counts as read, and another client's reading does not", async ({ agent, writer }) => {
  const { id } = await agent.call('create_draft', { title: 'A', body: 'One' });
  writer.velog.posts[0].body += ' Two';
  const other = await startAgent(writer);
  onTestFinished(other.close);
  await other.send('get_post', { id });
  await agent.refused('post.changed', 'update_draft', { id, body: 'Uno' });
});

test('a client with an id is remembered through a reload', async ({ writer }) => {
  await writer.blog.agentReads('relay').noteRead('a', { body: 'One' });
  await writer.restart();
  const seen = await writer.blog.agentReads('relay').before('a', ['body']);
  expect(() => requireSeen(seen, { body: 'Two' })).toThrow('has changed on Velog');
});

test('replacing a text that was never read works, and says that it can be restored', async ({ agent, writer }) => {
  const { id } = draftOf(writer, 'Old');
  expect((await agent.call('update_draft', { id, body: 'New' })).warnings).toEqual([
    expect.stringContaining('Restore'),
  ]);
  const history = await writer.blog.openHistory({ id, caller: writer.caller() });
  expect(history!.versions).toMatchObject([{ origin: 'velog', post: { body: 'Old' } }]);
});

test('a new body is refused while the post is partly read', async ({ agent, writer }) => {
  const draft = draftOf(writer, LONG);
  const { id, body, next_offset, rev } = await agent.call('get_post', { id: draft.id });
  expect(await agent.refused('post.partly-read', 'update_draft', { id, body, rev })).toContain(`offset ${next_offset}`);
  await agent.call('get_post', { id, offset: LONG.length - 10 });
  await agent.call('update_draft', { id, title: 'Only the title' });
  await agent.refused('post.partly-read', 'update_post', { id, body });
  await agent.call('update_draft', { id, body: `${await readAll(agent, id)}More\n` });
  expect(draft.body).toBe(`${LONG}More\n`);
  await agent.call('get_post', { id });
  await agent.refused('post.partly-read', 'update_draft', { id, body });
});

test('edit_post makes all of its edits or none, and changes nothing else', async ({ agent, writer }) => {
  const body = '\r\n하나 $& 둘\r\n\r\n```mermaid\r\npie\r\n```\r\n%%a%% \\%% <!-- b --> ![](gone.png)\r\n- [x] 셋 셋';
  const draft = draftOf(writer, body);
  const { id } = draft;
  const first = { old: '하나', new: '$1' };
  for (const [edit, words] of [
    [{ old: '없다', new: '' }, 'Edit 2: the post does not have'],
    [{ old: '셋', new: '' }, 'more than once'],
    [{ old: '나 $', new: '' }, 'Edits 1 and 2 overlap'],
  ] as const) {
    expect(await agent.refused('edit.no-match', 'edit_post', { id, edits: [first, edit] })).toContain(words);
  }
  await agent.call('edit_post', { id, edits: [{ old: '둘\n\n', new: '2\n\n새 줄<!-- c -->\n\n' }, first] });
  expect(draft.body).toBe(body.replace('하나', () => '$1').replace('둘\r\n\r\n', '2\r\n\r\n새 줄\r\n\r\n'));
  expect(writer.velog.uploads).toEqual([]);
});

test('edit_post keeps to the rules of a public post, and is not made twice after a lost reply', async ({
  agent,
  writer,
}) => {
  const live = writer.velog.addPost({ username: 'mina', title: 'Live', body: 'One' });
  const edits = [{ old: 'One', new: 'One Two' }];
  await agent.refused('agent.public', 'edit_post', { id: live.id, edits });
  const draft = draftOf(writer, 'One');
  writer.velog.fail('query', 'dropped', { skip: 2, times: 3 });
  expect((await agent.send('edit_post', { id: draft.id, edits })).isError).toBe(true);
  await agent.call('edit_post', { id: draft.id, edits });
  expect(draft.body).toBe('One Two');
});

test('a draft whose file has unsent edits is not published', async ({ agent, writer }) => {
  writer.write('글/post.md', post('draft: true'));
  const { id } = await agent.call('save_file', { path: '글/post.md' });
  writer.edit('글/post.md', 'Body', 'Newer');
  expect(await agent.refused('post.unsent-edits', 'publish_draft', { id })).toContain('글/post.md');
  await agent.call('save_file', { path: '글/post.md' });
  expect((await agent.call('publish_draft', { id })).warnings).toEqual([expect.stringContaining('draft: true')]);
  writer.edit('글/post.md', 'Newer', 'Newest');
  await agent.set({ allowPublic: true });
  await agent.refused('post.unsent-edits', 'update_post', { id, is_private: false });
});

test('a body gets the translation, the hiding and the warnings of a file', async ({ agent, writer }) => {
  const body = `글[^1] <section>\n\n> [!NOTE]\n> 안\n\n${HIDDEN.join('\n\n')}\n\n[^1]: 출처\n`;
  const fields = { title: '제목 %%SECRET%%', description: '%%SECRET%% 설명', tags: ['a%%SECRET%%'] };
  const { warnings } = await agent.call('create_draft', { ...fields, body });
  writer.write('post.md', post('', body.trimEnd()));
  const saved = await agent.call('save_file', { path: 'post.md' });
  const [given, filed] = writer.velog.posts;
  expect(given).toMatchObject({ title: '제목', url_slug: '제목', tags: ['a'], body: filed.body });
  expect(given.body).toMatch(/fn-1[^]*> \*\*참고\*\*/);
  expect(JSON.stringify(writer.velog.requests)).not.toContain('SECRET');
  expect(warnings).toContainEqual(expect.stringMatching(/^Line 1: Velog takes <section>/));
  expect(saved.warnings).toContainEqual(expect.stringMatching(/^Line 8: Velog takes <section>/));
});

test('publishing names the links that will be dead', async ({ agent, writer }) => {
  writer.velog.addPost({ username: 'mina', title: 'Live' });
  draftOf(writer, '');
  const body =
    '## 절\n\n[a](next.md) [b](https://velog.io/@mina/Draft) [c](/@mina/Live) [d](#절) [e](#없음) [f](https://x.io)';
  const { id } = await agent.call('create_draft', { title: 'A', body });
  await agent.set({ allowPublic: true });
  const dead = 'Links that readers cannot follow (3): next.md, https://velog.io/@mina/Draft, #없음';
  expect((await agent.call('publish_draft', { id, is_private: false }, 'Publish')).warnings).toEqual([dead]);
  expect(writer.questions[0].detail).toContain(dead);
});

test('check_file knows of a post that has just been published, here or on the web', async ({ agent, writer }) => {
  await agent.set({ allowPublic: true });
  for (const name of ['a', 'b']) writer.write(`${name}.md`, `# ${name}\n\nWords`);
  const { id } = await agent.call('save_file', { path: 'a.md' });
  await agent.call('save_file', { path: 'b.md' });
  writer.write('post.md', post('', '[a](a.md) [b](b.md)'));
  expect((await agent.call('check_file', { path: 'post.md' })).findings).toHaveLength(2);
  await agent.call('publish_draft', { id, is_private: false }, 'Publish');
  await writer.restart();
  expect(await writer.check()).toMatchObject([{ message: expect.stringContaining('"b" was not public') }]);
  Object.assign(writer.velog.posts[1], { is_temp: false, is_private: false });
  expect((await agent.call('check_file', { path: 'post.md' })).findings).toEqual([]);
});

test('small diagram text is told of before its upload', async ({ agent, writer }) => {
  const small = { width: 4000, textPx: 14 };
  const fence = (name: string) => `\`\`\`mermaid\ngraph LR; ${name}\n\`\`\`\n`;
  writer.renderer.replies.push(...Array.from({ length: 8 }, () => small));
  for (const name of ['a', 'b', 'c']) writer.write(`${name}.md`, fence(name));
  await expect(writer.save('a.md', { answers: [undefined] })).rejects.toThrow(Declined);
  await agent.refused('diagram.small-text', 'save_file', { path: 'b.md' });
  await agent.refused('diagram.small-text', 'create_draft', { title: 'D', body: fence('d') });
  expect(writer.velog.writes()).toEqual([]);
  await agent.call('save_file', { path: 'b.md' });
  await agent.call('check_file', { path: 'c.md' });
  await agent.call('save_file', { path: 'c.md' });
  await writer.save('a.md', { answers: ['Upload'] });
  expect(writer.velog.uploads).toHaveLength(3);
});

test('a pull does not count as reading what has changed', async ({ agent, writer }) => {
  const post = writer.velog.addPost({ username: 'mina', title: 'A', body: 'One', is_temp: true, is_private: true });
  await agent.call('get_post', { id: post.id });
  post.body += '\n\nAdded on the web';
  await agent.call('pull_post', { id: post.id });
  await agent.refused('post.changed', 'update_draft', { id: post.id, body: 'One!' });
});

test('a footnote that is added later gets the next number', async ({ agent, writer }) => {
  const { id } = await agent.call('create_draft', { title: 'A', body: '가[^1]\n\n나\n\n[^1]: 첫 출처' });
  const edits = [
    { old: '나', new: '나[^2]' },
    { old: '첫 출처', new: '첫 출처\n\n[^2]: 둘째' },
  ];
  await agent.call('edit_post', { id, edits });
  expect(writer.velog.posts[0].body.match(/fn-\d|---/g)).toEqual(['fn-1', 'fn-2', '---', 'fn-1', 'fn-2']);
});

test('the profile and a series lose their comments too, and an unclosed one is refused', async ({ agent, writer }) => {
  await agent.set({ allowProfile: true });
  await agent.call('update_about', { about: 'Hi <!-- SECRET --> [a](/Users/SECRET/a.pdf)' }, 'Update');
  await agent.call('update_profile', { short_bio: 'Bio %%SECRET%%' }, 'Update');
  await agent.call('create_series', { name: 'S %%SECRET%%' }, 'Create Series');
  await agent.refused('post.flawed', 'create_draft', { title: '제목 %%SECRET', body: 'B' });
  const sent = JSON.stringify(writer.velog.writes().map(({ variables }) => variables));
  expect(sent).toMatch(/"Hi .*a\.pdf.*"Bio ?".*"S"/);
  expect(sent).not.toContain('SECRET');
});
