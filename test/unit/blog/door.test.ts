// The rules that a host cannot leave out, since they lie behind `createBlog`.
import { existsSync } from 'node:fs';
import { expect } from 'vitest';
import { backUp } from '../../../src/backup/back-up';
import { Declined, type Question } from '../../../src/blog';
import { png } from '../../support/pictures';
import { post, problemOf, test } from '../../support/with-writer';

const ON_A_FILE = ['saveFile', 'pull', 'compare', 'openHistory', 'unpublish', 'checkFile', 'openFile', 'openCover'];

test.for(ON_A_FILE)('%s keeps an agent inside the workspace, and asks a person', async (action, { writer }) => {
  for (const name of ['../outside.md', '.hidden/post.md']) {
    writer.write(name, post());
    const file = writer.at(name);
    expect((await problemOf(writer.blog[action]({ file, caller: { ...writer.caller(), isAgent: true } }))).code).toBe(
      'agent.path',
    );
    await expect(writer.blog[action]({ file, caller: writer.caller({ answers: [undefined] }) })).rejects.toThrow(
      Declined,
    );
    expect(writer.questions.at(-1)!.detail).toContain(file);
  }
  expect(writer.velog.requests).toEqual([]);
});

test("a file that an agent saved from an extra folder still needs the person's click", async ({ writer }) => {
  writer.settings.extraFolders = [writer.scratch.at('extra')];
  writer.write('../extra/a.md', post());
  await writer.blog.saveFile({ file: writer.at('../extra/a.md'), caller: { ...writer.caller(), isAgent: true } });
  await expect(writer.save('../extra/a.md', { answers: [undefined] })).rejects.toThrow(Declined);
});

test('under readOnly, a command that saves, pulls or backs up asks first', async ({ writer }) => {
  writer.write('post.md', post());
  await writer.save();
  writer.settings.readOnly = true;
  writer.takeRequests();
  const caller = writer.caller({ answers: [undefined, undefined, undefined] });
  const file = writer.at('post.md');
  await expect(writer.blog.saveFile({ file, caller })).rejects.toThrow(Declined);
  await expect(writer.blog.pull({ file, caller })).rejects.toThrow(Declined);
  await expect(backUp(writer.blog, { folder: writer.at('backup'), caller })).rejects.toThrow(Declined);
  expect([writer.questions.length, writer.takeRequests(), existsSync(writer.at('backup'))]).toEqual([3, [], false]);
});

test('a question is answered by the id of a choice, and by nothing else', async ({ writer }) => {
  writer.write('post.md', post());
  const asked: Question[] = [];
  const publish = (answer: string) =>
    writer.blog.saveFile({
      ...{ file: writer.at('post.md'), publishes: true },
      caller: { ...writer.caller(), ask: (question) => Promise.resolve((asked.push(question), answer as never)) },
    });
  for (const answer of ['Publish', 'update', 'cancel']) await expect(publish(answer)).rejects.toThrow(Declined);
  expect((await publish('publish')).post.is_private).toBe(false);
  expect(asked[0]).toMatchObject({ id: 'publish', choices: ['publish-privately', 'publish'] });
});

test('in a batch a bad file stops no other, Pull is carried out, and a no stops the rest', async ({ writer }) => {
  const names = ['bad', 'behind', 'good', 'asked', 'last'].map((name) => `${name}.md`);
  for (const name of names) writer.write(name, `# ${name}\n\nWords`);
  await writer.save('behind.md');
  writer.velog.posts[0].body = 'Web';
  writer.write('bad.md', '![](none.png)');
  writer.write('../a.png', png());
  writer.write('asked.md', '![](../a.png)');
  const caller = writer.caller({ answers: ['Pull', undefined] });
  const { done, failures } = await writer.blog.saveFiles({ files: names.map(writer.at), caller });
  expect(done).toMatchObject([
    { result: { pulled: { action: 'updated' } } },
    { result: { saved: { action: 'created' } } },
  ]);
  expect(failures.map(({ item }) => item)).toEqual(['bad.md', 'asked.md'].map(writer.at));
  expect([writer.read('behind.md'), writer.velog.posts.length]).toEqual([expect.stringContaining('Web'), 2]);
});

test('a post with earlier versions and no file gets one to restore into', async ({ writer }) => {
  const { id } = writer.velog.addPost({ username: 'mina', title: 'Web', body: 'First', is_temp: true });
  const caller = writer.caller();
  expect([await writer.blog.openHistory({ id, caller }), existsSync(writer.at('Web.md'))]).toEqual([undefined, false]);
  await writer.blog.writePost({ content: { body: 'Second' }, existing: { id }, caller });
  const { file, versions, restore } = (await writer.blog.openHistory({ id, caller }))!;
  await restore(versions[0]);
  expect([file, writer.read('Web.md')]).toEqual([writer.at('Web.md'), expect.stringContaining('First')]);
});
