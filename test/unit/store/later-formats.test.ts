import { homedir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { defaultStateFolder } from '../../../src/blog';
import { png } from '../../support/pictures';
import { post, problemOf, test } from '../../support/with-writer';

const LATER = '{"version":2,"anything":true}';

test.for(['posts/POST', 'agent-versions/POST', 'intents/edits/POST', 'upload-times/USER'])(
  'an entry in %s from a later release stops a save, and stays',
  async (entry, { writer }) => {
    writer.write('post.md', post());
    const { id } = (await writer.save()).post;
    const file = `storage/${entry.replace('POST', id).replace('USER', writer.user.id)}.json`;
    writer.scratch.write(file, LATER);
    writer.write('a.png', png());
    writer.edit('post.md', 'Body', entry.endsWith('USER') ? '![](a.png)' : 'Other');
    writer.takeRequests();
    const { code, message } = await problemOf(writer.save());
    expect([code, writer.velog.writes(), writer.scratch.read(file)]).toEqual(['format.newer', [], LATER]);
    expect(message).toContain(writer.scratch.at(file));
  },
);

test.for(['releases', 'agent-versions'])('nor is one in %s replaced or removed', async (folder, { writer }) => {
  writer.write('post.md', post());
  const { id } = (await writer.save()).post;
  writer.scratch.write(`storage/${folder}/${id}.json`, LATER);
  for (const click of ['Publish Privately', 'Publish']) await problemOf(writer.publish([click]));
  expect(writer.scratch.read(`storage/${folder}/${id}.json`)).toBe(LATER);
});

test('one that is met only after the write says that the post was saved', async ({ writer }) => {
  writer.write('post.md', post());
  const { id } = (await writer.save()).post;
  writer.scratch.write(`storage/releases/${id}.json`, LATER);
  expect((await problemOf(writer.publish(['Publish']))).message).toContain('The post was saved on Velog');
  expect(writer.velog.posts).toMatchObject([{ is_private: false }]);
});

test('a damaged entry is passed over', async ({ writer }) => {
  writer.write('post.md', post());
  const { id } = (await writer.save()).post;
  writer.scratch.write(`storage/posts/${id}.json`, '{"version":1,"sou');
  writer.edit('post.md', 'Body', 'Other');
  expect((await writer.save()).action).toBe('updated');
});

test('a sign-in from a later release is replaced only after signing out', async ({ writer }) => {
  writer.secret.value = LATER;
  const signIn = () => writer.blog.signIn(writer.velog.token('mina'));
  expect([(await problemOf(signIn())).code, writer.secret.value]).toEqual(['format.newer', LATER]);
  await writer.session.signOut();
  expect(await signIn()).toMatchObject({ username: 'mina' });
});

test.runIf(process.platform === 'linux')("the state folder is the user's own, unless a variable names another", () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const name of ['VELOG_STATE_DIR', 'XDG_STATE_HOME']) vi.stubEnv(name, '');
  expect(defaultStateFolder()).toBe(path.join(homedir(), '.local/state/velog-writer'));
  vi.stubEnv('VELOG_STATE_DIR', '/elsewhere');
  expect(defaultStateFolder()).toBe('/elsewhere');
});
