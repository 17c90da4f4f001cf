import { expect } from 'vitest';
import { similarTags } from '../../../src/blog/check/similar-tags';
import { AWS_KEY_ID as KEY } from '../../support/credentials';
import { png } from '../../support/pictures';
import { test } from '../../support/with-agent';
import type { Writer } from '../../support/writer';

function seed({ velog }: Writer, lines: string[]) {
  const add = (title: string, more: object) => velog.addPost({ username: 'mina', title, ...more });
  add('설치 방법', { body: '## First Step\n\nText' });
  add('Hidden', { is_private: true });
  return add('Subject', { body: lines.join('\r\n\r\n') });
}

test('a sound blog has no finding, and no other site is asked', async ({ agent, writer }) => {
  seed(writer, [
    `![](${writer.velog.addImage(png())}) ![](https://elsewhere.dev/a.png) [x](https://elsewhere.dev/gone)`,
    `[a](https://velog.io/@mina/${encodeURIComponent('설치-방법')}#first-step) [b](/@mina/설치-방법) [c](#own) [d](https://velog.io/@joon/any)`,
    '[e](https://velog.io/@mina/series/x) [f](https://velog.io/@mina/about) [g](https://velog.io/@mina/posts?tag=a) [h](https://velog.io/@mina)',
    '## Own',
    '`[i](gone.md)` and `{% raw %}`\n\n```\n![](gone.png) [^1]\n```',
  ]);
  expect(await agent.call('check_blog')).toMatchObject({ complete: true, posts_checked: 3, findings: [] });
  expect(writer.velog.refusedHosts).toEqual([]);
});

test('each kind is found at its line, and the clear fixes become a plan', async ({ agent, writer }) => {
  const subject = seed(writer, [
    '[a](./2020-01-01-설치-방법.md) [b](https://velog.io/@mina/설치-방법#First-Step)',
    '[c](https://velog.io/@mina/gone) [d](https://velog.io/@mina/Hidden) [e](#nowhere)',
    '![](https://velog.velcdn.com/images/mina/post/gone/image.png) ![](local.png)',
    '{% include note.html %}',
    `aws_access_key_id = ${KEY}`,
  ]);
  for (const tags of [['spring-boot'], ['spring-boot'], ['SpringBoot']])
    writer.velog.addPost({ username: 'mina', title: 'T', tags });
  const { findings } = await agent.call('check_blog');
  expect(
    findings.map(({ kind, line, fix }: Record<string, unknown>) => [kind, line, fix !== undefined].join(' ')),
  ).toEqual([
    ...['credential 9 false', 'dead-link 1 true', 'dead-link 3 false', 'dead-link 3 false', 'missing-heading 1 true'],
    ...[
      'missing-heading 3 false',
      'missing-picture 5 false',
      'missing-picture 5 false',
      'junk 7 false',
      'similar-tags  true',
    ],
  ]);
  expect(JSON.stringify(findings)).not.toContain(KEY);

  await agent.set({ allowPublic: true });
  const before = subject.body;
  const one = await agent.call('plan_changes', { fix: [findings[4].id] });
  await agent.call('apply_plan', { plan_id: one.plan_id }, 'Apply');
  expect(subject.body).toBe(before.replace('#First-Step', '#first-step'));
  await agent.call('apply_plan', { plan_id: (await agent.call('plan_changes', { fix: [] })).plan_id }, 'Apply');
  expect(subject.body).toContain('[a](https://velog.io/@mina/설치-방법) ');
  expect((await agent.call('check_blog')).findings.filter(({ fix }: { fix?: string }) => fix)).toEqual([]);
});

test('a picture that cannot be asked about is not called missing', async ({ agent, writer }) => {
  seed(writer, [`![](${writer.velog.addImage(png())})`]);
  writer.velog.fail('cdn', '403-page');
  expect(await agent.call('check_blog')).toMatchObject({ complete: false, findings: [] });
});

test.for([
  ['Node.js nodejs', true],
  ['react reactjs', true],
  ['algorithm algorithms', true],
  ['스프링부트 스프링-부트', true],
  ['http https', false],
  ['c cs', false],
  ['java javascript', false],
  ['1.1 11', false],
  ['window windows', false],
] as const)('the tags %s are similar: %s', ([pair, isSimilar]) => {
  expect(similarTags(pair.split(' ').map((tag) => ({ tags: [tag] })) as never).length > 0).toBe(isSimilar);
});

test('findings come once and in order, and a README or a number is not guessed at', async ({ agent, writer }) => {
  writer.velog.addPost({ username: 'mina', title: 'README', tags: ['1-1'] });
  writer.velog.addPost({ username: 'mina', title: 'Other', tags: ['11'] });
  seed(writer, ['[a][x] [b][x]', '[docs](./docs/README.md)', '[x]: ./gone.md']);
  const { findings } = await agent.call('check_blog');
  expect(findings.map(({ line, fix }) => [line, fix])).toEqual([
    [3, undefined],
    [5, undefined],
  ]);
});
