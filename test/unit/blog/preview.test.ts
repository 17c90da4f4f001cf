import { expect } from 'vitest';
import type { LocalPicture } from '../../../webview/post/protocol';
import { png } from '../../support/pictures';
import { post, test } from '../../support/with-writer';

test('the page is what a save sends, with the line of the file for each of its lines', async ({ writer }) => {
  writer.write('post.md', '---\ntags: [a]\n---\n# 제목\n\n%%\n비밀\n%%\n글\n1) 하나\n\n$$x$$\n\n끝');
  const { page } = await writer.blog.preview(writer.asTyped());
  expect(page).toMatchObject({ title: '제목', tags: ['a'], author: 'mina', body: (await writer.save()).post.body });
  const lineOf = (text: string) => page.lines[page.body.split('\n').indexOf(text)];
  expect(['글', '1. 하나', 'x', '끝'].map(lineOf)).toEqual([9, 10, 12, 14]);
});

test('a key that the file lacks shows the value that Velog keeps', async ({ writer }) => {
  writer.write('post.md', post('description: Kept\ntags: [a]'));
  await writer.save();
  writer.edit('post.md', 'description: Kept\ntags: [a]', 'tags: []');
  expect((await writer.blog.preview(writer.asTyped())).page).toMatchObject({ description: 'Kept', tags: [] });
});

test('a picture is sent to the page once, and one from outside the workspace only after a click', async ({
  writer,
}) => {
  writer.write('a.png', png(1));
  writer.scratch.write('outside.png', png(2));
  writer.write('post.md', '![](a.png) ![](../outside.png)\n\n```mermaid\nflowchart LR\n  A --> B\n```');
  const sent: LocalPicture[] = [];
  const pictures = writer.blog.previewPictures(writer.renderer, (picture) => sent.push(picture));
  const update = async () => {
    await pictures.update(await writer.blog.preview(writer.asTyped()), new AbortController().signal);
    return sent.splice(0);
  };
  const first = await update();
  expect(first.map(({ bytes, isHeld }) => [bytes !== undefined, isHeld])).toEqual([
    [true, false],
    [false, true],
    [true, false],
  ]);
  expect(await update()).toEqual([]);
  pictures.allow(first[1].address);
  expect(await update()).toMatchObject([{ bytes: new Uint8Array(png(2)) }]);
  expect([writer.renderer.drawings.length, writer.velog.requests]).toEqual([1, []]);
});
