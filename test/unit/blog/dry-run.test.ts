import { expect } from 'vitest';
import { png } from '../../support/pictures';
import { post, problemOf, test } from '../../support/with-writer';
import type { Writer } from '../../support/writer';

async function dryRun(writer: Writer, name = 'post.md', publishes = false) {
  const [text, writes] = [writer.read(name), writer.velog.writes().length];
  const planned = await writer.onFile(name, {}, (request) => writer.blog.planFile({ ...request, publishes }));
  expect([writer.read(name), writer.velog.writes().length]).toEqual([text, writes]);
  return planned;
}

test('says what a save would upload, ask and send', async ({ writer }) => {
  writer.write('a.png', png());
  writer.write('post.md', post('series: New', '%%mine%%Words ![](a.png)'));
  const { input, ...planned } = await dryRun(writer, 'post.md', true);
  expect(planned).toEqual({
    action: 'created',
    uploads: ['a.png'],
    changes: [],
    newSeries: 'New',
    questions: ['publish', 'create-series'],
  });
  const { post: stored } = await writer.publish(['Publish', 'Create Series']);
  const withoutAddress = (body: string) => body.replace(/https:[^)]+/, '');
  expect(withoutAddress(input!.body)).toBe(withoutAddress(stored.body));
  expect(await dryRun(writer)).toMatchObject({ action: 'unchanged', questions: [] });
  writer.edit('post.md', 'Words', 'Other');
  expect(await dryRun(writer)).toMatchObject({ action: 'updated', uploads: [], questions: ['update'] });
});

test('stops at a question about the file itself, and is refused where a save is', async ({ writer }) => {
  writer.write('post.md', post());
  await writer.save();
  for (const name of ['copy.md', '../outside.md']) writer.write(name, writer.read('post.md'));
  expect(await dryRun(writer, 'copy.md')).toMatchObject({ action: 'undecided', questions: ['copy'] });
  expect(await dryRun(writer, '../outside.md')).toMatchObject({ action: 'undecided', questions: ['outside-file'] });
  writer.velog.posts.length = 0;
  expect(await dryRun(writer)).toMatchObject({ action: 'undecided', questions: ['deleted-post'] });
  writer.write('bad.md', '![](none.png)');
  expect((await problemOf(dryRun(writer, 'bad.md'))).code).toBe('file.flawed');
});
