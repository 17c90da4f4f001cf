// @module-tag slow
import { setTimeout } from 'node:timers/promises';
import { expect } from 'vitest';
import { png } from '../../support/pictures';
import { ageLocks, startChild, together, type ChildOptions } from '../../support/processes';
import { post, test } from '../../support/with-writer';
import type { Writer } from '../../support/writer';

const eight = <Item>(make: (index: number) => Item) => Array.from({ length: 8 }, (_, index) => make(index));
const saving = (writer: Writer, options?: ChildOptions, request = {}) =>
  startChild(writer, 'saveFile', [{ file: writer.at('post.md'), ...request }], options);
const actionsOf = (outcomes) => outcomes.map(({ action, failed }) => action ?? failed).sort();

/** A process that is publishing the file, and so holds its lock until `answer` is called. */
async function atDialog(writer: Writer) {
  writer.write('post.md', post());
  let answer!: (choice: 'publish') => void;
  const holder = saving(writer, { answer: () => new Promise((resolve) => (answer = resolve)) }, { publishes: true });
  const ended = holder.go();
  await expect.poll(() => holder.questions, { timeout: 30_000 }).toMatchObject([{ id: 'publish' }]);
  return { ...holder, ended, answer: () => answer('publish') };
}

test('eight processes that save one new file make one draft, and upload its picture once', async ({ writer }) => {
  writer.write('a.png', png());
  writer.write('post.md', post('', '![](a.png)'));
  const children = eight(() => saving(writer));
  expect(actionsOf(await together(children))).toEqual(['created', ...Array(7).fill('unchanged')]);
  expect([writer.velog.posts.length, writer.velog.uploads.length]).toEqual([1, 1]);
  expect(children.flatMap(({ questions }) => questions)).toEqual([]);
});

test('forty uploads by eight processes are all recorded and all counted', async ({ writer }) => {
  const uploading = (child: number) => {
    const names = [0, 1, 2, 3, 4].map((turn) => `${child * 5 + turn}.png`);
    for (const name of names) writer.write(name, png(parseInt(name)));
    return startChild(
      writer,
      'uploadImage',
      names.map((name) => ({ file: writer.at(name) })),
    );
  };
  // One account may upload twenty a minute.
  const children = [0, 1, 2, 3].map(uploading);
  const joon = writer.velog.addUser({ username: 'joon' });
  await writer.blog.signIn(writer.velog.token('joon'));
  await together([...children, ...[4, 5, 6, 7].map(uploading)]);

  const recorded = writer.read('.velog/assets.jsonl').trim().split('\n');
  expect(recorded.map((line) => JSON.parse(line).url).sort()).toEqual(
    writer.velog.uploads.map(({ url }) => url).sort(),
  );
  expect(recorded).toHaveLength(40);
  for (const { id } of [writer.user, joon])
    expect(JSON.parse(writer.scratch.read(`storage/upload-times/${id}.json`)).times).toHaveLength(20);
});

test('eight processes with the same picture upload it once', async ({ writer }) => {
  writer.write('a.png', png());
  const outcomes = await together(eight(() => startChild(writer, 'uploadImage', [{ file: writer.at('a.png') }])));
  expect(outcomes.map(({ url }) => url)).toEqual(eight(() => writer.velog.uploads[0].url));
  expect(writer.velog.uploads).toHaveLength(1);
});

test('of eight posts that are published at once, five go out', async ({ writer }) => {
  const publishing = (index: number) => {
    writer.write(`${index}.md`, `# Post ${index}\n\nWords`);
    return startChild(writer, 'saveFile', [{ file: writer.at(`${index}.md`), publishes: true }]);
  };
  expect(actionsOf(await together(eight(publishing)))).toEqual([
    ...Array(5).fill('created'),
    ...Array(3).fill('publish.rate'),
  ]);
});

test('agents in eight processes create thirty posts an hour between them', async ({ writer }) => {
  const drafts = (child: number) =>
    [0, 1, 2, 3, 4].map((turn) => ({ content: { title: `${child} ${turn}`, body: 'B' } }));
  const outcomes = await together(eight((child) => startChild(writer, 'writePost', drafts(child), { isAgent: true })));
  expect(actionsOf(outcomes)).toEqual([...Array(10).fill('agent.rate'), ...Array(30).fill('created')]);
});

test('eight pulls of a post make one file', async ({ writer }) => {
  const { id } = writer.velog.addPost({ username: 'mina', title: 'Web', body: 'Words' });
  const outcomes = await together(eight(() => startChild(writer, 'pull', [{ id }])));
  expect(actionsOf(outcomes)).toEqual(['created', ...Array(7).fill('unchanged')]);
});

test("a process at a dialog keeps its file's lock for longer than a killed one would, and holds up no other file", async ({
  writer,
}) => {
  const holder = await atDialog(writer);
  const waiter = saving(writer);
  const waited = waiter.go();
  writer.write('other.md', '# Other\n\nWords');
  expect((await writer.save('other.md')).action).toBe('created');
  await setTimeout(13_000);
  expect([waiter.progress.at(-1), writer.velog.posts.length]).toEqual([expect.stringContaining('another window'), 1]);
  holder.answer();
  expect(actionsOf([...(await holder.ended), ...(await waited)])).toEqual(['created', 'unchanged']);
});

test('a wait for a lock can be cancelled', async ({ writer }) => {
  const holder = await atDialog(writer);
  await expect(writer.save('post.md', { signal: AbortSignal.timeout(300) })).rejects.toMatchObject({
    name: 'AbortError',
  });
  holder.answer();
  expect(actionsOf(await holder.ended)).toEqual(['created']);
});

test('eight that wait for a killed process go on by themselves, one at a time', async ({ writer }) => {
  const holder = await atDialog(writer);
  const waiters = together(eight(() => saving(writer)));
  holder.child.kill('SIGKILL');
  expect(actionsOf(await waiters)).toEqual(['created', ...Array(7).fill('unchanged')]);
});

test('a lock from before the clock was set back holds up nobody', async ({ writer }) => {
  const holder = await atDialog(writer);
  holder.child.kill('SIGKILL');
  await holder.ended;
  ageLocks(writer, -3_600_000);
  expect((await writer.save()).action).toBe('created');
});

test.skipIf(process.platform === 'win32')(
  'a process that was paused until it lost its lock sends nothing',
  async ({ writer }) => {
    const holder = await atDialog(writer);
    holder.child.kill('SIGSTOP');
    expect((await writer.save()).action).toBe('created');
    holder.child.kill('SIGCONT');
    holder.answer();
    expect([actionsOf(await holder.ended), writer.velog.posts.length]).toEqual([['lock.lost'], 1]);
  },
);

/** Pauses a process at its next read of Velog, until `meanwhile` is done. */
async function pausedAtRead(writer: Writer, holder: ReturnType<typeof startChild>, meanwhile: () => Promise<unknown>) {
  const paused = new Promise((resolve) => writer.velog.before('query', () => resolve(holder.child.kill('SIGSTOP'))));
  const ended = holder.go();
  await paused;
  await meanwhile().finally(() => holder.child.kill('SIGCONT'));
  return actionsOf(await ended);
}

test.skipIf(process.platform === 'win32')(
  "a process that lost only the account's lock sends nothing",
  async ({ writer }) => {
    writer.write('post.md', post());
    writer.write('other.md', '# Other\n\nWords');
    const actions = await pausedAtRead(writer, saving(writer), () => writer.save('other.md'));
    expect([actions, writer.velog.posts.map(({ title }) => title)]).toEqual([['lock.lost'], ['Other']]);
  },
);

test.skipIf(process.platform === 'win32')('a pull that lost its lock leaves the file alone', async ({ writer }) => {
  writer.write('post.md', post());
  await writer.save();
  const [stored] = writer.velog.posts;
  stored.body = 'Older\n';
  const actions = await pausedAtRead(writer, startChild(writer, 'pull', [{ file: writer.at('post.md') }]), async () => {
    // By now Velog has answered the paused process.
    await setTimeout(1_000);
    stored.body = 'Newer\n';
    await writer.pull();
  });
  expect([actions, writer.read('post.md')]).toEqual([['lock.lost'], expect.stringContaining('Newer')]);
});
