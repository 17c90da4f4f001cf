import { writeFileSync } from 'node:fs';
import { expect } from 'vitest';
import { Declined } from '../../../src/blog';
import { png } from '../../support/pictures';
import { test } from '../../support/with-writer';
import type { Answer, Writer } from '../../support/writer';

const upload = (writer: Writer, files: string[], answers: Answer[]) =>
  writer.blog.uploadFiles({ files, wasPicked: false, caller: writer.caller({ answers }) });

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
  expect((await upload(writer, [file], ['Upload'])).done).toHaveLength(1);
  expect(writer.questions).toMatchObject([{ message: 'Upload from outside the workspace?' }]);
});

test('an image that is bad, or that Velog fails on, stops no other', async ({ writer }) => {
  const files = images(writer, 4);
  writer.write('1.png', 'Words');
  writer.velog.fail('upload', '500');
  const { done, failures } = await upload(writer, files, ['Upload']);
  const uploaded = done.map(({ result }) => result);
  expect(failures.map(({ item }) => item)).toEqual(files.slice(0, 2));
  expect(uploaded).toEqual(writer.velog.uploads.map(({ url }, index) => ({ file: files[index + 2], url })));
  expect(uploaded).toHaveLength(2);
});

test('after a cancellation, those that went up are still reported', async ({ writer }) => {
  const cancellation = new AbortController();
  writer.velog.before('upload', () => cancellation.abort());
  const caller = writer.caller({ signal: cancellation.signal });
  const outcome = await writer.blog.uploadFiles({ files: images(writer, 3), wasPicked: true, caller });
  expect([outcome.done.length, outcome.failures.length, writer.velog.uploads.length]).toEqual([1, 1, 1]);
});
