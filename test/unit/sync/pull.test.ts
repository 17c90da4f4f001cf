import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { expect } from 'vitest';
import { Compared, Declined } from '../../../src/blog';
import { PullWanted } from '../../../src/blog/model/problem';
import { png } from '../../support/pictures';
import { post, problemOf, test } from '../../support/with-writer';
import type { Writer } from '../../support/writer';

const REV = /velog_rev.*\r?\n/;
const FENCE = '```mermaid\npie\n  "a": 1\n```';
const RICH = `---\nlayout: post # mine\ntags: [C++, b]\n---\n\n# Title\n\nOne %%why%%\n\n![[a.png|300]]\n\n${FENCE}\n\nTwo\n\nThree\n`;

/** Saves a file, and resolves with its post, to be changed as the web editor would. */
async function synced(writer: Writer, text = RICH) {
  writer.write('a.png', png(1));
  writer.write('post.md', text);
  await writer.save();
  writer.takeRequests();
  const stored = writer.velog.posts.at(-1)!;
  const edit = (from: string | RegExp, to: string) => void (stored.body = stored.body.replace(from, to));
  return { stored, edit, text: writer.read('post.md').replace(REV, '') };
}

async function expectLevel(writer: Writer) {
  writer.takeRequests();
  expect(await writer.save()).toMatchObject({ action: 'unchanged' });
  expect(writer.velog.writes()).toEqual([]);
}

test('a pull applies the change on Velog, and all that was never sent survives', async ({ writer }) => {
  const { stored, edit, text } = await synced(writer, `\uFEFF${RICH.replaceAll('\n', '\r\n')}`);
  edit('One', 'Uno');
  edit('Three', 'Three\r\n\r\nFour');
  Object.assign(stored, { title: 'New *title*', tags: [...stored.tags, 'web'] });
  expect(await writer.pull()).toMatchObject({ action: 'updated', conflicts: [], notes: [] });
  expect(writer.read('post.md').replace(REV, '')).toBe(
    text
      .replace('One', 'Uno')
      .replace('Three', 'Three\r\n\r\nFour')
      .replace('# Title', '# New \\*title\\*')
      .replace('[C++, b]', '["C++", "b", "web"]'),
  );
  expect(writer.takeRequests()).toEqual(['query']);
  expect((await writer.blog.history.fileCopies(stored.id)).map((copy) => copy.text.replace(REV, ''))).toEqual([text]);
  await expectLevel(writer);
  expect(await writer.pull()).toMatchObject({ action: 'unchanged' });
});

test('edits on both sides are merged, and the next save sends both without asking', async ({ writer }) => {
  const { stored, edit } = await synced(writer);
  edit('Three', 'Drei');
  writer.write('b.png', png(2));
  writer.edit('post.md', 'Two', 'Zwei ![](b.png)');
  writer.edit('post.md', '"a": 1', '"a": 2');
  await expect(writer.save('post.md', { answers: ['Pull'] })).rejects.toThrow(PullWanted);
  expect((await writer.pull()).notes).toMatchObject([{ text: expect.stringContaining('changes of its own') }]);
  expect(writer.read('post.md')).toContain('"a": 2\n```\n\nZwei ![](b.png)\n\nDrei\n');
  await writer.save();
  expect(stored.body).toMatch(/Zwei !\[\]\(https.*\)\n\nDrei/);
});

test('the same lines get markers, also in code and front matter, and are not sent until resolved', async ({
  writer,
}) => {
  const { stored, edit } = await synced(writer, post('', '```\nOne\n```'));
  edit('One', 'Web');
  stored.title = 'Web title';
  writer.edit('post.md', 'One', 'Local');
  writer.edit('post.md', 'Hello', 'Local title');
  expect((await writer.pull()).conflicts).toEqual([2, 13]);
  expect(writer.read('post.md')).toContain('<<<<<<< This file\nLocal\n=======\nWeb\n>>>>>>> On Velog\n');
  expect((await problemOf(writer.save())).flaws.map(({ line }) => line)).toEqual([2, 13]);
  expect((await problemOf(writer.pull())).code).toBe('file.flawed');
  expect(writer.velog.writes()).toEqual([]);
  writer.edit('post.md', /<{7}.*\n.*\n={7}\n(.*\n)>{7}.*\n/g, '$1');
  await expectLevel(writer);
});

test.for([
  'LIKE %%a%% and %% more',
  '```mermaid\npie\n```',
  '# A heading first\n\n---\n\ntitle: no',
  '\n\n  spaces  \r\n\r\n',
  '',
])('a pull of %j and a save change nothing on Velog', async (body, { writer }) => {
  const { stored } = await synced(writer, 'Body');
  stored.body = body;
  await writer.pull();
  await expectLevel(writer);
  stored.body = `${body}\n\nMore`.replace('pie', 'pie showData');
  expect(await writer.pull()).toMatchObject({ conflicts: [], notes: [] });
  await expectLevel(writer);
});

test('%% from Velog goes back as it came', async ({ writer }) => {
  const { stored } = await synced(writer);
  stored.body += '\n%%time and \\%% and 5%%%\n';
  const { body } = stored;
  await writer.pull();
  writer.edit('post.md', 'Two', 'Zwei');
  await writer.save();
  expect(stored.body).toBe(body.replace('Two', 'Zwei'));
});

test('a diagram that was removed on Velog stays as a private comment', async ({ writer }) => {
  const { edit } = await synced(writer);
  edit(/!\[Pie.*\n\n/, '');
  expect((await writer.pull()).notes).toMatchObject([{ text: expect.stringContaining('private %% comment') }]);
  expect(writer.read('post.md')).toContain(`%%\n${FENCE}\n%%\nTwo`);
  await expectLevel(writer);
});

test.for([
  ['Keep', 'description: About\nthumbnail: a.png'],
  ['Clear', 'description: ""\nthumbnail: ""'],
])("what Velog's autosave wiped is asked about: %s", async ([answer, lines], { writer }) => {
  const { stored } = await synced(writer, post('description: About\nthumbnail: a.png'));
  Object.assign(stored, { meta: {}, thumbnail: null });
  await writer.pull([answer]);
  expect(writer.questions[0].message).toContain('thumbnail and description');
  expect(writer.read('post.md')).toContain(lines);
  await writer.save();
  expect(stored.thumbnail).toBe(answer === 'Keep' ? writer.velog.uploads[0].url : null);
});

test('fields that were set on Velog arrive, in TOML too, and other keys stay', async ({ writer }) => {
  writer.write('b.png', png(77));
  const { stored } = await synced(
    writer,
    '+++\ntitle = "A"\nsummary = "Mine"\n[extra]\nx = 1\n+++\n![](b.png) ![](a.png)\n',
  );
  const series = writer.velog.addSeries({ username: 'mina', name: 'Notes' });
  const thumbnail = writer.velog.uploads[1].url;
  Object.assign(stored, {
    series_id: series.id,
    thumbnail,
    url_slug: 'chosen',
    meta: { short_description: 'a "b"\nc: d' },
  });
  await writer.pull();
  const added = 'description = "a \\"b\\"\\nc: d"\nslug = "chosen"\nseries = "Notes"\nthumbnail = "a.png"\n';
  expect(writer.read('post.md').replace(/velog_.*\n/g, '')).toBe(
    `+++\n${added}title = "A"\nsummary = "Mine"\n[extra]\nx = 1\n+++\n![](b.png) ![](a.png)\n`,
  );
  await expectLevel(writer);
});

test.for([
  ['Overwrite', 'Two\n\nDrei\n'],
  ['Keep Both', '<<<<<<< This file\nZwei\n=======\nTwo\n'],
])('another machine shows the difference and asks: %s', async ([answer, expected], { writer }) => {
  const { stored, edit } = await synced(writer);
  edit('Three', 'Drei');
  writer.edit('post.md', 'Two', 'Zwei');
  const mine = writer.read('post.md');
  await writer.restart('laptop');
  await expect(writer.pull(['Compare'])).rejects.toThrow(Compared);
  expect(writer.comparisons).toEqual([{ toSend: mine, onVelog: mine.replace('Zwei', 'Two').replace('Three', 'Drei') }]);
  expect(writer.read('post.md')).toBe(mine);
  await writer.pull([answer]);
  expect(writer.read('post.md')).toContain(`One %%why%%\n\n![[a.png|300]]\n\n${FENCE}\n\n${expected}`);
  expect(await writer.blog.history.fileCopies(stored.id)).toMatchObject([{ text: mine }]);
});

test('after an undo of a pull, a save asks and a pull merges again', async ({ writer }) => {
  const { edit } = await synced(writer);
  edit('Three', 'Drei');
  writer.edit('post.md', 'Two', 'Zwei');
  const mine = writer.read('post.md');
  await writer.pull();
  const pulled = writer.read('post.md');
  writer.write('post.md', mine);
  await expect(writer.save('post.md', { answers: ['Compare'] })).rejects.toThrow(Compared);
  await writer.pull();
  expect(writer.read('post.md')).toBe(pulled);
});

test('what is typed during a pull is never replaced', async ({ writer }) => {
  const { stored } = await synced(writer, post('description: About'));
  Object.assign(stored, { meta: {}, body: 'Web' });
  const typing = () => (writer.edit('post.md', 'Body', 'Typed'), 'Clear');
  expect((await problemOf(writer.pull([typing]))).code).toBe('file.unwritten');
  expect(writer.read('post.md')).toContain('Typed');
});

test('a comment that is never closed stops a pull, which would make it text', async ({ writer }) => {
  const { edit } = await synced(writer, post('', 'One\n\nTwo'));
  edit('One', 'Uno');
  writer.edit('post.md', 'Two', 'Two %% my secret');
  expect((await problemOf(writer.pull())).flaws).toMatchObject([{ message: expect.stringContaining('never closed') }]);
});

test("a comparison shows only real differences, and Velog's respelling is none", async ({ writer }) => {
  writer.velog.addPost({ username: 'mina', title: 'Taken', url_slug: 'my-slug', tags: ['c', 'B'] });
  writer.write('d.diagram.yaml', 'title: D\nnodes: [{ title: A }]');
  const { stored, edit } = await synced(
    writer,
    `${RICH.replace('tags', 'slug: my slug\nthumbnail: ./a.png\ntags')}![](d.diagram.yaml)`,
  );
  expect([stored.url_slug, stored.tags]).toEqual([expect.stringMatching(/^my-slug-/), ['B', 'c']]);
  await writer.restart('laptop');
  const text = writer.read('post.md');
  expect(await writer.compare()).toBe(text);
  edit('Two', `Two ![](${stored.thumbnail})`);
  expect(await writer.compare()).toBe(text.replace('Two', 'Two ![](a.png)'));
});

test('a deleted post, another account and a dead token each have their own message', async ({ writer }) => {
  const { velog } = writer;
  const { stored } = await synced(writer);
  const messages = async () => {
    const jobs = [
      () => writer.pull(),
      () => writer.compare(),
      () => writer.blog.unpublish({ id: stored.id, caller: writer.caller() }),
    ];
    const said = [];
    for (const job of jobs) said.push((await problemOf(job())).wording.what);
    return [...new Set(said)];
  };
  velog.revokeTokens('mina');
  expect(await messages()).toEqual(['Your Velog sign-in has expired.']);
  velog.addUser({ username: 'joon' });
  await writer.blog.signIn(velog.token('joon'));
  expect(await messages()).toEqual(['"Title" belongs to @mina, and you are signed in as @joon.']);
  Object.assign(stored, { is_temp: false, is_private: false });
  await writer.restart('laptop');
  expect(await messages()).toEqual(['"Title" belongs to @mina, and you are signed in as @joon.']);
  await writer.restart();
  await writer.blog.signIn(velog.token('mina'));
  velog.posts.length = 0;
  expect(await messages()).toEqual(['"Title" was deleted on Velog.']);
  expect(velog.writes()).toEqual([]);
});

test('a file that is moved away from its pictures is still saved and pulled', async ({ writer }) => {
  writer.write('img/a.png', png(3));
  const { stored, edit } = await synced(writer, post('', '![](img/a.png)\n\nOne\n\nTwo'));
  mkdirSync(writer.at('2026'));
  renameSync(writer.at('post.md'), writer.at('2026/새 이름.md'));
  edit('One', 'Uno');
  writer.edit('2026/새 이름.md', 'Two', 'Dos');
  await writer.pull([], '2026/새 이름.md');
  await writer.save('2026/새 이름.md');
  expect(stored.body).toBe(`![](${writer.velog.uploads[0].url})\n\nUno\n\nDos\n`);
  writer.write('2026/other.md', '![](img/a.png)');
  expect((await problemOf(writer.save('2026/other.md'))).code).toBe('file.flawed');
});

test.for(['$1', '$2'])(
  'whichever side of a conflict is kept (%s), a comment stays and is not sent',
  async (side, { writer }) => {
    const { stored } = await synced(writer, post('', '```sh\nnpm i\n```\nbuild\ndeploy %%secret%%\n\nOne %%why%%'));
    stored.body = '```sh\nnpm install\nbuild\ndeploy \n```\n\nUno\n';
    writer.edit('post.md', 'npm i', 'npm ci');
    writer.edit('post.md', 'One', 'Eins');
    await writer.pull();
    writer.edit('post.md', /<{7}.*\n([^]*?)={7}\n([^]*?)>{7}.*\n/g, side);
    await writer.save();
    expect(writer.read('post.md')).toMatch(/%%secret%%[^]*%%why%%/);
    expect(stored.body).not.toContain('%%');
  },
);

test('a comment that has slipped into code is sent only after a click', async ({ writer }) => {
  const { stored } = await synced(writer, post('', 'One %%secret%%'));
  writer.edit('post.md', 'One', '```\nOne');
  await expect(writer.save('post.md', { answers: ['Not Now'] })).rejects.toThrow(Declined);
  expect(writer.velog.writes()).toEqual([]);
  await writer.save('post.md', { answers: ['Send It'] });
  expect(stored.body).toContain('%%secret%%');
});

test('a stray key before the front matter stops a save, and is named by a pull', async ({ writer }) => {
  await synced(writer);
  writer.write('post.md', `ㅇ${writer.read('post.md')}`);
  expect((await problemOf(writer.save())).flaws).toMatchObject([
    { line: 4, message: expect.stringContaining('before its first line') },
  ]);
  expect((await problemOf(writer.pull())).message).toContain('before its first line');
});

test('a machine with no upload record sees no difference in a file that nobody has changed', async ({ writer }) => {
  await synced(writer, RICH.replace('tags', 'thumbnail: a.png\ntags'));
  rmSync(writer.at('.velog'), { recursive: true });
  await writer.restart('laptop');
  const text = writer.read('post.md');
  expect(await writer.compare()).toBe(text);
  expect(await writer.pull()).toMatchObject({ action: 'unchanged' });
  expect(writer.read('post.md')).toBe(text);
});

test('a series that was renamed on Velog is renamed in an edited file', async ({ writer }) => {
  const series = writer.velog.addSeries({ username: 'mina', name: 'Old' });
  await synced(writer, post('series: Old'));
  series.name = 'New';
  writer.edit('post.md', 'Body', 'Edited');
  await writer.pull();
  expect((await writer.save()).post).toMatchObject({ series: { name: 'New' }, body: 'Edited\n' });
});

test.for([
  ['', 'went from 5 characters to 0'],
  ['![업로드중..](blob:https://velog.io/1)', 'An image leads nowhere (line 8)'],
])('a pull of %j warns', async ([body, warning], { writer }) => {
  (await synced(writer, post())).stored.body = body;
  expect((await writer.pull()).notes).toEqual([{ text: expect.stringContaining(warning), isWarning: true }]);
});

test('the file from before a pull is restored as an edit, with the slug of today', async ({ writer }) => {
  const { stored } = await synced(writer, post('slug: old'));
  Object.assign(stored, { body: 'Spoilt\n', url_slug: 'new' });
  await writer.pull();
  const { versions, restore } = (await writer.history())!;
  await restore(versions[0]);
  expect((await writer.save()).post).toMatchObject({ body: 'Body\n', url_slug: 'new' });
});

test("an agent's edit whose reply was lost is a change on Velog to the file", async ({ writer }) => {
  const { stored } = await synced(writer, post('', 'One\n\nTwo'));
  const caller = { ...writer.caller(), isAgent: true };
  writer.velog.fail('query', 'dropped', { skip: 2, times: 3 });
  await problemOf(writer.blog.writePost({ content: { body: 'Agent\n\nTwo\n' }, existing: { id: stored.id }, caller }));
  writer.edit('post.md', 'Two', 'Mine');
  await expect(writer.save('post.md', { answers: ['Pull'] })).rejects.toThrow(PullWanted);
  await writer.pull();
  expect((await writer.save()).post.body).toBe('Agent\n\nMine\n');
});

test('an address is not mapped to a file that has changed since its upload', async ({ writer }) => {
  await synced(writer);
  const { url } = writer.velog.uploads[0];
  writer.write('other.md', 'No picture');
  await writer.save('other.md');
  const stored = writer.velog.posts[1];
  writer.write('a.png', png(9));
  stored.body = `![](${url})`;
  await writer.pull([], 'other.md');
  expect(writer.read('other.md')).toContain(url);
});

test("a file that appears under a new post's name meanwhile is not replaced", async ({ writer }) => {
  const { id } = writer.velog.addPost({ username: 'mina', title: 'late' });
  writer.velog.before('query', () => writer.write('late.md', 'Mine'));
  expect((await problemOf(writer.blog.pull({ id, caller: writer.caller() }))).code).toBe('file.taken');
  expect(writer.read('late.md')).toBe('Mine');
});

test('a command asks before it pulls into a file outside the workspace', async ({ writer }) => {
  writer.write('../outside.md', post());
  await expect(writer.pull([undefined], '../outside.md')).rejects.toThrow(Declined);
  expect(writer.questions[0].detail).toBe(writer.at('../outside.md'));
});

test('a post of endlessly repeated lines is refused, and not compared for minutes', async ({ writer }) => {
  const { stored, text } = await synced(writer, post('', 'a\nb\n'.repeat(5_000)));
  stored.body = 'a\nc\na\nb\n'.repeat(2_500);
  expect((await problemOf(writer.pull())).code).toBe('merge.too-large');
  expect(writer.read('post.md').replace(REV, '')).toBe(text);
});
