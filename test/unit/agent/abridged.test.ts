import { expect } from 'vitest';
import { test } from '../../support/with-agent';
import { post } from '../../support/with-writer';
import type { Writer } from '../../support/writer';

const LONG = `처음\n\n${'설정을 바꾸고 다시 잽니다.\n\n'.repeat(20)}끝`;
const draftOf = ({ velog }: Writer, body = LONG) =>
  velog.addPost({ username: 'mina', title: 'Draft', body, is_temp: true, is_private: true });

test('a line that stands for the rest of the text is refused', async ({ agent, writer }) => {
  const draft = draftOf(writer);
  for (const line of [
    '(rest unchanged)',
    '[... the rest of the post remains the same ...]',
    '... existing content ...  continues',
    '*[Rest of the article]*',
    '(이하 동일)',
    '... 나머지 내용은 그대로 유지 ...',
    '기존 내용 생략',
    '(중략)',
  ])
    expect(await agent.refused('post.abridged', 'update_draft', { id: draft.id, body: `새 글\n\n${line}` })).toContain(
      line.slice(0, 9),
    );
  expect(draft.body).toBe(LONG);
});

test('so is a file that has it, which a person can still send', async ({ agent, writer }) => {
  writer.write('post.md', post('', LONG));
  await agent.call('save_file', { path: 'post.md' });
  writer.edit('post.md', /설정을[^]*/, '(이하 동일)');
  await agent.refused('post.abridged', 'save_file', { path: 'post.md' });
  expect((await writer.save()).post.body).toContain('(이하 동일)');
});

test.for([
  ['in code', LONG, '```js\n// ... rest unchanged\n(이하 동일)\n```'],
  ['in a sentence', LONG, '나머지 설정은 기존과 동일합니다.\n\nThe rest of the file is the same as before.'],
  ['that the post had', `${LONG}\n\n(중략)`, '처음\n\n(중략)'],
  ['where nothing is lost', LONG, `${LONG}\n\n(이하 생략)`],
])('such words %s are sent', async ([, before, body], { agent, writer }) => {
  const draft = draftOf(writer, before);
  await agent.call('update_draft', { id: draft.id, body });
  expect(draft.body).toBe(body);
});

test('an agent is told when more than half of a long text has gone', async ({ agent, writer }) => {
  const { id } = await agent.call('get_post', { id: draftOf(writer, LONG.repeat(10)).id });
  expect((await agent.call('update_draft', { id, body: LONG.repeat(6) })).warnings).toBeUndefined();
  const { warnings } = await agent.call('update_draft', { id, body: '처음\n\n<!-- rest unchanged -->' });
  expect(warnings).toContainEqual(expect.stringContaining(`from ${LONG.length * 6} to`));
});
