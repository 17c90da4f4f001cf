import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { post, test } from '../../support/with-writer';

const TYPED = '첫 문단[^1]\n\n> [!TIP]\n> 짧게\n\n1) 하나\n2) 둘\n\n```sh\nls\n```\n\n끝 문단\n\n[^1]: 출처';

test('a translated post is in sync, and its file is untouched', async ({ writer }) => {
  writer.write('post.md', post('', TYPED));
  expect((await writer.save()).post.body).toContain('> **팁**\n> 짧게\n\n1. 하나');
  const file = writer.read('post.md');
  expect(file).toContain(TYPED);
  for (const machine of ['storage', 'another']) {
    await writer.restart(machine);
    expect(await writer.compare()).toBe(file);
    await writer.pull();
    expect([writer.read('post.md'), (await writer.save()).action]).toEqual([file, 'unchanged']);
  }
});

test.for([
  ['끝 문단', '마지막 문단'],
  ['짧게', '아주 짧게'],
  ['하나', '첫째'],
  ['첫 문단', '여는 문단'],
  ['출처', '다른 출처'],
])('a web edit of %j is pulled into the typed syntax', async ([from, to], { writer }) => {
  writer.write('post.md', post('', TYPED));
  await writer.save();
  const [stored] = writer.velog.posts;
  stored.body = stored.body.replace(from, to);
  await writer.pull();
  expect(writer.read('post.md')).toContain(TYPED.replace(from, to));
  expect((await writer.save()).action).toBe('unchanged');
});

test('a web edit that one translation cannot follow leaves the others as typed', async ({ writer }) => {
  const rest = '\n\n문단\n\n- [x] 끝\n\n```js:app.js\nlet a\n```';
  writer.write('post.md', post('', `1) 하나\n2) 둘${rest}`));
  await writer.save();
  const [stored] = writer.velog.posts;
  stored.body = stored.body.replace('2. 둘', '2. 둘\n3. 셋');
  await writer.pull();
  expect(writer.read('post.md')).toContain(`1. 하나\n2. 둘\n3. 셋${rest}`);
});

test("a link to a post's file becomes its address once it has one", async ({ writer }) => {
  writer.write('글/다음 글.md', '# 다음 글\n\n## 설치 방법');
  writer.write('post.md', post('', '[다음](<글/다음 글.md#설치 방법>)'));
  expect((await writer.save()).notes).toEqual([{ text: expect.stringContaining('is not on Velog'), isWarning: true }]);
  await writer.publish(['Publish'], '글/다음 글.md');
  const { post: saved, notes } = await writer.save();
  expect([saved.body, notes]).toEqual(['[다음](<https://velog.io/@mina/다음-글#설치-방법>)\n', []]);
  expect(await writer.compare()).toBe(writer.read('post.md'));
});

test('an untouched file that was synced before translation existed is not sent again', async ({ writer }) => {
  writer.settings.translate = false;
  writer.write('post.md', post('', TYPED));
  const { id } = (await writer.save()).post;
  const storage = writer.scratch.at('storage');
  const records = readdirSync(storage, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith(`${id}.json`))
    .map((name) => path.join(storage, name))
    .filter((file) => readFileSync(file, 'utf8').includes('"translation"'));
  expect(records).toHaveLength(1);
  writeFileSync(
    records[0],
    JSON.stringify({ ...JSON.parse(readFileSync(records[0], 'utf8')), translation: undefined }),
  );
  writer.settings.translate = true;
  await writer.restart();
  expect([await writer.compare(), (await writer.save()).action]).toEqual([writer.read('post.md'), 'unchanged']);
});
