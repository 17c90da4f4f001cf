// The fixture is what release 0.1.0 left on disk and on Velog after it saved three notes of a vault.
import { expect } from 'vitest';
import released from '../../fixtures/dialects-0.1.0.json';
import { png } from '../../support/pictures';
import { startOnReleased } from '../../support/released-fixture';
import { test } from '../../support/with-writer';
import type { Writer } from '../../support/writer';

async function upgrade(writer: Writer, machine: string) {
  const { velog } = writer;
  for (const name of ['a', 'cover', '흐름.excalidraw']) writer.write(`${name}.png`, png(1));
  await startOnReleased(writer, released, machine);
  writer.takeRequests();
  return { 'note.md': velog.posts[1], 'gone.md': velog.posts[2] };
}

const CASES = (['note.md', 'gone.md'] as const).flatMap((name) =>
  ['storage', 'laptop'].map((machine) => [name, machine] as const),
);
const withoutRev = (text: string) => text.replace(/^velog_rev.*/m, '');

test.for(CASES)('%s is in sync, and is not sent again (%s)', async ([name, machine], { writer }) => {
  await upgrade(writer, machine);
  const file = writer.read(name);
  expect((await writer.blog.syncStatus(writer.asTyped(name)))?.state).toBe('in-sync');
  expect([await writer.compare(name), (await writer.save(name)).action]).toEqual([file, 'unchanged']);
  expect((await writer.save(name)).action).toBe('unchanged');
  expect(new Set(writer.takeRequests())).toEqual(new Set(['query']));
});

test.for(CASES)('a web edit is pulled into %s alone (%s)', async ([name, machine], { writer }) => {
  const stored = (await upgrade(writer, machine))[name];
  const file = writer.read(name);
  stored.body = stored.body.replace('끝 문단', '마지막 문단');
  // A machine that never synced the file has no base to merge with.
  await writer.pull(machine === 'laptop' ? ['Overwrite'] : [], name);
  expect(withoutRev(writer.read(name))).toBe(withoutRev(file).replace('끝 문단', '마지막 문단'));
});

test('edits on both sides merge, and the next save cleans the whole post', async ({ writer }) => {
  const stored = (await upgrade(writer, 'storage'))['note.md'];
  await writer.save('note.md');
  writer.edit('note.md', '오타', '고침');
  stored.body = stored.body.replace('끝 문단', '마지막 문단');
  expect((await writer.pull([], 'note.md')).conflicts).toEqual([]);
  await writer.save('note.md');
  expect(stored.body).toMatch(
    /고침[^]*\[힙\]\(https:..velog.io.@mina.힙\)은 \*\*빠르다\*\* 🎉[^]*\*\*팁\*\*[^]*마지막/,
  );
  expect(stored.body).not.toMatch(/\[\[|\{[{%]/);
  expect(stored.thumbnail).toContain('velcdn');
});
