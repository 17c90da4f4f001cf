import { expect } from 'vitest';
import { altOf, Declined } from '../../../src/blog';
import { hashOf } from '../../../src/blog/document/diagram';
import { post, problemOf, test } from '../../support/with-writer';

const YAML = 'title: 흐름 [1]\nnodes:\n  - title: A';
const fence = (text = YAML, info = 'velog-diagram') => `\`\`\`${info}\n${text}\n\`\`\``;
const MERMAID = fence('graph TD\n  %% a comment\n  A --> B', 'mermaid');
const prefixed = (text: string, prefix: string) => text.replace(/^/gm, prefix);

test('fences and diagram files become pictures with alt text, and the file keeps its source', async ({ writer }) => {
  writer.write('a.diagram.json', '{ "title": "T", "alt": "From JSON", "nodes": [{ "title": "A" }] }');
  const body = [fence(), MERMAID, '![](a.diagram.json) ![Mine](a.diagram.json) ![[a.diagram.json|300]]', fence()].join(
    '\n\n',
  );
  writer.write('post.md', post('thumbnail: a.diagram.json', body));
  const saved = await writer.save();
  const [file, yaml, mermaid] = ['From JSON', '흐름', 'Flowchart'].map(
    (alt) => new RegExp(`${alt}.*?\\((h.*?)\\)`).exec(saved.post.body)![1],
  );
  const picture = `![흐름 \\[1\\]](${yaml})`;
  const links = `![From JSON](${file}) ![Mine](${file}) <img src="${file}" alt="From JSON" width="300">`;
  expect(saved.post).toMatchObject({
    thumbnail: file,
    body: `${picture}\n\n![Flowchart](${mermaid})\n\n${links}\n\n${picture}\n`,
  });
  expect(writer.velog.uploads.map(({ url }) => url).sort()).toEqual([file, yaml, mermaid].sort());
  expect(writer.renderer.drawings).toHaveLength(3);
  expect(writer.read('post.md')).toContain(body);
});

test('an unchanged diagram is neither drawn nor uploaded again, on any machine', async ({ writer }) => {
  writer.write('a.diagram.yaml', fence(YAML.replace('A', 'B'), 'yaml'));
  writer.write('post.md', post('', `${fence()}\n\n![](a.diagram.yaml)`));
  await writer.save();
  await writer.restart('laptop');
  writer.write('post.md', `${writer.read('post.md')}More`.replaceAll('\n', '\r\n'));
  expect(await writer.save()).toMatchObject({ action: 'updated' });
  expect([writer.renderer.drawings.length, writer.velog.uploads.length]).toEqual([2, 2]);

  const unsaved = new Map([[writer.at('a.diagram.yaml'), YAML.replace('A', 'C')]]);
  expect(await writer.save('post.md', { unsaved })).toMatchObject({ action: 'updated' });
  expect(writer.renderer.drawings.slice(2)).toMatchObject([{ diagram: { nodes: [{ title: 'C' }] } }]);
});

test.for([
  [`Text\n${fence()}\n---`, 'Text\n\nP\n\n---'],
  [`- One\n${prefixed(fence(), '  ')}\n- Two`, '- One\n  \n  P\n\n- Two'],
  [prefixed(`Quote\n\n${fence()}`, '> '), '> Quote\n> \n> P'],
  [`<details><summary>S</summary>\n${fence()}\n</details>`, '#### S\n\nP\n'],
  [`<details><summary>S</summary>\n${fence()}\n</details>\nAfter`, '#### S\n\nP\n\n\nAfter'],
  [`~~~ Mermaid title="x"\npie\n~~~`, 'P'],
  [`%%\n${fence()}\n%%\nText`, 'Text'],
  [`<!--\n${fence()}\n-->\nText`, 'Text'],
  [`\`\`\`\`md\n${MERMAID}\n\`\`\`\``],
  [fence('A --> B', 'mermaid-example')],
])('%j is sent right', async ([body, expected = body], { writer }) => {
  writer.write('post.md', post('', body));
  expect((await writer.save()).post.body.replace(/!\[.*\)/, 'P')).toBe(`${expected}\n`);
  expect(writer.velog.uploads).toHaveLength(expected.includes('P') ? 1 : 0);
});

test('an unknown icon is a warning at its line, and the post is saved', async ({ writer }) => {
  writer.write('post.md', fence(`${YAML}\n  - title: B\n    icon: jenkns`));
  const saved = await writer.save();
  expect(writer.velog.uploads).toHaveLength(1);
  expect(JSON.stringify(saved.notes)).toMatch(/Line \d+: There is no icon .*jenkns.*nearest names: jenkins/);
});

test('a diagram with a problem stops the save at its line, and nothing is sent', async ({ writer }) => {
  writer.write('a.diagram.yaml', `${YAML}\n    icon_tone: nope`);
  writer.write('old.diagram.yaml', Buffer.from('title: \xb0\xa1\nnodes: [{ title: A }]', 'latin1'));
  const lines = [
    fence(`${YAML}\nedges:\n  - { from: n0, to: db }`),
    MERMAID,
    '![](a.diagram.yaml)',
    '![](old.diagram.yaml)',
    '```mermaid\npie',
  ];
  writer.write('post.md', lines.join('\n'));
  writer.renderer.replies.push({}, { kind: 'failed', reason: 'Expected an arrow.', line: 3 });
  expect((await problemOf(writer.save())).flaws).toEqual([
    { line: 6, message: expect.stringMatching(/n0 → db names "db"/) },
    { line: 11, message: expect.stringContaining('Expected an arrow.') },
    { line: 13, message: expect.stringMatching(/"a.diagram.yaml", line 4: .*"nope"/) },
    { line: 14, message: expect.stringContaining('not UTF-8') },
    { line: 15, message: expect.stringContaining('no closing fence') },
  ]);
  expect(writer.takeRequests()).toEqual([]);
});

test('text under 11 px is asked about before the upload, and is a warning after it', async ({ writer }) => {
  writer.write('post.md', `${fence()}\n${MERMAID}`);
  const sizes = [768, 769].map((width) => ({ width, textPx: 11 }));
  writer.renderer.replies.push(...sizes, ...sizes);
  await expect(writer.save('post.md', { answers: [undefined] })).rejects.toThrow(Declined);
  expect([writer.questions[0].detail, writer.velog.writes()]).toEqual([
    expect.stringMatching(/^Line 7: .*10.9 px/),
    [],
  ]);
  expect((await writer.save('post.md', { answers: ['Upload'] })).notes).toEqual([
    { isWarning: true, text: expect.stringMatching(/^Line 12: .*10.9 px.*Split/) },
  ]);
});

test('a post with over 100 diagrams is refused before any is drawn', async ({ writer }) => {
  writer.write('post.md', `${MERMAID}\n`.repeat(101));
  expect((await problemOf(writer.save())).flaws).toEqual([
    { line: 501, message: expect.stringContaining('100 diagrams') },
  ]);
  expect(writer.renderer.drawings).toEqual([]);
});

test('a diagram file outside the workspace is uploaded only after a dialog', async ({ writer }) => {
  writer.write('../a.diagram.yaml', YAML);
  writer.write('post.md', '![](../a.diagram.yaml)');
  await expect(writer.save('post.md', { answers: [undefined] })).rejects.toThrow(Declined);
  expect(writer.velog.writes()).toEqual([]);
});

test.for(['../post.md', '.github/post.md'])(
  'a cover for %s is written only after a dialog',
  async (name, { writer }) => {
    for (const file of [name, 'post.md']) writer.write(file, '');
    const confirm = (file: string) =>
      writer.blog.openCover({ file: writer.at(file), caller: writer.caller({ answers: [undefined] }) });
    await confirm('post.md');
    await expect(confirm(name)).rejects.toThrow(Declined);
  },
);

test.for([
  ['---\ntitle: "로그인"\n---\nsequenceDiagram', '로그인'],
  ['---\nconfig: {}\n---\n%% note\nerDiagram', 'ER diagram'],
  ['stateDiagram-v2\n  accTitle: 주문 상태', '주문 상태'],
  ['pie title 유입', '유입'],
  ['flowchart LR\n  title --> body', 'Flowchart'],
])('the alt text of %j is %j', ([source, alt]) => {
  expect(altOf({ kind: 'mermaid', source })).toBe(alt);
});

// If this fails, every diagram that people have saved would be uploaded again.
test("a diagram's hash keeps its value", () => {
  expect(hashOf({ language: 'mermaid', text: 'pie  \r\n' })).toMatchInlineSnapshot(
    `"3e5177cf92d40dc189a933114938d3e7e935f2ee765227ac53a0ff0a3a504376"`,
  );
});
