import { writeFileSync } from 'node:fs';
import { expect } from 'vitest';
import { uploadFiles } from '../../../src/blog/images/upload-files';
import { Declined } from '../../../src/blog/problem';
import { png } from '../../support/pictures';
import { test } from '../../support/with-writer';
import type { Answer, Writer } from '../../support/writer';

const upload = (writer: Writer, files: string[], answers: Answer[]) =>
  uploadFiles(writer.blog, files, {
    wasPicked: false,
    workspace: writer.workspace(),
    caller: writer.caller({ answers }),
  });

function images(writer: Writer, count: number): string[] {
  const names = Array.from({ length: count }, (_, index) => `${index}.png`);
  names.forEach((name, index) => writer.write(name, png(index)));
  return names.map((name) => writer.at(name));
}

test('every file is named in a dialog before any goes up', async ({ writer }) => {
  await expect(upload(writer, images(writer, 16), ['Upload', undefined])).rejects.toThrow(Declined);
  expect(writer.questions.flatMap(({ detail }) => detail.match(/\d+\.png/g))).toHaveLength(16);
  expect(writer.takeRequests()).toEqual([]);
});

test('a file from outside the workspace is asked about once', async ({ writer }) => {
  const file = writer.scratch.at('outside.png');
  writeFileSync(file, png(1));
  expect((await upload(writer, [file], ['Upload'])).uploaded).toHaveLength(1);
  expect(writer.questions).toMatchObject([{ message: 'Upload from outside the workspace?' }]);
});

test('an image that is bad, or that Velog fails on, stops no other', async ({ writer }) => {
  const files = images(writer, 4);
  writer.write('1.png', 'Words');
  writer.velog.fail('upload', '500');
  const { uploaded, failures } = await upload(writer, files, ['Upload']);
  expect(failures.map(({ file }) => file)).toEqual(files.slice(0, 2));
  expect(uploaded).toEqual(writer.velog.uploads.map(({ url }, index) => ({ file: files[index + 2], address: url })));
  expect(uploaded).toHaveLength(2);
});

test('after a cancellation, those that went up are still reported', async ({ writer }) => {
  const cancellation = new AbortController();
  writer.velog.before('upload', () => cancellation.abort());
  const caller = writer.caller({ signal: cancellation.signal });
  const outcome = await uploadFiles(writer.blog, images(writer, 3), {
    wasPicked: true,
    workspace: writer.workspace(),
    caller,
  });
  expect([outcome.uploaded.length, outcome.failures.length, writer.velog.uploads.length]).toEqual([1, 1, 1]);
});
