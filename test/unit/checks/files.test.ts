import { expect } from 'vitest';
import { slotAt } from '../../../src/markdown/front-matter/cursor';
import { applyEdits } from '../../../src/markdown/text';
import { png } from '../../support/pictures';
import { test } from '../../support/with-agent';
import type { Writer } from '../../support/writer';

/** Each finding's code, and the file after its first fix. */
async function mended(writer: Writer, text: string) {
  writer.write('post.md', text);
  return (await writer.check()).map(({ code, fixes }) => [code, fixes[0] && applyEdits(text, fixes[0].edits)]);
}

test('a missing or refused image offers the file that was probably meant', async ({ writer }) => {
  writer.write('img/a (1).png', png());
  writer.write('logo.svg', '<svg xmlns="http://www.w3.org/2000/svg"/>');
  writer.write('logo.png', png());
  expect(await mended(writer, '![](<old/a (1).jpg>)')).toEqual([['missing-image', '![](<img/a%20%281%29.png>)']]);
  expect(await mended(writer, '![](<img/a%20%281%29.png>)')).toEqual([]);
  expect(await mended(writer, '![](logo.svg)')).toEqual([['refused-image', '![](logo.png)']]);
  expect(await mended(writer, '```velog-diagram\nnodes: 3\n```')).toContainEqual(['unsendable', undefined]);
  expect([writer.velog.requests, writer.renderer.drawings]).toEqual([[], []]);
});

test('links are followed to files and headings', async ({ writer }) => {
  writer.write('posts/둘째 글.md', '# 둘째\n\n## 설치 방법');
  writer.write('code.zip', '');
  await writer.save('posts/둘째 글.md');
  const other = 'posts/둘째%20글.md';
  expect(await mended(writer, '[a](둘째%20글.md#x)')).toEqual([['missing-file', `[a](${other}#x)`]]);
  expect(await mended(writer, '[a](naver.com/x)')).toEqual([['missing-file', '[a](https://naver.com/x)']]);
  expect(await mended(writer, '[코드](code.zip)')).toEqual([['local-link', '코드']]);
  expect(await mended(writer, `[a](${other})`)).toEqual([['unpublished-link', 'a']]);
  await writer.publish(['Publish'], 'posts/둘째 글.md');
  expect(await mended(writer, `[a](${other}#설치-방법) [b](/tags/go) [c](mailto:a@b.io) [d](#top)`)).toEqual([]);
  writer.write('posts/deep/third.md', `[a](${other}) [b](/${other})`);
  expect(await writer.check('posts/deep/third.md')).toEqual([]);
  expect(await mended(writer, `[a](${other}#설치)`)).toEqual([['missing-heading', `[a](${other}#설치-방법)`]]);
  expect(await mended(writer, '[a](#1.-Go)\n## 1. Go')).toEqual([['missing-heading', '[a](#1-go)\n## 1. Go']]);
  expect(await mended(writer, '[a](#%EB%81%9D-1)\n## 끝\n## 끝')).toEqual([]);
  expect(await mended(writer, '# 제목\n[a](#제목)')).toEqual([['missing-heading', '# 제목\na']]);
  expect(await mended(writer, '[[둘째 글#설치 방법]]')).toEqual([]);
});

test.for([
  ['tags: [C++, Go]', 'merged-tags', 'tags: [Cpp, Go]'],
  ['tags:\n  - Go\n  - C#', 'merged-tags', 'tags:\n  - Go\n  - CSharp'],
  ['tags: [React, react]', 'merged-tags', 'tags: ["React"]'],
  ['slug: my_first', 'altered-slug', 'slug: "myfirst"'],
  [`description: ${'가'.repeat(151)}`, 'long-description', `description: "${'가'.repeat(149)}…"`],
])('%j is %s', async ([typed, code, fixed], { writer }) => {
  const file = (keys: string) => `---\ntitle: T\n${keys}\n---\nBody`;
  expect(await mended(writer, file(typed))).toEqual([[code, file(fixed)]]);
  expect(await mended(writer, file(fixed))).toEqual([]);
});

test('check_file needs no sign-in, draws diagrams, and sends nothing', async ({ writer, agent }) => {
  await writer.session.signOut();
  writer.write('post.md', 'a <div>\n\n![](none.png)\n\n```mermaid\nflowchart LR\n  A --> [\n```');
  writer.renderer.replies.push({ kind: 'failed', reason: 'Bad', line: 2 });
  expect(await agent.call('check_file', { path: 'post.md' })).toMatchObject({
    can_save: false,
    findings: [
      { line: 3, severity: 'error', code: 'missing-image' },
      { line: 7, severity: 'error', code: 'unsendable' },
      { line: 1, severity: 'warning', code: 'vanishing-tag', fix: 'Make it code' },
    ],
  });
  writer.write('post.md', 'Fine');
  expect(await agent.call('check_file', { path: 'post.md' })).toEqual({
    path: 'post.md',
    can_save: true,
    findings: [],
    findings_total: 0,
  });
  expect(writer.velog.requests).toEqual([]);
});

test('check_file tells an agent nothing of files out of its reach', async ({ writer, agent }) => {
  writer.scratch.write('secret.md', '## Plan');
  writer.write('.notes/secret.md', '## Plan');
  await agent.refused('agent.path', 'check_file', { path: '../secret.md' });
  await agent.refused('agent.path', 'check_file', { path: '.notes/secret.md' });
  writer.write('post.md', '[a](../secret.md#p) [b](../none.md#p) [c](.notes/secret.md#p)');
  const { findings } = await agent.call('check_file', { path: 'post.md' });
  expect(findings.map(({ code }: { code: string }) => code)).toEqual(Array(3).fill('missing-file'));
});

test.for([
  ['---\nta|\n---', 'key'],
  ['---\ntitle: a\n|', 'key'],
  ['---\ntags: [a, b|]\n---', '---\ntags: [a, "Go: 1"]\n---'],
  ['---\ntags:\n  - |\n---', '---\ntags:\n  - "Go: 1"\n---'],
  ['---\r\nseries:|\r\n---', '---\r\nseries: "Go: 1"\r\n---'],
  ['+++\ntags = ["G|"]\n+++', '+++\ntags = ["Go: 1"]\n+++'],
  ['---\ntags: [a]|\n---', undefined],
  ['---\ntitle: |\n---', undefined],
  ['---\ntitle: a\n---\ntags: |', undefined],
])('a completion in %j gives %j', ([typed, expected]) => {
  const text = typed!.replace('|', '');
  const slot = slotAt(text, typed!.indexOf('|'));
  expect(slot?.kind === 'key' ? 'key' : slot && applyEdits(text, [{ ...slot, text: slot.write('Go: 1') }])).toBe(
    expected,
  );
});
