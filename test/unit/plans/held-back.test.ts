import { expect } from 'vitest';
import { markdownIn } from '../../../src/blog';
import { plansOf } from '../../support/plans';
import { test } from '../../support/with-writer';
import type { Writer } from '../../support/writer';

function write(writer: Writer, files: Record<string, string>) {
  for (const [name, keys] of Object.entries(files)) writer.write(name, `---\ntitle: ${name}\n${keys}\n---\n\nText\n`);
}

async function planFolder(writer: Writer, folder: string, publishes = true) {
  const files = (await markdownIn(writer.at(folder))).map((found) => ({ ...found, skipsDraft: publishes }));
  return writer.blog.planFiles({ files, publishes, caller: plansOf(writer).caller() });
}

async function taken(writer: Writer, folder: string, publishes = true) {
  const { plan } = await planFolder(writer, folder, publishes);
  const { items } = await writer.blog.readPlan({ id: plan.id, caller: plansOf(writer).caller() });
  return items.flatMap(({ status, title }) => (status === 'skipped' ? [] : title)).sort();
}

test.for([
  ['date: 2020-01-01\npublishDate: 2999-01-01', 'Its date is in the future'],
  ['expiryDate: 2020-01-01', 'Its expiry date'],
  ['password: hunter2', '"password: …"'],
  ['password: "p4ss', '"password: …"'],
  ['password: 1234', '"password: …"'],
  ['build: {render: never}', 'build.render: never'],
  ['_build:\n  list: never', '_build.list: never'],
  ['headless: true', 'headless: true'],
])('a post that its site holds back with %j is passed over', async ([keys, reason], { writer }) => {
  write(writer, { 'held.md': keys, 'open.md': 'password:\nexpiryDate: 2999-01-01\nbuild: {render: always}' });
  expect((await planFolder(writer, '.')).files).toMatchObject([
    { kind: 'passed-over', reason: expect.stringContaining(reason) },
    { kind: 'planned' },
  ]);
});

test.for([
  '---\ncascade:\n  draft: true\n---\n',
  '---\r\ncascade:\r\n  - _target: {kind: page}\r\n    draft: true\r\n---\r\n',
  '+++\n[cascade.build]\nrender = "never"\n+++\n',
])("a section's %j marks the posts below it", async (page, { writer }) => {
  writer.write('wip/_index.md', page);
  write(writer, { 'wip/deep/a.md': '', 'wip/ready.md': 'draft: false', 'b.md': '' });
  expect(await taken(writer, '.')).toEqual(['b.md', 'wip/ready.md']);
});

test('a post that is dated ahead is passed over though it was saved as a draft', async ({ writer }) => {
  write(writer, { 'later.md': 'date: 2999-01-01', 'now.md': '' });
  await plansOf(writer).apply((await planFolder(writer, '.', false)).plan);
  expect(writer.velog.posts).toHaveLength(2);
  expect(await taken(writer, '.')).toEqual(['now.md']);
});

test.for([true, false])(
  "a Jekyll site's top folder gives only its posts (publishing: %s)",
  async (publishes, { writer }) => {
    const pages = ['404.md', 'resume.md', '_tabs/archives.md', 'vendor/minima/_posts/2016-05-20-welcome.md'];
    const posts = ['_posts/2020-01-01-a.md', 'java/_posts/2020-01-02-b.md'];
    write(writer, Object.fromEntries([...pages, ...posts, '_til/c.md'].map((name) => [name, ''])));
    expect(await taken(writer, '.', publishes)).toEqual(posts);
    expect(await taken(writer, '_til', publishes)).toEqual(['_til/c.md']);
  },
);

test("a Hugo site's top folder gives only its posts", async ({ writer }) => {
  writer.write('hugo.toml', '');
  const pages = ['content/cv.md', 'content/me/index.md', 'themes/x/exampleSite/content/posts/lorem.md'];
  const posts = ['content/posts/a.md', 'content/posts/b/index.md'];
  write(writer, Object.fromEntries([...pages, ...posts].map((name) => [name, ''])));
  expect(await taken(writer, '.')).toEqual(posts);
});

test('a folder of notes that is no site gives them all', async ({ writer }) => {
  const notes = ['a.md', 'content/b.md', 'themes/c.md'];
  write(writer, Object.fromEntries(notes.map((name) => [name, ''])));
  expect(await taken(writer, '.')).toEqual(notes);
});

test("what Jekyll's settings and names hide is passed over", async ({ writer }) => {
  const config = [
    'exclude: [_posts/wip/, "*.secret.md"]',
    'defaults:',
    '  - { scope: { path: _posts/diary/open }, values: { published: true } }',
    '  - { scope: { path: _posts/diary }, values: { published: false } }',
    '  - { scope: { path: "", type: pages }, values: { hidden: true } }',
  ];
  writer.write('_config.yml', config.join('\r\n'));
  const hidden = [
    'wip/2020-01-01-a',
    '2020-01-01-b.secret',
    'diary/2020-01-01-c',
    '_2020-01-01-d',
    '_e/2020-01-01-e',
    'memo',
  ];
  const shown = ['2020-01-01-f', 'diary/open/2020-01-01-g', 'wiped/2020-01-01-h'].map((name) => `_posts/${name}.md`);
  write(writer, Object.fromEntries([...hidden.map((name) => `_posts/${name}.md`), ...shown].map((name) => [name, ''])));
  write(writer, { '_posts/diary/2020-01-01-own.md': 'published: true' });
  expect(await taken(writer, '_posts')).toEqual([...shown, '_posts/diary/2020-01-01-own.md'].sort());
});

test('a _posts folder that is not Jekyll’s needs no dates', async ({ writer }) => {
  write(writer, { '_posts/hello.md': '' });
  expect(await taken(writer, '.')).toEqual(['_posts/hello.md']);
});

test("a Hugo post's resources and Obsidian's templates are passed over", async ({ writer }) => {
  writer.write('hugo.toml', '');
  writer.write('.obsidian/templates.json', '{\n\t"folder": "content/posts/99 양식"\n}');
  const posts = ['content/posts/a/index.md', 'content/posts/b.md'];
  const others = ['content/posts/a/notes.md', 'content/posts/a/more/c.md', 'content/posts/99 양식/t.md'];
  write(writer, Object.fromEntries([...posts, ...others].map((name) => [name, ''])));
  expect(await taken(writer, 'content/posts')).toEqual(posts);
});
