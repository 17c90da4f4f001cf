import { describe, expect, onTestFinished, test } from 'vitest';
import { findOnPath } from '../editor/harness/programs';
import { GITHUB_TOKEN } from '../support/credentials';
import { png } from '../support/pictures';
import { startComputer } from './harness/computer';
import { DIAGRAMS, NO_VARIABLE, openComputer, post } from './harness/open-computer';

const pc = openComputer();
const visibilities = () =>
  Object.fromEntries(
    pc.velog.posts.map(({ title, is_temp, is_private }) => [
      title,
      is_temp ? 'draft' : is_private ? 'private' : 'public',
    ]),
  );

describe('with no terminal', () => {
  test('a question is exit 3, with nothing sent and the command to run; piped keys answer nothing', async () => {
    pc.files.write('a.png', png(1));
    pc.files.write("it's new.md", post('A', '![](a.png)'));
    const { code, stdout, stderr } = await pc.run(['publish', "it's new.md"], { input: 'y\n\x1b[B\x1b[B\r' });
    expect([code, stdout, pc.velog.writes()]).toEqual([3, '', []]);
    expect(stderr).toContain(
      process.platform === 'win32' ? `publish "it's new.md"` : `velog-writer publish 'it'\\''s new.md'`,
    );
    expect((await pc.json(['publish', '.'])).files[0].error).toMatchObject({
      code: 'needs-person',
      question: { id: 'publish', choices: ['publish-privately', 'publish'], detail: expect.stringContaining('@mina') },
    });
  });

  test('--yes answers Publish, Create Series, Update and Unpublish', async () => {
    pc.files.write('a.md', post('A', 'Words', 'series: New\n'));
    expect((await pc.run(['publish', 'a.md', '--yes'])).stdout).toContain('https://velog.io/@mina/');
    expect([visibilities(), pc.velog.series.length]).toEqual([{ A: 'public' }, 1]);
    pc.files.edit('a.md', 'Words', 'More');
    expect((await pc.run(['save', 'a.md'])).code).toBe(3);
    expect([(await pc.run(['save', 'a.md', '-y'])).code, pc.velog.posts[0].body]).toEqual([0, 'More\n']);
    expect((await pc.run(['unpublish', 'a.md'])).code).toBe(3);
    await pc.run(['unpublish', '--yes', '--id', pc.velog.posts[0].id]);
    expect(visibilities()).toEqual({ A: 'draft' });
  });

  test.runIf(process.platform === 'linux')('--yes does not count with a stored sign-in', async () => {
    await pc.run(['login', '--in-file'], { ...NO_VARIABLE, input: pc.token });
    pc.files.write('a.md', post('A'));
    const { code, stderr } = await pc.run(['publish', 'a.md', '--yes'], NO_VARIABLE);
    expect([code, stderr, pc.velog.writes()]).toEqual([3, expect.stringContaining('--yes counts only'), []]);
  });

  test('--yes answers no Overwrite, credential or copy, nor Publish for a file that calls itself a draft', async () => {
    for (const name of ['changed', 'original']) pc.files.write(`${name}.md`, post(name));
    await pc.run(['save', '.']);
    pc.velog.posts.find(({ title }) => title === 'changed')!.body = 'Private web words';
    pc.files.edit('changed.md', 'Words', 'Here');
    pc.files.write('copy.md', pc.files.read('original.md').replace('original', 'copy'));
    pc.files.write('key.md', post('key', GITHUB_TOKEN));
    pc.files.write('draft.md', post('draft', 'Words', 'draft: true\n'));
    pc.velog.requests.length = 0;
    const { code, files, stderr } = await pc.json(['publish', '--yes', 'changed.md', 'copy.md', 'key.md', 'draft.md']);
    expect(files.map(({ error }) => error.question.id)).toEqual(['overwrite', 'copy', 'credential', 'publish']);
    expect([code, pc.velog.writes()]).toEqual([3, []]);
    expect(stderr).toContain('key.md:5:1: ');
    expect(stderr + JSON.stringify(files)).not.toContain(GITHUB_TOKEN);
  });

  test('publishing in bulk passes over drafts, and leaves private posts private', async () => {
    pc.files.write('private.md', post('private'));
    expect((await pc.run(['publish', '--private', 'private.md'])).code).toBe(0);
    pc.files.edit('private.md', 'Words', 'More');
    pc.files.write('draft.md', post('draft', 'Words', 'published: false\n'));
    pc.files.write('new.md', post('new'));
    expect((await pc.json(['publish', '.', '--yes'])).files.map(({ action }) => action)).toEqual([
      'skipped',
      'created',
      'updated',
    ]);
    await pc.run(['publish', 'new.md', 'private.md', '--yes']);
    expect(visibilities()).toEqual({ private: 'private', new: 'public' });
    await pc.run(['publish', 'private.md', '--yes']);
    expect(visibilities().private).toBe('public');
  });
});

test('a folder is published without what is marked as not for readers, and without a backup in it', async () => {
  pc.velog.addPost({ username: 'mina', title: 'Backed up', is_temp: true, is_private: true });
  const marks = ['private: true', 'is_temp: yes', 'visibility: Private', 'status: 작성 중', 'dg-publish: false'];
  for (const [index, mark] of marks.entries())
    pc.files.write(`${index}.md`, post(`Marked ${index}`, 'Words', `${mark}\n`));
  for (const folder of ['_drafts', 'Templates', 'a/비공개'.normalize('NFD')])
    pc.files.write(`${folder}/a.md`, post(`In ${folder}`));
  pc.files.write('ready.md', post('Ready', 'Words', 'private: false\nstatus: done\n'));
  await pc.run(['backup', '.']);
  const { code, files } = await pc.json(['publish', '.', '--yes']);
  expect([code, files.length]).toEqual([0, 9]);
  expect((await pc.json(['publish', 'velog-backup', '--yes'])).files).toMatchObject([{ action: 'skipped' }]);
  expect((await pc.run(['publish', '_drafts/a.md', '--yes'])).code).toBe(3);
  expect(visibilities()).toEqual({ 'Backed up': 'draft', Ready: 'public' });
});

test('a folder marks a draft that is published by its id too', async () => {
  pc.files.write('_drafts/a.md', post('A'));
  await pc.run(['save', '_drafts/a.md']);
  const { code, error } = await pc.json(['publish', '--id', pc.velog.posts[0].id, '--yes']);
  expect([code, visibilities()]).toEqual([3, { A: 'draft' }]);
  expect(error.question.detail).toContain('_drafts/');
});

test('a link to a post that came later is mended by the next run, on a fresh machine too', async () => {
  pc.files.write('a.md', post('A', '[Next](b.md)'));
  pc.files.write('b.md', post('B'));
  expect((await pc.run(['publish', 'a.md', '--yes'])).stderr).toMatch(/a\.md: Line \d+: "b\.md" is not on Velog/);
  await pc.run(['publish', 'b.md', '--yes']);
  const runAfresh = async (state: string) =>
    (await pc.json(['publish', '.', '--yes'], { env: { VELOG_STATE_DIR: pc.home.at(state) } })).files;
  expect(await runAfresh('second')).toMatchObject([{ action: 'updated' }, { action: 'unchanged' }]);
  expect(pc.velog.posts[0].body).toBe('[Next](https://velog.io/@mina/B)\n');
  expect(await runAfresh('third')).toMatchObject([{ action: 'unchanged' }, { action: 'unchanged' }]);
});

describe('a fresh machine whose file has no velog_id', () => {
  async function freshWith(text: string) {
    const fresh = await startComputer(pc.velog, { VELOG_REFRESH_TOKEN: pc.token });
    onTestFinished(fresh.remove);
    fresh.files.write('a.md', text);
    fresh.files.write('a.png', png(1));
    return fresh;
  }
  const TEXT = post(
    'A',
    `![](a.png)\n\n${'**캐시**는 빠르지만 낡은 값을 줄 때가 있다. '.repeat(5)}\n\n${DIAGRAMS}`,
    'tags: [x]\nseries: S\n',
  );
  const publishFirst = async () => {
    await (await freshWith(TEXT)).run(['publish', '.', '--yes']);
    for (let index = 0; index < 60; index++) pc.velog.addPost({ username: 'mina', title: `Later ${index}` });
    pc.velog.advance(3_600_000);
    pc.velog.requests.length = 0;
  };

  test('adopts the post that holds its content, and uploads nothing again', async () => {
    await publishFirst();
    const fresh = await freshWith(TEXT.replaceAll('\n', '\r\n'));
    expect(await fresh.json(['publish', '.', '--yes'])).toMatchObject({ code: 0, files: [{ action: 'unchanged' }] });
    expect(pc.velog.writes()).toEqual([]);
    expect(fresh.files.read('a.md')).toContain(pc.velog.posts[0].id);
    expect(fresh.files.read('.velog/assets.jsonl').trim().split('\n')).toHaveLength(3);
  });

  test.for([
    ['title', TEXT.replace('![]', 'More ![]')],
    ['text', TEXT.replace('title: A', 'title: Renamed')],
    ['title and text, in another series', TEXT.replace('series: S', 'series: T')],
    ['slug', post('Another', 'Words', 'slug: A\n')],
    ['title and words, with another diagram', TEXT.replace('결제', '배송')],
  ])('asks if only the %s matches', async ([, text]) => {
    await publishFirst();
    const { code, files } = await (await freshWith(text)).json(['publish', '.', '--yes']);
    expect([code, files[0].error.question.id, pc.velog.writes()]).toEqual([3, 'existing-post', []]);
  });
});

describe.skipIf(process.platform === 'win32')('Ctrl+C', () => {
  test('during a write waits for it, records it, and starts no other', async () => {
    for (const name of ['a', 'b']) pc.files.write(`${name}.md`, post(name));
    const { child, seen, ended } = pc.start(['save', '.', '--json']);
    pc.velog.before('writePost', async () => {
      child.kill('SIGINT');
      await expect.poll(() => seen.stderr).toContain('Stopping');
    });
    const { code, stdout } = await ended;
    expect([code, pc.velog.posts.length]).toEqual([130, 1]);
    expect(pc.files.read('a.md')).toContain(pc.velog.posts[0].id);
    expect(JSON.parse(stdout).files).toMatchObject([{ action: 'created' }, { error: { code: 'cancelled' } }]);
  });

  test('between uploads sends no post, and the next save goes on from there', async () => {
    for (const index of [1, 2, 3]) pc.files.write(`${index}.png`, png(index));
    pc.files.write('a.md', post('A', '![](1.png) ![](2.png) ![](3.png)'));
    const { child, seen, ended } = pc.start(['save', 'a.md']);
    pc.velog.before('upload', async () => {
      child.kill('SIGINT');
      await expect.poll(() => seen.stderr).toContain('Stopping');
    });
    expect([(await ended).code, pc.velog.posts.length, pc.velog.uploads.length]).toEqual([130, 0, 1]);
    expect([(await pc.run(['save', 'a.md'])).code, pc.velog.posts.length, pc.velog.uploads.length]).toEqual([0, 1, 3]);
  });
});

describe.runIf(process.platform !== 'win32' && findOnPath('python3'))('in a terminal', () => {
  test("Publish shows the editor's facts, and waits for a choice", async () => {
    pc.files.write('a.png', png(1));
    pc.files.write('a.md', post('저녁 산책', '![](a.png)', 'tags: [사진]\n'));
    const person = pc.inTerminal(['publish', 'a.md']);
    await person.sees('Account: @mina');
    expect(person.screen()).toMatch(/Publish "저녁 산책"\?[^]*velog\.io\/@mina\/저녁-산책[^]*사진[^]*a\.png/);
    expect(pc.velog.writes()).toEqual([]);
    await person.choose('Publish');
    expect([await person.ended, visibilities()]).toEqual([0, { '저녁 산책': 'public' }]);
    expect(person.raw()).toContain('\x1b[32m✓');
  });

  test.for([
    ['Enter', '\r', 1],
    ['Ctrl+D', '\x04', 1],
    ['Ctrl+C', '\x03', 130],
  ] as const)('%s at a question sends nothing, and stops the rest', async ([, keys, code]) => {
    for (const name of ['a', 'b']) pc.files.write(`${name}.md`, post(name));
    const person = pc.inTerminal(['publish', '.'], { env: { NO_COLOR: '1' } });
    await person.sees('● Not Now');
    person.type(keys);
    expect([await person.ended, pc.velog.writes()]).toEqual([code, []]);
    expect(
      person
        .raw()
        .match(/\[\?25[hl]/g)!
        .at(-1),
    ).toBe('[?25h');
    expect(person.screen()).toContain('Files that were not tried: 2.');
    expect(person.raw()).not.toMatch(/\[3\dm/);
  });

  test('Compare shows the difference and asks again; Pull sends nothing', async () => {
    pc.files.write('a.md', post('A', 'One\n\nTwo\n\nThree'));
    await pc.run(['save', 'a.md']);
    pc.velog.posts[0].body = 'Web\n\nTwo\n\nThree\n';
    pc.files.edit('a.md', 'Three', 'Here');
    pc.velog.requests.length = 0;
    const person = pc.inTerminal(['save', 'a.md']);
    await person.choose('Compare');
    await person.sees('-Web');
    await person.choose('Pull');
    expect([await person.ended, pc.velog.writes()]).toEqual([1, []]);
    expect(pc.files.read('a.md')).toContain('Web\n\nTwo\n\nHere');
  });

  test('restore shows what a version would change before it does', async () => {
    pc.files.write('a.md', post('A', 'First'));
    await pc.run(['save', 'a.md']);
    pc.files.edit('a.md', 'First', 'Second');
    await pc.run(['save', 'a.md']);
    const person = pc.inTerminal(['restore', 'a.md']);
    await person.choose('Saved from this computer');
    await person.sees('+First');
    expect(pc.files.read('a.md')).toContain('Second');
    await person.choose('Restore');
    expect([await person.ended, pc.files.read('a.md')]).toEqual([0, expect.stringContaining('First')]);
  });

  test('progress has the time left there, and is plain lines elsewhere', async () => {
    for (const name of ['a', 'b', 'c', 'd']) pc.files.write(`${name}.md`, post(name));
    const person = pc.inTerminal(['save', 'a.md', 'b.md']);
    pc.velog.before('writePost', () => person.sees('s left) 2 of 2: b.md · Saving…'), { skip: 1 });
    await person.choose('Apply');
    expect(await person.ended).toBe(0);
    const { seen, ended } = pc.start(['save', 'c.md', 'd.md']);
    pc.velog.before('writePost', () =>
      expect.poll(() => seen.stderr, { timeout: 20_000 }).toContain('1 of 2: c.md · Saving…\n'),
    );
    expect((await ended).stderr).not.toMatch(/[^\P{Cc}\n]/u);
  });
});
