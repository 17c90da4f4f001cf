import { existsSync } from 'node:fs';
import { expect } from 'vitest';
import { Declined } from '../../../src/blog';
import { png } from '../../support/pictures';
import { post, test } from '../../support/with-writer';

const notesOf = ({ notes }: { notes: { text: string }[] }) => notes.map(({ text }) => text).join(' ');

test('one dialog names all that goes public, and nothing is sent before the click', async ({ writer }) => {
  const { velog } = writer;
  velog.addSeries({ username: 'mina', name: 'Notes' });
  velog.addPost({ username: 'mina', title: 'Hello', tags: ['c'] });
  writer.write('a.png', png(1));
  writer.write('b.png', png(2));
  writer.write('post.md', post('tags: [C++]\nseries: Notes\nthumbnail: b.png', '![](a.png)'));
  await expect(writer.publish([undefined])).rejects.toThrow(Declined);
  expect(velog.writes()).toEqual([]);
  const [{ message, detail, buttons }] = writer.questions;
  expect(buttons).toEqual(['Publish Privately', 'Publish']);
  for (const fact of [
    '"Hello"',
    '@mina',
    'https://velog.io/@mina/Hello',
    'Tags: C++',
    'Series: Notes',
    'Images (2): b.png, a.png',
  ]) {
    expect(`${message} ${detail}`).toContain(fact);
  }
  expect(detail).not.toMatch(/velcdn|spam/);

  const saved = await writer.publish(['Publish']);
  expect(saved.post).toMatchObject({ is_temp: false, is_private: false, series: { name: 'Notes' } });
  expect(notesOf(saved)).toMatch(/tags as: c\..*slug "Hello-\w{8}"/);
  expect(await writer.publish([])).toMatchObject({ action: 'unchanged' });
});

test('a draft is published privately, then publicly, then updated with a warning about its slug', async ({
  writer,
}) => {
  writer.write('post.md', post());
  await writer.save();
  expect((await writer.publish(['Publish Privately'])).post).toMatchObject({ is_temp: false, is_private: true });
  expect((await writer.publish(['Publish'])).post.is_private).toBe(false);
  writer.edit('post.md', 'title: Hello', 'title: Hello\nslug: new');
  expect((await writer.publish(['Update'])).post).toMatchObject({ url_slug: 'new', is_private: false });
  expect(writer.questions.at(-1)?.detail).toContain('https://velog.io/@mina/Hello will stop working');
  expect(writer.velog.posts).toHaveLength(1);
});

test('a new account is warned, and a post that Velog hides later is marked until the writer decides', async ({
  writer,
}) => {
  writer.user.is_trusted = false;
  writer.write('post.md', post());
  const { id } = (await writer.publish(['Publish'])).post;
  expect(writer.questions[0].detail).toContain('spam filter');
  writer.velog.runSpamJob();
  await writer.restart();
  expect(notesOf(await writer.save())).toContain('since been made private');
  await writer.publish(['Publish Privately']);
  expect(existsSync(writer.scratch.at(`storage/releases/${id}.json`))).toBe(false);
});

test('a post that Velog stores as private is reported so', async ({ writer }) => {
  writer.user.is_blocked = true;
  writer.write('post.md', post());
  expect(notesOf(await writer.publish(['Publish']))).toContain('Velog made the post private');
});

test.for([
  ['Unpublish', true],
  ['Make Private', false],
] as const)('%s says what cannot be recalled, and sends no edit of the file', async ([button, is_temp], { writer }) => {
  writer.write('post.md', post());
  const { id } = (await writer.publish(['Publish'])).post;
  writer.edit('post.md', 'Body', 'Unsent');
  const saved = await writer.blog.unpublish({ id: id, caller: writer.caller({ answers: [button] }) });
  expect(writer.questions[1].detail).toContain('cannot be recalled');
  expect(saved).toMatchObject({ post: { is_temp, is_private: true, body: 'Body\n' }, notes: [] });
  expect(await writer.save()).toMatchObject({ action: 'updated', post: { is_temp }, notes: [] });
});

test('a private post becomes a draft only after a click', async ({ writer }) => {
  const { id } = writer.velog.addPost({ username: 'mina', title: 'A', is_private: true });
  await expect(writer.blog.unpublish({ id: id, caller: writer.caller({ answers: [undefined] }) })).rejects.toThrow(
    Declined,
  );
  expect(writer.velog.writes()).toEqual([]);
});

test('every replaced version is listed, and is restored around what was never sent', async ({ writer }) => {
  writer.write('a.png', png());
  writer.write('post.md', '# Title\n\n%%why%%\nFirst ![](a.png)\n');
  const { id } = (await writer.save()).post;
  const agent = { ...writer.caller(), isAgent: true };
  writer.velog.advance(1000);
  await writer.blog.writePost({ content: { body: 'Agent', slug: 'moved' }, existing: { id }, caller: agent });
  writer.velog.advance(1000);
  await writer.pull();
  writer.velog.advance(1000);
  writer.edit('post.md', 'Agent', 'Third');
  await writer.save();
  const { versions, restore } = (await writer.history())!;
  expect(versions.map(({ origin }) => origin)).toEqual(['agent', 'copy', 'file']);

  writer.takeRequests();
  const before = writer.read('post.md');
  await restore(versions[2]);
  expect(writer.read('post.md')).toBe(before.replace('Third', 'First ![](a.png)'));
  expect(writer.takeRequests()).toEqual([]);
  expect(await writer.blog.history.fileCopies(id)).toContainEqual(expect.objectContaining({ text: before }));
  expect((await writer.save()).post).toMatchObject({ url_slug: 'moved', body: expect.stringContaining('First') });
});

test.for([
  ['', /It has no text\./],
  ['List<Order> a[^1] <div>\n\n[^1]: n', /begins: List<Order> a\[1\][^]*may look wrong on Velog: 1\./],
] as const)('the dialog for %j says what a reader would notice', async ([body, words], { writer }) => {
  writer.write('post.md', `---\ntitle: T\n---\n${body}`);
  await writer.publish(['Publish']);
  expect(writer.questions[0].detail).toMatch(words);
});
