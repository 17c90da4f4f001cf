// @module-tag slow
import { renameSync, rmSync } from 'node:fs';
import fc from 'fast-check';
import { expect } from 'vitest';
import { backUp } from '../../../src/backup/back-up';
import { applyEdits } from '../../../src/markdown/text';
import { HIDDEN } from '../../support/hidden-text';
import { png } from '../../support/pictures';
import { post, test } from '../../support/with-writer';
import type { Writer } from '../../support/writer';

const DRAFT = { username: 'mina', title: 'Web', is_temp: true, is_private: true };

const pullInto = (writer: Writer, id: string, name = 'post.md') =>
  writer.blog.pull({ id, path: name, caller: writer.caller() });

/** `@` is where a word may stand, and `PIC` a picture on Velog. */
const BLOCKS = [
  ...['문단 @', '# 제목 @', '@  ', '- [x] @\n- [ ] 둘', '1) @\n2) 둘', '글 @\n1. 하나', '- 가\n\t- @'],
  ...['```mermaid\ngraph TD\n  A --> B\n```', '```mermaid\n```', '```velog-diagram\nnot: [valid\n```'],
  ...['```json\n{ "a": "@" }\n```', '```sh\nls\n```', '```math\nx\n```', '$$a+@$$'],
  ...[
    '<details><summary>@</summary>\n\n안\n\n</details>',
    '> [!NOTE]\n> @',
    ':::tip @\n안\n:::',
    '각주[^1] @\n\n[^1]: 출처',
  ],
  ...[
    '![@](PIC)',
    '![a|300](PIC "t")',
    '<img src=\'PIC\' style="width:50%">',
    '![]( PIC )',
    '![a|30](https://x.io/a.png)',
  ],
  ...['![](gone.png) @', '![](data:image/png;base64,AAAA)', '![C:\\Users\\me\\a.png](PIC) [a](/Users/me/a.pdf)'],
  ...[
    '<img src="PIC" srcset="a.png 2x">',
    '100%% @ %%time \\%%',
    '<!-- 안 닫힘',
    '<!-- ![](PIC) %% -->',
    '[^u]: ![](PIC)',
  ],
  ...['<<<<<<< HEAD\n@\n=======\nb\n>>>>>>> main', '---\ntitle: 가짜\n---', '[다음](Web)'],
  ...HIDDEN,
];

const webPosts = fc.record({
  blocks: fc.array(fc.constantFrom(...BLOCKS), { minLength: 1, maxLength: 8 }),
  typoAt: fc.nat(),
  lineEnds: fc.constantFrom(['\n'], ['\n'], ['\r\n'], ['\n', '\r\n', '\r\n']),
  start: fc.constantFrom('', '\n\n'),
  end: fc.constantFrom('', '\n', '\n\n'),
  title: fc.constantFrom(
    '제목',
    ' 앞  뒤 ',
    '한글'.normalize('NFD'),
    'a %%b%% <!-- c -->',
    '%%timeit',
    '\\n과\t탭',
    'null',
    'A # b',
  ),
  tags: fc.subarray(['a,b', '#해시', 'C++', 'null', 'x %%y%%', '"q"']),
  description: fc.constantFrom('', '한 줄', '첫 줄\n둘째 줄 ', '{/* d */} 100%%'),
  way: fc.constantFrom('pull', 'backup'),
  isElsewhere: fc.boolean(),
});

test(
  'a typo that is mended in any web post changes nothing else',
  { tags: ['slow'], timeout: 300_000 },
  async ({ writer }) => {
    const { velog } = writer;
    const picture = velog.addImage(png());
    let runs = 0;
    await fc.assert(
      fc.asyncProperty(
        webPosts,
        async ({ blocks, typoAt, lineEnds, start, end, description, way, isElsewhere, ...fields }) => {
          const text = `${start}${blocks.join('\n\n')}\n\n끝 @${end}`.replaceAll('PIC', picture);
          let [place, line] = [0, 0];
          const places = text.split('@').length - 1;
          const body = text
            .replaceAll('@', () => (place++ === typoAt % places ? 'tpyo' : 'word'))
            .replaceAll('\n', () => lineEnds[line++ % lineEnds.length]);
          // A typo inside hidden text or a diagram is an edit of that.
          fc.pre(!/<!-- 안 닫힘[^]*tpyo[^]*-->/.test(body));
          const folder = `run${runs++}`;
          velog.posts.length = 0;
          await writer.restart(`${folder}-a`);
          const meta = { short_description: description || undefined };
          const stored = velog.addPost({ ...DRAFT, ...fields, url_slug: 'Web', body, meta });
          const before = structuredClone(stored);
          const name = `${folder}/posts/Web.md`;
          if (way === 'pull') await pullInto(writer, stored.id, name);
          else await backUp(writer.blog, { folder: writer.at(folder), caller: writer.caller() });
          if (isElsewhere) await writer.restart(`${folder}-b`);

          writer.edit(name, 'tpyo', 'typo');
          await writer.save(name);
          expect(stored).toEqual({ ...before, body: body.replace('tpyo', 'typo'), updated_at: stored.updated_at });
          expect(velog.uploads).toHaveLength(1);
          expect(await writer.compare(name)).toBe(writer.read(name));
          writer.edit(name, 'typo', 'tpyo');
          await writer.save(name);
          expect(stored.body).toBe(body);
          rmSync(writer.at(folder), { recursive: true });
        },
      ),
      { numRuns: Number(process.env.VELOG_SEQUENCES ?? 150) },
    );
  },
);

test('what the writer adds to a web post is translated, drawn and hidden, beside its untouched twin', async ({
  writer,
}) => {
  const body = '```json\n1\n```\n\n```mermaid\npie\n```\n\n<!-- web -->\n\n끝\n';
  const stored = writer.velog.addPost({ ...DRAFT, body });
  await pullInto(writer, stored.id);
  writer.edit('post.md', '```json', '```json\n2\n```\n\n```mermaid\ngantt\n```\n\n<!-- mine -->\n```json');
  await writer.save();
  expect(stored.body).toBe(`\`\`\`js\n2\n\`\`\`\n\n![Gantt diagram](${writer.velog.uploads[0].url})\n\n${body}`);
});

test('untouched text has its translation as a quick fix', async ({ writer }) => {
  const stored = writer.velog.addPost({ ...DRAFT, body: '> [!NOTE]\n> 안\n\n```mermaid\npie\n```\n' });
  await pullInto(writer, stored.id);
  const found = await writer.check();
  expect(found.map(({ code }) => code)).toEqual(['untranslated', 'untranslated']);
  writer.write(
    'post.md',
    applyEdits(
      writer.read('post.md'),
      found.flatMap(({ fixes }) => fixes[0].edits),
    ),
  );
  await writer.save();
  expect(stored.body).toBe(`> **참고**\n> 안\n\n![Pie diagram](${writer.velog.uploads[0].url})\n`);
  expect(await writer.check()).toEqual([]);
});

test('a diagram that a post also quotes as code is drawn on every save', async ({ writer }) => {
  const fence = '```mermaid\npie\n```';
  writer.write('post.md', post('', `\`\`\`\`md\n${fence}\n\`\`\`\`\n\n${fence}\n\nA`));
  await writer.save();
  writer.edit('post.md', '\nA', '\nB');
  expect((await writer.save()).post.body).toContain('![Pie diagram]');
});

test.for(HIDDEN)(
  '%j stays in the file through a pull, and one typed on the web goes back',
  async (hidden, { writer }) => {
    writer.write('post.md', post('', `하나\n\n${hidden}\n\n둘`));
    await writer.save();
    const [stored] = writer.velog.posts;
    const theirs = hidden.replace('SECRET', 'WEB').replace('unused', 'web');
    stored.body = `${stored.body.replace('하나', '1')}\n${theirs}\n`;
    const onWeb = stored.body;
    await writer.pull();
    expect(writer.read('post.md')).toContain(`1\n\n${hidden}\n\n둘`);
    await writer.restart('laptop');
    writer.edit('post.md', '둘', '2');
    await writer.save();
    expect(stored.body).toBe(onWeb.replace('둘', '2'));
  },
);

test.for(['storage', 'laptop', 'backup'])(
  'a series that was renamed on the web is followed (%s)',
  async (way, { writer }) => {
    const series = writer.velog.addSeries({ username: 'mina', name: 'Old Name' });
    if (way === 'storage') series.url_slug = 'chosen';
    const stored = writer.velog.addPost({ ...DRAFT, body: 'A\n', series_id: series.id });
    const name = way === 'backup' ? 'b/posts/Web.md' : 'post.md';
    if (way === 'backup') await backUp(writer.blog, { folder: writer.at('b'), caller: writer.caller() });
    else await pullInto(writer, stored.id);
    series.name = 'New Name';
    if (way === 'laptop') await writer.restart(way);
    for (const more of ['B\n', 'C\n']) {
      writer.write(name, writer.read(name) + more);
      await writer.save(name);
    }
    expect([stored.body, stored.series_id, writer.velog.series.length]).toEqual(['A\nB\nC\n', series.id, 1]);
    writer.edit(name, 'Old Name', 'Third');
    expect((await writer.save(name, { answers: ['Create Series'] })).post.series?.name).toBe('Third');
  },
);

test.for(['storage', 'laptop'])(
  'a file with no title keeps it when it is renamed (%s)',
  async (machine, { writer }) => {
    writer.write('캐시 이야기.md', 'A\n');
    await writer.save('캐시 이야기.md');
    renameSync(writer.at('캐시 이야기.md'), writer.at('index.md'));
    await writer.restart(machine);
    expect((await writer.save('index.md')).action).toBe('unchanged');
    writer.edit('index.md', '\nA', '\nB');
    expect((await writer.save('index.md')).post).toMatchObject({ title: '캐시 이야기', body: 'B\n' });
    expect((await writer.pull([], 'index.md')).action).toBe('unchanged');
  },
);

test.for([
  ['Keep', 'mine'],
  ['Overwrite', 'Hello'],
])("after the web editor's autosave, %s gives the slug %s", async ([answer, slug], { writer }) => {
  writer.write('post.md', post('slug: mine'));
  await writer.save();
  writer.velog.posts[0].url_slug = 'Hello';
  await writer.pull([answer]);
  expect(writer.questions[0].message).toContain('has become "Hello"');
  expect((await writer.save()).post.url_slug).toBe(slug);
});

test.for(['', '\n\n끝'])(
  'a diagram edited in the file merges with a paragraph added under it (%j)',
  async (rest, { writer }) => {
    writer.write('post.md', post('', `앞\n\n\`\`\`mermaid\npie\n\`\`\`${rest}`));
    await writer.save();
    const [stored] = writer.velog.posts;
    stored.body = stored.body.replace(')\n', ')\n\n웹 문단\n');
    writer.edit('post.md', 'pie', 'gantt');
    expect((await writer.pull()).conflicts).toEqual([]);
    expect(writer.read('post.md')).toContain(`앞\n\n\`\`\`mermaid\ngantt\n\`\`\`\n\n웹 문단${rest}\n`);
  },
);
