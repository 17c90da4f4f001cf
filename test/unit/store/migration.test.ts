import fs, { readdirSync, statSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { describe, expect, onTestFinished, vi } from 'vitest';
import { allBytesIn } from '../../support/files';
import { png } from '../../support/pictures';
import { atEveryCrashPoint, startChild, together } from '../../support/processes';
import { layOutReleasedState } from '../../support/released-state';
import { problemOf, test } from '../../support/with-writer';
import type { Writer } from '../../support/writer';

type Released = Awaited<ReturnType<typeof layOutReleasedState>>;

async function upgrade(writer: Writer, ...editors: string[]) {
  for (const editor of editors) {
    await writer.restart('storage', writer.scratch.at(editor));
    await writer.blog.history.versions('any');
  }
}

/** Each line that either editor stored is in the state folder, and nothing is left behind. */
function expectAllMoved(writer: Writer, { storedBy }: Released) {
  const state = Buffer.from(allBytesIn(writer.scratch.at('storage')), 'latin1').toString();
  for (const editor of ['code', 'cursor']) {
    for (const [name, text] of storedBy(editor)) {
      const parts = name.startsWith('upload-times') ? text.match(/\d{13}/g)! : text.trim().split('\n');
      for (const part of parts) expect(state, `${editor}/${name}`).toContain(part);
    }
    expect(readdirSync(writer.scratch.at(editor))).toEqual([]);
  }
}

test("one editor's files all move, byte for byte, into a folder that only the user can read", async ({ writer }) => {
  const { storedBy } = await layOutReleasedState(writer);
  writer.scratch.write('code/relay/relay.cjs', '');
  await writer.restart('new', writer.scratch.at('code'));
  await writer.blog.history.versions('any');
  expect(new Set([...storedBy('code').keys()].map((name) => name.split('/')[0])).size).toBe(12);
  for (const [name, text] of storedBy('code')) expect(writer.scratch.read(`new/${name}`), name).toBe(text);
  expect(readdirSync(writer.scratch.at('code'))).toEqual(['relay']);
  if (process.platform !== 'win32') expect(statSync(writer.scratch.at('new')).mode & 0o077).toBe(0);
});

test('a damaged entry in the shared folder gives way, and files that cannot be removed stop nothing', async ({
  writer,
}) => {
  const { storedBy, shared } = await layOutReleasedState(writer);
  const name = `posts/${shared.id}.json`;
  writer.scratch.write(`new/${name}`, '{"version":1,"sou');
  const { rm } = fs.promises;
  const readOnly = vi
    .spyOn(fs.promises, 'rm')
    .mockImplementation((file, options) =>
      String(file).startsWith(writer.scratch.at('code'))
        ? Promise.reject(Object.assign(new Error(), { code: 'EROFS' }))
        : rm(file, options),
    );
  syncBuiltinESMExports();
  onTestFinished(() => {
    readOnly.mockRestore();
    syncBuiltinESMExports();
  });
  await writer.restart('new', writer.scratch.at('code'));
  await writer.blog.history.versions('any');
  expect(writer.scratch.read(`new/${name}`)).toBe(storedBy('code').get(name));
});

describe.for([
  ['code', 'cursor'],
  ['cursor', 'code'],
])('after %s and then %s have moved in', (editors) => {
  test('nothing is lost, also from one disk to another', async ({ writer }) => {
    const released = await layOutReleasedState(writer);
    const link = vi.spyOn(fs.promises, 'link').mockRejectedValue(Object.assign(new Error(), { code: 'EXDEV' }));
    syncBuiltinESMExports();
    onTestFinished(() => {
      link.mockRestore();
      syncBuiltinESMExports();
    });
    await upgrade(writer, ...editors);
    expect(link).toHaveBeenCalled();
    expectAllMoved(writer, released);
    expect(JSON.parse(writer.scratch.read(`storage/posts/${released.shared.id}.json`)).source).toContain('Third');
  });

  test('the history has the versions of both, and the later sync counts', async ({ writer }) => {
    const { shared } = await layOutReleasedState(writer);
    await upgrade(writer, ...editors);
    const { versions } = (await writer.history('shared.md'))!;
    const texts = versions.map((version) => ('post' in version ? version.post.body : version.text));
    for (const words of [/^First\n/, /^Second\n\nFrom the web/, /Second\n\nMiddle/])
      expect(texts).toContainEqual(expect.stringMatching(words));
    expect(JSON.parse(writer.scratch.read(`storage/posts/${shared.id}.json`)).source).toContain('Third');
    expect((await writer.save('shared.md')).action).toBe('unchanged');
  });

  test('a file that the other editor synced last still merges with no question', async ({ writer }) => {
    const { shared } = await layOutReleasedState(writer);
    // Nothing else has the version that this file was based on.
    for (const part of ['code/backup-bases', 'cursor/history']) fs.rmSync(writer.scratch.at(part), { recursive: true });
    await upgrade(writer, ...editors);
    writer.write('shared.md', writer.scratch.read('older.md').replace('End', 'Mine'));
    expect((await writer.pull([], 'shared.md')).conflicts).toEqual([]);
    await writer.save('shared.md');
    expect(shared.body).toBe('Third\n\nFrom the web\n\nMine\n');
  });

  test('lost replies are settled, uploads are known, and a hidden post is noticed', async ({ writer }) => {
    const { lost, edited, published, uploads } = await layOutReleasedState(writer);
    await upgrade(writer, ...editors);
    expect((await writer.save('lost.md')).post.id).toBe(lost.id);
    writer.edit('edited.md', 'After', 'Later');
    await writer.save('edited.md');
    expect([edited.body, writer.velog.posts.length]).toEqual(['Later\n', 5]);
    writer.write('new.md', '![](1.png) ![](2.png)');
    for (const seed of [1, 2]) writer.write(`${seed}.png`, png(seed));
    expect((await writer.save('new.md')).post.body).toBe(`![](${uploads[0]}) ![](${uploads[1]})`);
    published.is_private = true;
    expect((await writer.save('public.md')).notes).toMatchObject([{ text: expect.stringContaining('made private') }]);
  });
});

test('an entry from a later release is not replaced by it', async ({ writer }) => {
  const { shared, storedBy } = await layOutReleasedState(writer);
  const name = `posts/${shared.id}.json`;
  writer.scratch.write(`storage/${name}`, '{"version":2}');
  fs.utimesSync(writer.scratch.at(`storage/${name}`), 0, 0);
  await upgrade(writer, 'code');
  expect(writer.scratch.read(`storage/${name}`)).toBe('{"version":2}');
  expect(allBytesIn(writer.scratch.at('storage/superseded'))).toBe(storedBy('code').get(name));
});

test('one that fails stops a save, and goes on with the next', async ({ writer }) => {
  const { shared } = await layOutReleasedState(writer);
  writer.scratch.write('storage/history', 'In the way');
  await writer.restart('storage', writer.scratch.at('cursor'));
  writer.edit('shared.md', 'End', 'Mine');
  expect([(await problemOf(writer.save('shared.md'))).code, writer.velog.writes()]).toEqual(['disk.failed', []]);
  fs.rmSync(writer.scratch.at('storage/history'));
  await writer.save('shared.md');
  expect(await writer.blog.history.versions(shared.id)).toHaveLength(2);
});

test('two windows of each editor can start at once', { tags: ['slow'] }, async ({ writer }) => {
  const released = await layOutReleasedState(writer);
  const starting = (editor: string) =>
    startChild(writer, 'saveFile', [{ file: writer.at('shared.md') }], { formerFolder: writer.scratch.at(editor) });
  const outcomes = await together(['code', 'cursor', 'code', 'cursor'].map(starting));
  expect(outcomes.map(({ action }) => action)).toEqual(Array(4).fill('unchanged'));
  // Those saves have rewritten the record that was the later one.
  const storedBy = (editor: string) =>
    new Map(
      [...released.storedBy(editor)].filter(
        ([name]) => !name.includes(`posts/${released.shared.id}`) && !name.startsWith('clues'),
      ),
    );
  expectAllMoved(writer, { ...released, storedBy });
});

test('one that is killed at any point goes on at the next start', { tags: ['slow'], timeout: 600_000 }, async () => {
  const points = await atEveryCrashPoint(async (writer, run) => {
    const released = await layOutReleasedState(writer);
    await upgrade(writer, 'code');
    await run('openHistory', { id: 'none' }, { formerFolder: writer.scratch.at('cursor') });
    await upgrade(writer, 'cursor');
    expectAllMoved(writer, released);
    expect(JSON.parse(writer.scratch.read(`storage/posts/${released.shared.id}.json`)).source).toContain('Third');
  });
  expect(points).toBeGreaterThan(30);
});
