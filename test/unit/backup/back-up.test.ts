// @module-tag slow
import { cpSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { expect } from 'vitest';
import { parse } from 'yaml';
import { Declined } from '../../../src/blog';
import { backupOf } from '../../support/backups';
import { png } from '../../support/pictures';
import { problemOf, test } from '../../support/with-writer';
import type { Writer } from '../../support/writer';

const addMany = ({ velog }: Writer, count: number, fields: (index: number) => object = () => ({})) =>
  Array.from({ length: count }, (_, index) =>
    velog.addPost({
      username: 'mina',
      title: `P${index}`,
      body: `Body ${index}`,
      minutes_ago: 60 + index,
      ...fields(index),
    }),
  );

test('every kind of post is written with its images, and saves back as it is on another machine', async ({
  writer,
}) => {
  const { velog } = writer;
  const [a, twin, old] = [
    velog.addImage(png(1)),
    velog.addImage(png(1)),
    velog.addImage(Buffer.from('<svg/>'), '스크린샷%20(1).svg'),
  ];
  const body = `![](${a} "T") <img src="${twin}" width="9">\r\n![x][r] ![](https://else.example/a.png) %%b%%\n\n\`![](${a})\`\n\n[r]: ${old}?v=1`;
  const series_id = velog.addSeries({ username: 'mina', name: 'Notes' }).id;
  const meta = { short_description: 'About' };
  const stored = velog.addPost({
    username: 'mina',
    title: '첫 글',
    body,
    tags: ['a'],
    series_id,
    meta,
    thumbnail: a,
    views: 7,
    is_private: true,
  });
  addMany(writer, 2, (index) => ({ is_temp: index === 0, body: '# A heading\n\n```mermaid\npie\n```' }));
  const backup = backupOf(writer);
  expect(await backup.run()).toMatchObject({ written: 3, downloaded: 3, manifest: { complete: true, scope: 'all' } });
  expect(backup.manifest().posts).toMatchObject([
    { file: 'posts/P0.md', visibility: 'draft' },
    { file: 'posts/P1.md', visibility: 'public' },
    {
      file: 'posts/첫-글.md',
      id: stored.id,
      visibility: 'private',
      views: 7,
      remote_images: ['https://else.example/a.png'],
    },
  ]);
  const text = backup.read('posts/첫-글.md');
  expect(parse(text.split('---\n')[1])).toEqual({
    ...{ title: '첫 글', date: stored.released_at, slug: '첫-글', url: 'https://velog.io/@mina/첫-글', tags: ['a'] },
    ...{ description: 'About', series: 'Notes', thumbnail: expect.stringMatching(/^\.\.\/images\/\w+\.png$/) },
    ...{ velog_visibility: 'private', velog_id: stored.id, velog_rev: expect.any(String) },
  });
  expect(text.match(/velcdn/g)).toHaveLength(1);
  expect(velog.refusedHosts).toEqual([]);
  expect(velog.requests.filter(({ kind }) => kind === 'cdn').map(({ headers }) => headers.cookie)).toEqual([
    undefined,
    undefined,
    undefined,
  ]);

  renameSync(backup.root, writer.at('elsewhere'));
  await writer.restart('laptop');
  for (const name of ['P0', 'P1', '첫-글']) {
    const file = `elsewhere/posts/${name}.md`;
    expect(await writer.compare(file)).toBe(writer.read(file));
    expect(await writer.save(file)).toMatchObject({ action: 'unchanged' });
  }
  expect(velog.writes()).toEqual([]);
  writer.edit('elsewhere/posts/첫-글.md', '![x]', '![y]');
  await writer.save('elsewhere/posts/첫-글.md');
  expect(stored).toMatchObject({
    body: body.replace('![x]', '![y]'),
    thumbnail: a,
    series_id,
    is_private: true,
  });
  expect(velog.writes().map(({ kind }) => kind)).toEqual(['editPost']);
});

test("an untouched backup beside a post's own file is saved without a question", async ({ writer }) => {
  writer.write('post.md', 'Body');
  await writer.save();
  await backupOf(writer).run();
  expect(await writer.save('backup/posts/post.md')).toMatchObject({ action: 'unchanged' });
  writer.edit('post.md', 'Body', 'More');
  await writer.save();
  writer.edit('backup/posts/post.md', 'Body', 'Other');
  await writer.save('backup/posts/post.md', { answers: ['New Post'] });
});

test('names are safe everywhere, and no title or tag leaves the front matter', async ({ writer }) => {
  const slugs = [
    '..',
    'CON',
    'nul.txt',
    'Case',
    'case',
    '가'.repeat(240),
    `${'가'.repeat(239)}나`,
    '../../x',
    '',
    'a.',
  ];
  const title = '"\n---\nvelog_id: x\n# \\ \u0085\u2028\u007f: &a *b';
  const posts = addMany(writer, slugs.length, (index) => ({
    url_slug: slugs[index],
    title,
    tags: ['a"]\nb: [', '- x: y'],
  }));
  const backup = backupOf(writer);
  const { manifest } = await backup.run();
  const names = manifest.posts.map(({ file }) => file.slice('posts/'.length));
  expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(slugs.length);
  for (const [index, { file }] of manifest.posts.entries()) {
    expect(names[index]).toMatch(/^(?!(con|nul)\.)[\p{L}\d_-]{1,55}\.md$/iu);
    const fields = parse(backup.read(file).split(/^---\n/m)[1]);
    expect([fields.title, fields.tags.toSorted()]).toEqual([title, posts[index].tags.toSorted()]);
    expect(await writer.save(`backup/${file}`)).toMatchObject({ action: 'unchanged' });
  }
});

test('a second run writes only what changed, keeps names, and deletes nothing', async ({ writer }) => {
  const { velog } = writer;
  const [renamed, gone, moved] = addMany(writer, 5, (index) => ({ body: `![](${velog.addImage(png(index))})` }));
  const backup = backupOf(writer);
  await backup.run();
  const before = backup.stamps();
  writer.takeRequests();
  expect(await backup.run()).toMatchObject({ written: 0, unchanged: 5 });
  expect([backup.stamps(), writer.takeRequests().includes('cdn')]).toEqual([before, false]);

  Object.assign(renamed, { title: 'New', url_slug: 'new', is_private: true });
  velog.posts.splice(velog.posts.indexOf(gone), 1);
  velog.posts.at(-1)!.views = 99;
  mkdirSync(backup.at('posts/2026'));
  renameSync(backup.at('posts/P2.md'), backup.at('posts/2026/mine.md'));
  backup.write('posts/P3.md', backup.read('posts/P3.md').replaceAll('\n', '\r\n'));
  expect(await backup.run()).toMatchObject({ written: 2, edited: [], manifest: { complete: true } });
  expect(backup.read('posts/P0.md')).toContain('title: "New"');
  expect(backup.read('posts/2026/mine.md')).toContain('![](../../images/');
  expect(backup.manifest().posts).toMatchObject([
    { id: moved.id },
    { visibility: 'private' },
    { file: 'posts/P1.md', deleted: true },
    {},
    { views: 99 },
  ]);
  expect(await backup.verify()).toMatchObject({ status: 'intact', findings: [] });
});

test('an edited file is never overwritten, whether its edit is unsent, sent or unsaved', async ({ writer }) => {
  const posts = addMany(writer, 4, () => ({ is_private: true }));
  const backup = backupOf(writer);
  backup.write('posts/p3.md', 'Mine');
  await backup.run();
  for (const name of ['P0', 'P1']) backup.edit(`posts/${name}.md`, 'Body', 'Mine %%note%%');
  await writer.save('backup/posts/P1.md');
  expect(await backup.run()).toMatchObject({ edited: ['posts/P0.md'], manifest: { complete: true } });
  const before = backup.contents();
  for (const post of posts) post.body = 'Web';
  writer.editor.unsaved.set(backup.at('posts/P2.md'), 'Typing');
  const done = await backup.run();
  writer.editor.unsaved.clear();
  expect(done).toMatchObject({
    written: 1,
    outdated: ['posts/P0.md', 'posts/P1.md', 'posts/P2.md'],
    manifest: { complete: false },
  });
  expect(backup.contents()).toEqual({
    ...before,
    'posts/P3-2.md': expect.stringContaining('Web'),
    'manifest.json': expect.any(String),
  });
  expect((await backup.run()).outdated).toEqual(['posts/P0.md', 'posts/P1.md']);

  rmSync(backup.at('manifest.json'));
  await backup.run();
  expect(backup.read('posts/P1.md')).toBe(before['posts/P1.md']);
  expect(backup.manifest().posts).toHaveLength(4);
});

test.for([0, 1, 60])(
  'a run that is killed or cancelled at download %i is resumed',
  { tags: ['slow'] },
  async (skip, { writer }) => {
    const { velog } = writer;
    const posts = addMany(writer, 70, (index) => ({ body: `![](${velog.addImage(png(index))})` }));
    const [cancelled, killed, fresh] = ['cancelled', 'killed', 'fresh'].map((name) => backupOf(writer, name));
    const cancellation = new AbortController();
    const stop = () => {
      cpSync(cancelled.root, killed.root, { recursive: true, filter: (file) => !file.endsWith('.tmp') });
      cancellation.abort();
    };
    velog.before('cdn', stop, { skip });
    await expect(cancelled.run({ caller: writer.caller({ signal: cancellation.signal }) })).rejects.toThrow(/abort/);
    killed.write('.velog/unfinished-backup/half.tmp', 'Ha');
    posts[0].title = 'Changed since';
    await fresh.run();
    for (const backup of [cancelled, killed]) {
      expect((await backup.verify()).findings).toContainEqual(
        expect.objectContaining({ message: expect.stringContaining('stopped') }),
      );
      const had = backup.names().filter((name) => name.startsWith('images/')).length;
      expect(await backup.run()).toMatchObject({ downloaded: 70 - had, edited: [], outdated: [] });
      expect(backup.contents()).toEqual(fresh.contents());
    }
  },
);

test('it recovers from tied times, a busy database, cursors that vanish and a post that is published meanwhile', async ({
  writer,
}) => {
  const { velog } = writer;
  const dated = (index: number) => new Date(1e12 - Math.floor(index / 4) * 1000).toISOString();
  const posts = addMany(writer, 280, (index) => ({ released_at: dated(index), is_temp: index >= 160 }));
  let vanished = 0;
  for (let skip = 0; skip < 40; skip++) {
    const vanish = () => {
      const { cursor, drafts } = velog.requests.at(-1)!.variables;
      if (!cursor || vanished !== Number(drafts)) return;
      velog.posts.splice(
        velog.posts.findIndex(({ id }) => id === cursor),
        1,
      );
      if (++vanished === 2) Object.assign(posts[279], { is_temp: false, released_at: new Date().toISOString() });
    };
    velog.before('query', vanish, { skip });
  }
  velog.fail('query', 'pool', { skip: 3, times: 3 });
  const { manifest } = await backupOf(writer).run();
  expect([vanished, manifest.incomplete_because]).toEqual([2, undefined]);
  expect(manifest.posts.flatMap(({ id, deleted }) => (deleted ? [] : id)).sort()).toEqual(
    velog.posts.map(({ id }) => id).sort(),
  );
});

test.for([
  [false, 60, /counts 60 posts, but listed 50/],
  [true, 110, /drafts have one date/],
] as const)('more ties than a page holds are reported (drafts: %s)', async ([is_temp, count, reason], { writer }) => {
  addMany(writer, count, () => ({ is_temp, released_at: new Date(1e12).toISOString() }));
  expect((await backupOf(writer).run()).manifest).toMatchObject({
    complete: false,
    incomplete_because: [expect.stringMatching(reason)],
  });
});

test.for([1, 2, 3, 4])(
  'a token that dies at request %i makes no backup complete, and no post deleted',
  async (skip, { writer }) => {
    addMany(writer, 70, (index) => ({ is_private: index % 9 === 0, is_temp: index === 1 }));
    const backup = backupOf(writer);
    await backup.run();
    writer.velog.before('query', () => writer.velog.revokeTokens('mina'), { skip });
    expect(await backup.run()).toMatchObject({
      hasExpired: true,
      manifest: { complete: false, incomplete_because: [expect.stringContaining('expired')] },
    });
    expect(backup.read('manifest.json')).not.toContain('"deleted"');
    expect((await problemOf(backup.run())).code).toBe('velog.expired');
  },
);

test.for(['html', 'redirect', 'dropped', '500', 'empty-200'] as const)(
  'a download that meets %s is reported, and made next time',
  async (fault, { writer }) => {
    const address = writer.velog.addImage(png());
    addMany(writer, 1, () => ({ body: `![](${address})` }));
    const backup = backupOf(writer);
    writer.velog.fail('cdn', fault, { times: 3 });
    expect(await backup.run()).toMatchObject({
      failedImages: [{ url: address }],
      manifest: { complete: false, images: [] },
    });
    expect([backup.read('posts/P0.md').includes(address), writer.velog.refusedHosts]).toEqual([true, []]);
    writer.velog.clearFaults();
    expect(await backup.run()).toMatchObject({ written: 1, downloaded: 1, manifest: { complete: true } });
  },
);

test("a folder that is another's, or leads elsewhere, is left alone", async ({ writer }) => {
  const { velog, scratch } = writer;
  velog.addUser({ username: 'joon' });
  addMany(writer, 1);
  const [own, app, linked, forged] = ['own', 'app', 'linked', 'forged'].map((name) => backupOf(writer, name));
  await own.run();
  app.write('manifest.json', '{ "name": "My app" }');
  mkdirSync(scratch.at('outside'));
  symlinkSync(scratch.at('outside'), linked.at('posts'));
  await forged.run();
  forged.forge(({ posts }) => (posts[0].file = 'posts/../../escaped.md'));
  const codes = [];
  for (const run of [() => own.run({ username: 'joon' }), app.run, linked.run, forged.run])
    codes.push((await problemOf(run())).code);
  await writer.session.signOut();
  codes.push((await problemOf(own.run({ username: 'mina' }))).code);
  expect(codes).toEqual(['backup.other-blog', 'backup.manifest', 'backup.link', 'backup.manifest', 'velog.signed-out']);
  expect(app.contents()).toEqual({ 'manifest.json': '{ "name": "My app" }' });
});

test('a comment that was typed on Velog later stays there, on a machine whose record is older', async ({ writer }) => {
  const [post] = addMany(writer, 1, () => ({ is_private: true }));
  await backupOf(writer).run();
  writer.edit('backup/posts/P0.md', 'Body', 'Edited');
  await writer.save('backup/posts/P0.md');
  rmSync(writer.at('backup'), { recursive: true });
  post.body += '\n\n<!-- web -->\n';
  await writer.restart('laptop');
  await writer.blog.signIn(writer.velog.token('mina'));
  await backupOf(writer).run();
  await writer.restart('storage');
  writer.edit('backup/posts/P0.md', 'Edited', 'Again');
  await writer.save('backup/posts/P0.md');
  expect(post.body).toMatch(/^Again[^]*<!-- web -->/);
});

test('a backed-up file is merged by a pull, however its images are written, and broken ones do not stop its save', async ({
  writer,
}) => {
  const image = writer.velog.addImage(png());
  const pictures = `<img src=${image} style="width:50%"> ![](blob:https://velog.io/1) ![[Pasted.png]]`;
  const [post] = addMany(writer, 1, () => ({ body: `One\n\n${pictures}\n\nTwo`, is_private: true }));
  const backup = backupOf(writer);
  await backup.run();
  const [file, text] = ['backup/posts/P0.md', backup.read('posts/P0.md')];
  await writer.restart('laptop');
  expect([await writer.compare(file), (await writer.save(file)).action]).toEqual([text, 'unchanged']);
  await writer.restart();
  post.body = post.body.replace('Two', 'Web');
  writer.edit(file, 'One', 'Mine %%note%%');
  expect(await writer.pull([], file)).toMatchObject({ conflicts: [] });
  expect(writer.read(file)).toMatch(/Mine %%note%%\n\n<img src=\.\.\/images.*\n\nWeb/);
  expect((await writer.save(file)).notes).toContainEqual({
    text: expect.stringContaining('leads nowhere'),
    isWarning: true,
  });
  expect(post.body).toMatch(/^Mine [^]*> !\[\]\(blob:https:\/\/velog.io\/1\) !\[\[Pasted.png\]\]\n\nWeb/);
  writer.edit(file, 'Web', '![](image.png)');
  expect((await problemOf(writer.save(file))).code).toBe('file.flawed');
});

test('loosely written CDN addresses are downloaded too', async ({ writer }) => {
  const [spaced, plain] = [writer.velog.addImage(png(1), 'a%20%5B1%5D.png'), writer.velog.addImage(png(2))];
  const body = `<img src="${decodeURI(spaced)}"> ![](${plain.replace('https', 'http')}) <img src="![](${plain})">`;
  addMany(writer, 1, () => ({ body }));
  const backup = backupOf(writer);
  expect(await backup.run()).toMatchObject({ downloaded: 2, manifest: { complete: true } });
  expect([backup.read('posts/P0.md').includes('velcdn'), (await backup.verify()).status]).toEqual([false, 'intact']);
});

test('damage is never sealed in, by a rerun or by a rebuilt manifest, which keeps deleted posts', async ({
  writer,
}) => {
  const { velog } = writer;
  addMany(writer, 3, (index) => ({ body: `Words ![](${velog.addImage(png(index))})` }));
  const backup = backupOf(writer);
  const [{ file: image }] = (await backup.run()).manifest.images.filter(({ url }) => url === velog.uploads[0].url);
  velog.posts.pop();
  backup.edit('posts/P0.md', /Words.*/, '');
  for (const file of [image, 'posts/P1.md']) backup.write(file, '');
  const expected = { damaged: [image, 'posts/P1.md'], manifest: { complete: false } };
  expect(await backup.run()).toMatchObject(expected);
  for (const lost of ['manifest.json', '.velog']) rmSync(backup.at(lost), { recursive: true });
  expect(await backup.run()).toMatchObject({ ...expected, damaged: [image], written: 1 });
  const changed = (await backup.verify()).findings.filter(({ kind }) => kind === 'changed');
  expect(changed.map(({ file }) => file).sort()).toEqual([image, 'posts/P0.md']);
  expect(backup.manifest().posts[2]).toMatchObject({ file: 'posts/P2.md', deleted: true });
});

test('posts and pictures that the writer adds or changes, and sends, join the backup', async ({ writer }) => {
  addMany(writer, 1, () => ({ body: `![](${writer.velog.addImage(png(1))})`, is_private: true }));
  const backup = backupOf(writer);
  backup.write((await backup.run()).manifest.images[0].file, png(2));
  backup.write('posts/mine.png', png(3));
  backup.write('posts/new.md', '![](mine.png)');
  for (const name of ['P0', 'new']) await writer.save(`backup/posts/${name}.md`);
  expect(await backup.run()).toMatchObject({ downloaded: 0, manifest: { complete: true } });
  expect(await backup.verify()).toMatchObject({ status: 'intact', findings: [] });
});

test('a folder that is passed to the command needs a click, unless it is an ordinary one in the workspace', async ({
  writer,
}) => {
  const confirm = (folder: string) => backupOf(writer, folder).run({ caller: writer.caller({ answers: [undefined] }) });
  symlinkSync(writer.scratch.root, writer.at('link'));
  await confirm('new/backup');
  for (const folder of ['../outside', 'link/new', '.github/new'])
    await expect(confirm(folder), folder).rejects.toThrow(Declined);
  expect(writer.questions[1].detail).toBe(writer.scratch.at('new'));
});

test('the text that a run replaces can be restored, since Velog may have lost it', async ({ writer }) => {
  const [{ id }] = addMany(writer, 1);
  const backup = backupOf(writer);
  await backup.run();
  const before = backup.read('posts/P0.md');
  writer.velog.posts[0].body = '';
  await backup.run();
  expect(backup.read('posts/P0.md')).not.toContain('Body 0');
  expect(await writer.blog.history.fileCopies(id)).toMatchObject([{ text: before }]);
});

test.skipIf(process.platform === 'win32')(
  'a file renamed to a name that a manifest cannot hold is left alone',
  async ({ writer }) => {
    addMany(writer, 1);
    const backup = backupOf(writer);
    await backup.run();
    renameSync(backup.at('posts/P0.md'), backup.at('posts/Go: intro.md'));
    expect((await backup.run()).manifest).toMatchObject({ complete: true, posts: [{ file: 'posts/P0.md' }] });
    expect(backup.read('posts/Go: intro.md')).toContain('Body 0');
  },
);

test("pulling a backup's copy leaves the post with its own file", async ({ writer }) => {
  writer.write('post.md', '# Mine\n\nOne\n');
  const { post } = await writer.save();
  await backupOf(writer).run();
  for (const body of ['Two\n', 'Three\n']) {
    writer.velog.posts[0].body = body;
    await writer.pull([], 'backup/posts/Mine.md');
    expect(writer.read('backup/posts/Mine.md')).toContain(body);
  }
  expect(await writer.blog.fileOf(post.id)).toBe(writer.at('post.md'));
});
