import { randomUUID } from 'node:crypto';
import { readFileSync, renameSync, rmSync } from 'node:fs';
import { expect } from 'vitest';
import { anchorsIn } from '../../../src/markdown/links';
import { A, B, backupOf, cleanBackup, imageOf, reseal, type Backup } from '../../support/backups';
import { test } from '../../support/with-writer';
import type { Writer } from '../../support/writer';

const found = async (backup: Backup) => [
  ...new Set(
    (await backup.verify()).findings.map(
      ({ level, kind, file }) => `${level} ${kind} ${file.replace(/^images\/\w{16}.*/, 'IMAGE')}`,
    ),
  ),
];

test('an untouched backup is intact, however it was stored', async ({ writer }) => {
  const backup = await cleanBackup(writer);
  for (const name of ['.git/HEAD', '.DS_Store', 'posts/.DS_Store', 'images/Thumbs.db']) backup.write(name, 'x');
  renameSync(backup.at(B), backup.at(B.normalize('NFD')));
  for (const name of [A, 'manifest.json']) backup.write(name, `\uFEFF${backup.read(name).replaceAll('\n', '\r\n')}`);
  expect(await backup.verify()).toMatchObject({ status: 'intact', findings: [], skipped: undefined });
  expect(await backup.run()).toMatchObject({ written: 0, edited: [] });
});

test.for<[string, (backup: Backup, writer: Writer) => unknown, string[]]>([
  ['a deleted image', (backup) => rmSync(backup.at(imageOf(backup))), ['error missing IMAGE', `error missing ${A}`]],
  ['a deleted post', (backup) => rmSync(backup.at(B)), [`error missing ${B}`]],
  ['an image that never was', (backup) => reseal(backup, A, '\n![](../images/no.png)'), [`error missing ${A}`]],
  ['a link to no file', (backup) => reseal(backup, A, '\n[n](no.md#x "T")'), [`error missing ${A}`]],
  [
    'links with a title, query and fragment',
    (backup) => reseal(backup, A, `\n[n](${encodeURI('둘째.md?a#설치-방법')} "T") ![](../${imageOf(backup)}?v#f)`),
    [],
  ],
  ['a forged id', (backup) => backup.forge(({ posts }) => (posts[0].id = randomUUID())), [`error label ${A}`]],
  [
    'a forged visibility',
    (backup) => backup.forge(({ posts }) => (posts[1].visibility = 'public')),
    [`error label ${B}`],
  ],
  [
    'a visibility that only Velog contradicts',
    (_, { velog }) => (velog.posts[0].is_private = true),
    [`error label ${A}`],
  ],
  ['an id that only Velog contradicts', (_, { velog }) => velog.posts.pop(), [`error label ${B}`]],
  [
    'a changed image',
    (backup) =>
      backup.write(
        imageOf(backup),
        readFileSync(backup.at(imageOf(backup)))
          .fill(0, 40, 41)
          .reverse(),
      ),
    ['error changed IMAGE'],
  ],
  ['an emptied post', (backup) => backup.write(A, ''), [`error changed ${A}`]],
  ['an edited post', (backup) => backup.edit(A, '[x]', '[mine]'), [`edit changed ${A}`]],
  ['a post that changed on Velog', (_, { velog }) => (velog.posts[0].body += '!'), [`warning changed ${A}`]],
  ['a stray file', (backup) => backup.write('posts/stray.md', 'x'), ['error gap posts/stray.md']],
  ['a file beside the backup', (backup) => backup.write('README.md', 'x'), ['warning gap README.md']],
  ['a dropped entry', (backup) => backup.forge(({ images }) => images.pop()), ['error gap IMAGE']],
  [
    'a draft that is only on Velog',
    (_, { velog }) => velog.addPost({ username: 'mina', title: 'c', is_temp: true }),
    ['error gap manifest.json'],
  ],
  [
    'a heading that is not there',
    (backup) => reseal(backup, A, '\n[h](https://velog.io/@mina/둘째#없음)'),
    [`warning anchor ${A}`],
  ],
  [
    'a lost upload record',
    (backup) => rmSync(backup.at('.velog'), { recursive: true }),
    ['warning missing .velog/assets.jsonl'],
  ],
])('%s', async ([, plant, expected], { writer }) => {
  const backup = await cleanBackup(writer);
  plant(backup, writer);
  expect(await found(backup)).toEqual(expected);
  const status = expected[0]?.startsWith('error') ? 'faulty' : expected[0]?.startsWith('edit') ? 'changed' : 'intact';
  expect((await backup.verify()).status).toBe(status);
});

test('what is broken on Velog too is no error', async ({ writer }) => {
  writer.velog.addPost({
    username: 'mina',
    title: 'a',
    body: '![](image.png) [x](www.example.com) ![](blob:https://velog.io/1) [y](#no) df[[1]] {% link a.md %}',
  });
  const backup = backupOf(writer);
  await backup.run();
  expect(await found(backup)).toEqual([`warning missing ${A}`, `warning anchor ${A}`]);
});

test('offline, the files are still checked, and it says what was not', async ({ writer }) => {
  const backup = await cleanBackup(writer);
  backup.forge(({ posts }) => ([posts[0].visibility, posts[1].id] = ['draft', randomUUID()]));
  writer.velog.fail('query', 'dropped', { times: 3 });
  expect((await backup.verify()).skipped).toMatch(/not checked against Velog.*connection/);
  await writer.session.signOut();
  writer.takeRequests();
  expect((await backup.verify()).skipped).toContain('needs the sign-in of @mina');
  expect(await found(backup)).toEqual([`error label ${A}`, `error label ${B}`]);
  expect(writer.takeRequests()).toEqual([]);
});

test('headings get the ids that Velog gives them', () => {
  const body =
    '# A `b()` [c](d)\n\n# A `b()` [c](d)\n\n```\n# code\n```\n\n> ## _1._ 한글 &amp; snake_case ##\n\nUnder\n---';
  expect([...anchorsIn(body)]).toEqual(['a-b-c', 'a-b-c-1', '1-한글--snake_case', 'under']);
});
