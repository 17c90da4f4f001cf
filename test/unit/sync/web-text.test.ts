import { expect } from 'vitest';
import { applyEdits } from '../../../src/markdown/text';
import { png } from '../../support/pictures';
import { test } from '../../support/with-agent';
import { problemOf } from '../../support/with-writer';
import type { Writer } from '../../support/writer';

async function pulled(writer: Writer, body: string, more = {}) {
  const post = writer.velog.addPost({ username: 'mina', title: 'Web', body, is_temp: true, is_private: true, ...more });
  await writer.blog.pull({ id: post.id, path: 'post.md', caller: writer.caller() });
  return post;
}

const EDITED = [
  '앞\n\n<!-- 웹에서 쓴 tpyo 주석 -->\n\n뒤',
  '<div style="display:none">\n\n첫 tpyo 문단\n\n둘째 문단\n\n</div>\n\n끝',
  '<!-- tpyo -->\n\n끝',
];

test.for(EDITED)(
  'an edit inside hidden text from the web asks the file, and deletes nothing: %j',
  async (body, { writer }) => {
    const post = await pulled(writer, body);
    writer.edit('post.md', 'tpyo', 'typo');
    const [flaw] = (await problemOf(writer.save())).flaws;
    expect([flaw.message, post.body]).toEqual([expect.stringContaining('typed on Velog'), body]);
    writer.write('post.md', applyEdits(writer.read('post.md'), flaw.fixes![0].edits));
    await writer.save();
    expect(post.body).toBe(body.replace('tpyo', 'typo'));
  },
);

test.for([
  ...EDITED.map((body) => [body, 'typo']),
  ['R에서 %%는 나머지 연산자 tpyo 다. 즉 %%는 mod다.', 'typo'],
  ['<!-- 로 주석을 연다\n\n본문\n\ntpyo', 'A --> B'],
])('edit_post changes one word of %j', async ([body, word], { agent, writer }) => {
  const post = writer.velog.addPost({
    username: 'mina',
    title: 'A <!-- b --> c',
    body,
    is_temp: true,
    is_private: true,
  });
  await agent.call('edit_post', { id: post.id, edits: [{ old: 'tpyo', new: word }] });
  await agent.call('update_draft', { id: post.id, title: post.title, tags: ['a'] });
  expect(post).toMatchObject({ title: 'A <!-- b --> c', body: body.replace('tpyo', word) });
});

test('a new comment beside one from the web is private', async ({ writer }) => {
  const post = await pulled(writer, EDITED[0]);
  writer.edit('post.md', '뒤', '뒤<!-- 웹에서 쓴 SECRET 주석 -->!');
  await writer.save();
  expect(post.body).toBe(`${EDITED[0]}!`);
});

test('a broken picture from the web does not upload a file that happens to have its name', async ({ writer }) => {
  writer.write('image.png', png());
  const body = 'tpyo\n\n![alt text](image.png) ![[image.png]]';
  const post = await pulled(writer, body);
  writer.edit('post.md', 'tpyo', 'typo');
  await writer.save();
  expect([post.body, writer.velog.uploads]).toEqual([body.replace('tpyo', 'typo'), []]);
  writer.edit('post.md', '(image.png)', '(./image.png)');
  await writer.save();
  expect(post.body).toBe(`typo\n\n![alt text](${writer.velog.uploads[0].url}) ![[image.png]]`);
});

test('a restored web version goes back as it was', async ({ writer }) => {
  const body = '```mermaid\npie\n```\n\n```json\n{}\n```\n\n<details><summary>S</summary>\n\nText\n\n</details>\n';
  const post = await pulled(writer, body);
  writer.edit('post.md', body, 'Other\n');
  await writer.save();
  const { versions, restore } = (await writer.history())!;
  await restore(versions.find(({ origin }) => origin === 'velog')!);
  await writer.save();
  expect([post.body, writer.velog.uploads]).toEqual([body, []]);
});

test('a pull keeps the private comment of a field that it changes', async ({ writer }) => {
  writer.write('post.md', '---\ntitle: 제목 %%메모%%\ntags: [a %%둘%%]\n---\nBody\n');
  await writer.save();
  Object.assign(writer.velog.posts[0], { title: '새 제목' });
  await writer.pull();
  expect(writer.read('post.md')).toContain('title: "새 제목"  # %%메모%%\n');
});

test('a series that was renamed can be kept on a machine that never synced the file', async ({ writer }) => {
  const series = writer.velog.addSeries({ username: 'mina', name: '스프링', url_slug: 'spring' });
  const post = await pulled(writer, 'tpyo', { series_id: series.id });
  series.name = '스프링 부트';
  await writer.restart('laptop');
  writer.edit('post.md', 'tpyo', 'typo');
  await writer.save('post.md', { answers: ['Keep Its Series'] });
  writer.edit('post.md', 'typo', 'word');
  await writer.save();
  expect(post).toMatchObject({ body: 'word', series_id: series.id });
});
