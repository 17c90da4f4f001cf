import fs, { existsSync, readdirSync, renameSync, rmdirSync, utimesSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import path from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { png } from '../../support/pictures';
import { post, problemOf, test } from '../../support/with-writer';
import type { Writer } from '../../support/writer';

/** Does what another process does to every lock that is held, when this one next writes into a folder of the state. */
function takeLocksAt(writer: Writer, folder: string) {
  const [locks, { writeFile }] = [writer.scratch.at('storage/locks'), fs.promises];
  const spy = vi.spyOn(fs.promises, 'writeFile').mockImplementation((to, ...rest) => {
    const held = (to as string).includes(path.join('storage', folder)) ? readdirSync(locks) : [];
    for (const name of held.filter((each) => each.endsWith('.lock'))) {
      writeFileSync(path.join(locks, name.replace('.lock', '.taken')), 'another process');
      rmdirSync(path.join(locks, name));
    }
    return writeFile(to, ...rest);
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
}

test.for([
  ['a creation', 'intents'],
  ['an edit', 'intents'],
  ['an upload', 'upload-times'],
])('a lock that is lost at the last disk write before %s stops it', async ([kind, folder], { writer }) => {
  writer.write('a.png', png());
  writer.write('post.md', post());
  if (kind === 'an edit') await writer.save();
  writer.edit('post.md', 'Body', kind === 'an upload' ? '![](a.png)' : 'Other');
  writer.takeRequests();
  takeLocksAt(writer, folder);
  expect([(await problemOf(writer.save())).code, writer.velog.writes()]).toEqual(['lock.lost', []]);
});

test('a take-over from before the clock was set back stops nothing', async ({ writer }) => {
  writer.write('post.md', post());
  const locks = writer.scratch.at('storage/locks');
  let held: string[] = [];
  writer.velog.before('writePost', () => (held = readdirSync(locks)));
  await writer.save();
  const later = new Date(Date.now() + 9 * 3_600_000);
  for (const name of held) {
    const mark = path.join(locks, name.replace('.lock', '.taken'));
    writeFileSync(mark, String(later.getTime()));
    utimesSync(mark, later, later);
  }
  writer.edit('post.md', 'Body', 'Other');
  expect([held.length, (await writer.save()).action]).toEqual([2, 'updated']);
});

test('a new file that is moved while its question is open makes no post that no file owns', async ({ writer }) => {
  writer.write('post.md', post());
  const moveAndAgree = () => (renameSync(writer.at('post.md'), writer.at('moved.md')), 'Publish');
  expect((await problemOf(writer.publish([moveAndAgree]))).code).toBe('file.missing');
  expect([writer.velog.writes(), existsSync(writer.at('post.md'))]).toEqual([[], false]);
});
