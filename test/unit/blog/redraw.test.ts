import { rmSync } from 'node:fs';
import { expect } from 'vitest';
import { png } from '../../support/pictures';
import { plansOf } from '../../support/plans';
import { post, test } from '../../support/with-writer';
import type { Writer } from '../../support/writer';

const FENCE = '```mermaid\nsequenceDiagram\n  A->>B: hello\n```';
const pictureOf = (colour: number) => ({ pngBase64: png(colour).toString('base64') });
const urlsIn = ({ velog }: Writer) => Array.from(velog.posts[0].body.matchAll(/\((https.*?)\)/g), ([, url]) => url);
const redraw = (writer: Writer) =>
  writer.blog.saveFile({ file: writer.at('post.md'), redraws: true, caller: writer.caller() });

test('a long diagram becomes several pictures, which any machine knows for the one fence', async ({ writer }) => {
  writer.write('post.md', post('', `Before\n\n${FENCE}\n\nAfter`));
  writer.renderer.replies.push({ parts: 3 }, pictureOf(1), pictureOf(2), pictureOf(3));
  await writer.save();
  const [second, third, first] = writer.velog.uploads.map(({ url }) => url);
  const pictures = `![Sequence diagram](${first}) ![Sequence diagram (2)](${second}) ![Sequence diagram (3)](${third})`;
  expect(writer.velog.posts[0].body).toBe(`Before\n\n${pictures}\n\nAfter\n`);

  writer.velog.posts[0].body = writer.velog.posts[0].body.replace('After', 'Typed on the web');
  await writer.pull();
  expect(writer.read('post.md')).toContain(`Before\n\n${FENCE}\n\nTyped on the web`);
  await writer.restart('laptop');
  writer.edit('post.md', 'Before', 'Edited');
  await writer.save();
  expect([urlsIn(writer), writer.velog.uploads.length]).toEqual([[first, second, third], 3]);
});

test('a redraw replaces a picture only if it comes out differently, and every machine keeps the new one', async ({
  writer,
}) => {
  writer.write('post.md', post('', `${FENCE}\n\nText`));
  await writer.save();
  expect(await redraw(writer)).toMatchObject({ action: 'unchanged' });
  for (const colour of [1, 2, 3]) {
    writer.renderer.replies.push(pictureOf(colour));
    expect(await redraw(writer)).toMatchObject({ action: 'updated' });
    await writer.restart(`laptop-${colour}`);
    writer.edit('post.md', 'Text', 'Text!');
    await writer.save();
    expect([writer.velog.uploads.length, urlsIn(writer)]).toEqual([colour + 1, [writer.velog.uploads[colour].url]]);
  }
});

test('a plan redraws the diagram files of public posts after its review', async ({ writer }) => {
  writer.write('a.diagram.yaml', 'title: T\nnodes:\n  - title: A');
  writer.write('post.md', post('', '![](a.diagram.yaml)'));
  await writer.publish(['Publish']);
  writer.renderer.replies.push(pictureOf(1), pictureOf(1));
  const plans = plansOf(writer);
  await plans.apply((await plans.planFiles(['post.md'], false, { redraws: true })).plan);
  expect(writer.questions.at(-1)!.detail).toContain('Images to upload: 1.');
  expect(urlsIn(writer)).toEqual([writer.velog.uploads[1].url]);
});

test('without the upload record, a pull still knows the pictures of a long diagram', async ({ writer }) => {
  writer.write('post.md', post('', `${FENCE}\n\nAfter`));
  writer.renderer.replies.push({ parts: 2 }, pictureOf(1), pictureOf(2));
  await writer.save();
  rmSync(writer.at('.velog'), { recursive: true });
  writer.velog.posts[0].body = writer.velog.posts[0].body.replace('After', 'Web');
  await writer.pull();
  expect(writer.read('post.md')).toContain(`---\n\n${FENCE}\n\nWeb`);
});

test('a redraw leaves another post its picture, and a pull knows the earlier one', async ({ writer }) => {
  for (const name of ['post.md', 'other.md']) {
    writer.write(name, `# ${name}\n\n${FENCE}\n\nText of ${name}\n`);
    await writer.save(name);
  }
  const [redrawn, other] = writer.velog.posts;
  const earlier = redrawn.body;
  writer.renderer.replies.push(pictureOf(1));
  await redraw(writer);
  writer.edit('other.md', 'Text', 'Edited');
  await writer.save('other.md');
  expect(other.body).toContain(writer.velog.uploads[0].url);

  redrawn.body = earlier.replace('Text', 'Web');
  await writer.pull();
  expect(writer.read('post.md')).toContain(`post.md\n\n${FENCE}\n\nWeb`);
});

test("a finding of Mermaid's audit is asked about, and holds up no script", async ({ writer }) => {
  const reply = { remarks: [{ code: 'LABEL_COVERED', text: 'A → B' }] };
  writer.write('post.md', post('', FENCE));
  writer.renderer.replies.push(reply, reply);
  await expect(writer.save('post.md', { answers: [undefined] })).rejects.toThrow();
  expect([writer.questions[0].detail, writer.velog.uploads]).toEqual([expect.stringContaining('A → B overlaps'), []]);
  const saved = await writer.blog.saveFile({
    file: writer.at('post.md'),
    caller: { ...writer.caller(), isUnattended: true },
  });
  expect(saved.notes).toContainEqual(expect.objectContaining({ text: expect.stringContaining('A → B overlaps') }));
});
