import { cpSync, mkdirSync, renameSync } from 'node:fs';
import path from 'node:path';
import { describe, expect } from 'vitest';
import { Declined } from '../../../src/blog';
import { backupOf } from '../../support/backups';
import { test } from '../../support/with-agent';
import { post } from '../../support/with-writer';
import type { Writer } from '../../support/writer';

const [OWN, COPY] = ['my/own/notes/Hello.md', 'backup/posts/Hello.md'];

/** The writer's file lies deeper than the backup's copy, so a search meets the copy first. */
async function withBackup(writer: Writer) {
  writer.write(OWN, post());
  const { id } = (await writer.save(OWN)).post;
  await backupOf(writer).run();
  return id;
}

function move(writer: Writer, from: string, to: string) {
  mkdirSync(path.dirname(writer.at(to)), { recursive: true });
  renameSync(writer.at(from), writer.at(to));
  return to;
}

const addPosts = ({ velog }: Writer, ...titles: string[]) =>
  titles.map((title) => velog.addPost({ username: 'mina', title, body: 'Body', is_private: true }));

const titlesOnVelog = ({ velog }: Writer) => velog.posts.map(({ title }) => title).sort();

async function inTheView(writer: Writer, id: string) {
  const { blog } = writer;
  const tracker = blog.trackStatus();
  await blog.posts.load();
  await tracker.update();
  return tracker.of(blog.posts.get(id)!).file;
}

describe("an untouched backup copy is no rival to the writer's file", () => {
  test.for<[string, (writer: Writer) => unknown]>([
    ['where it was', () => undefined],
    ['after a move', (writer) => move(writer, OWN, 'a/b/c/moved.md')],
    ['on another machine', (writer) => writer.restart('laptop')],
    ['with the line ends of Windows', (writer) => (writer.edit(COPY, /\n/g, '\r\n'), writer.restart('laptop'))],
    [
      'after the copy was saved while it was away',
      async (writer) => {
        move(writer, OWN, '../away.md');
        await writer.save(COPY);
        move(writer, '../away.md', OWN);
      },
    ],
    [
      'among many backups',
      async (writer) => {
        for (let day = 0; day < 12; day++)
          for (const folder of ['b', 'z/z/z'])
            cpSync(writer.at('backup'), writer.at(`${folder}${day}`), { recursive: true });
        await writer.restart('laptop');
      },
    ],
    [
      'after a run that was killed',
      async (writer) => {
        const backup = backupOf(writer);
        backup.write('.velog/unfinished-backup/journal', `\n${backup.manifest().posts[0].sha256}\n`);
        backup.forge(({ posts }) => posts.pop());
        await writer.restart('laptop');
      },
    ],
  ])('%s', async ([, change], { writer, agent }) => {
    const id = await withBackup(writer);
    const moved = await change(writer);
    const [own, copy] = [typeof moved === 'string' ? moved : OWN, writer.read(COPY)];
    expect(await writer.blog.fileOf(id)).toBe(writer.at(own));
    expect(await inTheView(writer, id)).toBe(writer.at(own));
    writer.edit(own, 'title: Hello', 'title: Retitled');
    expect(await writer.save(own)).toMatchObject({ action: 'updated', post: { id, title: 'Retitled' } });
    expect([titlesOnVelog(writer), writer.read(COPY)]).toEqual([['Retitled'], copy]);

    const again = move(writer, own, 'x/y/z/again.md');
    writer.velog.posts[0].body = 'Web\n';
    await agent.call('pull_post', { id });
    expect([writer.read(again).endsWith('Web\n'), writer.read(COPY)]).toEqual([true, copy]);
  });

  test('which is offered its old post when it has lost its id', async ({ writer }) => {
    const id = await withBackup(writer);
    writer.write(OWN, post('', 'More'));
    await writer.save(OWN, { answers: ['Update'] });
    expect(writer.velog.posts).toMatchObject([{ id, body: 'More\n' }]);
  });

  test('which was taken from that backup', async ({ writer }) => {
    addPosts(writer, 'Hello');
    await backupOf(writer).run();
    writer.write(OWN, writer.read(COPY));
    await writer.save(OWN);
    writer.edit(OWN, 'title: "Hello"', 'title: Retitled');
    await writer.save(OWN);
    await writer.restart('laptop');
    writer.edit(OWN, 'title: Retitled', 'title: Again');
    await writer.save(OWN);
    expect(titlesOnVelog(writer)).toEqual(['Again']);
  });

  test('when a folder is chosen for a new file', async ({ writer, agent }) => {
    addPosts(writer, 'A', 'B', 'C');
    await withBackup(writer);
    await agent.call('pull_post', { id: addPosts(writer, 'New')[0].id });
    expect(writer.read('my/own/notes/New.md')).toContain('Body');
  });

  test('when a broken link is mended', async ({ writer }) => {
    await withBackup(writer);
    const fixesIn = async (file: string) => {
      writer.write(file, post('', '[x](gone/posts/Hello.md)'));
      const [{ fixes }] = await writer.check(file);
      return fixes.flatMap(({ title }) => /^Use (.*)/.exec(title)?.[1] ?? []);
    };
    expect(await fixesIn('links.md')).toEqual([OWN]);
    expect(await fixesIn('backup/posts/links.md')).toEqual(['Hello.md', `../../${OWN}`]);
  });
});

describe('a backup copy that was edited is a file like any other', () => {
  test.for(['on disk', 'in the editor', 'and sent'])('%s', async (where, { writer }) => {
    await withBackup(writer);
    const edited = writer.read(COPY).replace('Body', 'Mine %%note%%');
    if (where !== 'in the editor') writer.write(COPY, edited);
    if (where === 'and sent') {
      await writer.save(COPY, { answers: ['Update'] });
      await backupOf(writer).run();
    }
    writer.edit(OWN, 'title: Hello', 'title: Retitled');
    const unsaved = new Map(where === 'in the editor' ? [[writer.at(COPY), edited]] : []);
    await expect(writer.save(OWN, { unsaved, answers: [undefined] })).rejects.toThrow(Declined);
    expect(writer.questions.at(-1)!.message).toContain(`as ${COPY}. Is it a new post?`);
  });
});

describe('a backup that is the only copy', () => {
  test('is opened, pulled into and retitled, though there is a second backup', async ({ writer, agent }) => {
    const [stored] = addPosts(writer, 'Hello');
    for (const name of ['backup', 'old/one']) await backupOf(writer, name).run();
    expect(await inTheView(writer, stored.id)).toBe(writer.at(COPY));
    writer.edit(COPY, 'title: "Hello"', 'title: Retitled');
    await writer.save(COPY);
    stored.body = 'Web\n';
    await agent.call('pull_post', { id: stored.id });
    expect([titlesOnVelog(writer), writer.read(COPY).endsWith('Web\n')]).toEqual([['Retitled'], true]);
  });

  test.for(['backup/posts/next.md', 'next.md'])(
    'still guards its post from a template: %s',
    async (file, { writer }) => {
      addPosts(writer, 'Hello');
      await backupOf(writer).run();
      writer.write(file, writer.read(COPY).replace('title: "Hello"', 'title: Next'));
      await writer.save(file, { answers: ['New Post'] });
      expect(titlesOnVelog(writer)).toEqual(['Hello', 'Next']);
    },
  );

  test.for([
    [[''], 'New.md'],
    [['backup'], 'backup/posts/New.md'],
    [['backup', 'site'], 'site/New.md'],
  ] as const)('gets new files only if nothing else is open: %j', async ([folders, expected], { writer }) => {
    addPosts(writer, 'A', 'B');
    await backupOf(writer).run();
    writer.editor.folders = folders.map(writer.at);
    const { file } = await writer.blog.pull({ id: addPosts(writer, 'New')[0].id, caller: writer.caller() });
    expect(file).toBe(writer.at(expected));
  });
});
