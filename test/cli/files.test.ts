import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { png } from '../support/pictures';
import { DIAGRAMS, NO_VARIABLE, openComputer, post } from './harness/open-computer';

const pc = openComputer();

test('new, check, save, a web edit, status, diff, pull and restore', async () => {
  const { files, velog } = pc;
  expect((await pc.run(['new', '첫 글: "인사"'])).stdout).toBe('첫-글-인사.md\n');
  files.write('그림/a b.png', png(1));
  files.write('첫-글-인사.md', `${files.read('첫-글-인사.md')}One %%note%%\n\n![](<그림/a b.png>)\n\n${DIAGRAMS}\n`);
  expect(await pc.run(['check'], NO_VARIABLE)).toMatchObject({ code: 0, stdout: '' });
  expect(velog.requests).toEqual([]);

  const saved = await pc.json(['save', '첫-글-인사.md']);
  const [stored] = velog.posts;
  expect(saved).toMatchObject({ code: 0, version: 1, ok: true, command: 'save', dry_run: false });
  expect(saved.files).toMatchObject([
    { path: '첫-글-인사.md', action: 'created', post: { id: stored.id, visibility: 'draft' } },
  ]);
  expect(stored).toMatchObject({ title: '첫 글: "인사"', is_temp: true, is_private: true });
  expect(velog.uploads.map(({ url }) => stored.body.includes(url))).toEqual([true, true, true]);
  expect(stored.body).not.toContain('note');
  expect((await pc.run(['save', '.'])).stdout).toContain('already up to date');

  const before = files.read('첫-글-인사.md');
  stored.body += '\nFrom the web\n';
  expect((await pc.run(['status'])).stdout).toBe('changed on Velog  draft  첫-글-인사.md  첫 글: "인사"\n');
  expect((await pc.run(['diff'])).stdout).toMatch(
    /^--- on Velog\n\+\+\+ 첫-글-인사\.md\n@@.*\n( .*\n)+-\n-From the web\n$/,
  );
  expect((await pc.json(['pull', '.', '--dry-run'])).files).toMatchObject([{ action: 'updated' }]);
  expect(files.read('첫-글-인사.md')).toBe(before);
  expect((await pc.run(['pull', '.'])).code).toBe(0);
  expect(files.read('첫-글-인사.md')).toMatch(/%%note%%[^]*```mermaid[^]*From the web/);

  expect((await pc.json(['restore', '첫-글-인사.md', '--list'])).versions).toMatchObject([
    { number: 1, origin: 'copy' },
  ]);
  expect((await pc.run(['restore', '첫-글-인사.md'])).code).toBe(3);
  expect((await pc.run(['restore', '첫-글-인사.md', '--to', '2'])).code).toBe(2);
  expect((await pc.run(['restore', '첫-글-인사.md', '--to', '1', '--dry-run'])).stdout).toContain('-From the web');
  expect(files.read('첫-글-인사.md')).toContain('From the web');
  expect((await pc.run(['restore', '첫-글-인사.md', '--to', '1'], NO_VARIABLE)).code).toBe(0);
  expect(files.read('첫-글-인사.md')).not.toContain('From the web');
  expect(velog.uploads).toHaveLength(3);
});

test('new never writes over a file', async () => {
  pc.files.write('a.md', 'Mine');
  expect(await pc.json(['new', 'a.md'])).toMatchObject({ code: 1, error: { code: 'file.taken' } });
  expect(pc.files.read('a.md')).toBe('Mine');
  expect((await pc.run(['new', 'b.md', '--dry-run'])).code).toBe(0);
  expect(readdirSync(pc.files.root)).toEqual(['a.md']);
});

describe('check', () => {
  test('prints file:line:column, whatever the line ends, and fails on an error', async () => {
    pc.files.write('posts/a.md', `\uFEFF${post('A', '그림 ![](gone.png)').replaceAll('\n', '\r\n')}`);
    const { code, stdout } = await pc.run(['check', 'posts']);
    expect([code, stdout]).toEqual([1, expect.stringMatching(/^posts.a\.md:5:8: error: .*gone\.png.* \[[\w-]+\]\n$/)]);
    expect((await pc.json(['check'])).files).toMatchObject([
      { ok: false, findings: [{ line: 5, column: 8, severity: 'error' }] },
    ]);
  });

  test('annotates a pull request, with paths from the top of the repository', async () => {
    pc.files.write('posts/a,b.md', post('A', '![](100%25.png)'));
    const env = { GITHUB_ACTIONS: 'true', GITHUB_WORKSPACE: pc.files.root };
    const { stdout } = await pc.run(['check'], { env, cwd: pc.files.at('posts') });
    expect(stdout).toMatch(/^::error file=posts\/a%2Cb\.md,line=5,col=5,title=[\w-]+::.*100%25/m);
    expect((await pc.json(['check'], { env })).stderr).toContain('::error file=');
  });
});

describe('a file is found and left as people have it', () => {
  test('from any working directory, with images anywhere in its repository', async () => {
    pc.files.write('.git/HEAD', '');
    pc.files.write('assets/a.png', png(1));
    pc.files.write('posts/2026/a.md', post('A', '![](../../assets/a.png)'));
    expect((await pc.run(['save', pc.files.at('posts/2026/a.md')], { cwd: pc.home.root })).code).toBe(0);
    expect(pc.files.read('.velog/assets.jsonl')).toContain('"assets/a.png"');
  });

  test('an image outside it needs a person, also when the program runs in the home folder', async () => {
    pc.home.write('private/a.png', png(1));
    pc.files.write('a.md', post('A', '![](../private/a.png)'));
    const { code, files } = await pc.json(['save', 'blog/a.md', '--yes'], { cwd: pc.home.root });
    expect([code, files[0].error.question.id, pc.velog.writes()]).toEqual([3, 'outside-image', []]);
  });

  test('in the home folder itself, which gets no upload record', async () => {
    pc.home.write('a.png', png(1));
    pc.home.write('a.md', post('A', '![](a.png)'));
    expect((await pc.run(['save', '~/a.md'])).code).toBe(0);
    expect(existsSync(pc.home.at('.velog'))).toBe(false);
  });

  test('under a name from a Mac', async () => {
    pc.files.write('한글.md'.normalize('NFD'), post('A'));
    expect((await pc.run(['save', '한글.md'])).code).toBe(0);
  });

  test('with its byte order mark and line ends', async () => {
    pc.files.write('a.md', `\uFEFF${post('A').replaceAll('\n', '\r\n')}`);
    await pc.run(['save', 'a.md']);
    expect(pc.files.read('a.md')).toMatch(
      /^\uFEFF---\r\ntitle: A\r\nvelog_id: .*\r\nvelog_rev: .*\r\n---\r\n\r\nWords\.\r\n$/,
    );
  });

  test.skipIf(process.platform === 'win32')('with its permissions, and behind a link', async () => {
    pc.files.write('real.md', post('A'));
    chmodSync(pc.files.at('real.md'), 0o600);
    symlinkSync('real.md', pc.files.at('link.md'));
    await pc.run(['save', 'link.md']);
    expect(pc.files.read('real.md')).toContain('velog_id');
    expect([lstatSync(pc.files.at('link.md')).isSymbolicLink(), statSync(pc.files.at('real.md')).mode & 0o777]).toEqual(
      [true, 0o600],
    );
  });

  test('one that is read-only is not written', async () => {
    pc.files.write('a.md', post('A'));
    chmodSync(pc.files.at('a.md'), 0o444);
    expect((await pc.run(['save', 'a.md'])).stderr).toContain('velog_id could not be written');
    expect(pc.files.read('a.md')).toBe(post('A'));
  });

  test.for([
    ['CP949', Buffer.concat([Buffer.from('---\ntitle: A\n---\n'), Buffer.from('c7d1b1db', 'hex')])],
    ['UTF-16', Buffer.from(`\uFEFF${post('한글')}`, 'utf16le')],
  ] as const)('one in %s is refused by name, in a folder too', async ([, bytes]) => {
    pc.files.write('a.md', bytes);
    for (const path of ['a.md', '.'])
      expect(await pc.run(['save', path])).toMatchObject({ code: 1, stderr: expect.stringContaining('not UTF-8') });
    expect((await pc.run(['check'])).stdout).toMatch(/^a\.md:1:1: error: .*not UTF-8/);
    expect([readFileSync(pc.files.at('a.md')), pc.velog.writes()]).toEqual([bytes, []]);
  });
});

describe('a folder', () => {
  test('gives its posts, and no README; a failure stops no other file', async () => {
    pc.files.write('README.md', '# Read me');
    pc.files.write('node_modules/x/a.md', post('Package'));
    pc.files.write('a.md', post('A', '![](gone.png)'));
    pc.files.write('sub/b.md', post('B'));
    const { code, files } = await pc.json(['save', '.', 'sub/b.md']);
    expect(code).toBe(1);
    expect(files).toMatchObject([
      { path: 'a.md', ok: false, error: { code: 'file.flawed', lines: [{ line: 5 }] } },
      { ok: true },
    ]);
    expect(pc.velog.posts.map(({ title }) => title)).toEqual(['B']);
  });

  test('is not begun if another path names nothing', async () => {
    pc.files.write('a.md', post('A'));
    expect(await pc.json(['save', '.', 'b.md'])).toMatchObject({ code: 1, error: { code: 'file.missing' } });
    expect(pc.velog.writes()).toEqual([]);
  });

  test('has the status of 120 posts read in a few requests', async () => {
    for (let index = 0; index < 120; index++)
      pc.velog.addPost({ username: 'mina', title: `Post ${index}`, body: 'Words', minutes_ago: 10 + index });
    await pc.run(['backup', '.']);
    pc.velog.posts.find(({ title }) => title === 'Post 119')!.body = 'Other';
    pc.velog.posts.splice(
      pc.velog.posts.findIndex(({ title }) => title === 'Post 7'),
      1,
    );
    pc.files.edit('posts/Post-3.md', 'Words', 'More');
    pc.files.write('new.md', post('New'));
    pc.velog.requests.length = 0;
    const { files } = await pc.json(['status']);
    expect(files.flatMap(({ state }) => (state === 'in-sync' ? [] : state))).toEqual([
      'new',
      'changed-there',
      'changed-here',
      'deleted',
    ]);
    expect(pc.velog.requests.length).toBeLessThanOrEqual(6);
  });
});

test('a dry run shows the real plan, and sends and writes nothing', async () => {
  pc.files.write('a.png', png(1));
  const text = post('A', '![](a.png)', 'series: New\n');
  pc.files.write('a.md', text);
  const planned = await pc.json(['publish', 'a.md', '--dry-run', '--yes']);
  expect(planned).toMatchObject({ code: 0, dry_run: true, files: [{ action: 'created' }] });
  expect(planned.files[0].plan).toEqual({
    ...{ visibility: 'public', changes: [], uploads: ['a.png'], new_series: 'New' },
    questions: expect.arrayContaining(['create-series', 'publish']),
  });
  expect([pc.velog.writes(), pc.files.read('a.md'), readdirSync(pc.files.root)]).toEqual([[], text, ['a.md', 'a.png']]);

  await pc.run(['publish', 'a.md', '--yes']);
  pc.files.edit('a.md', 'title: A', 'title: B');
  pc.velog.requests.length = 0;
  expect((await pc.run(['save', 'a.md', '--dry-run'])).stdout).toBe(
    '→ a.md: Would update "B" (public).\n  Changes: title\n  It would ask about: changing a public post\n',
  );
  const { id } = pc.velog.posts[0];
  expect((await pc.run(['unpublish', 'a.md', '--dry-run', '--yes'])).stdout).toContain('(public → draft)');
  const draft = pc.velog.addPost({ username: 'mina', title: 'Draft', is_temp: true });
  expect((await pc.run(['publish', '--private', '--id', draft.id, '--dry-run'])).stdout).toContain('(draft → private)');
  expect((await pc.run(['unpublish', '--id', id, '--dry-run', '--yes'])).code).toBe(0);
  expect((await pc.run(['backup', 'copy', '--dry-run'])).code).toBe(0);
  expect([pc.velog.writes(), existsSync(pc.files.at('copy'))]).toEqual([[], false]);
});

test('a pull that leaves conflicts fails, and names their lines', async () => {
  pc.files.write('a.md', post('A'));
  await pc.run(['save', 'a.md']);
  pc.files.edit('a.md', 'Words', 'Here');
  pc.velog.posts[0].body = 'There.\n';
  expect(await pc.json(['pull', 'a.md'])).toMatchObject({ code: 1, files: [{ ok: false, conflict_lines: [7] }] });
  expect(pc.files.read('a.md')).toMatch(/Here[^]*There/);
});

test('pull --id makes a file from an address, and leaves another file alone', async () => {
  pc.velog.addPost({ username: 'mina', title: '웹 글', body: 'Words' });
  pc.files.write('mine.md', 'Mine');
  expect((await pc.run(['pull', '--id', 'https://velog.io/@mina/웹-글', 'mine.md'])).code).toBe(1);
  expect((await pc.json(['pull', '--id', 'https://velog.io/@mina/웹-글'])).files).toMatchObject([
    { path: '웹-글.md', action: 'created' },
  ]);
  expect([pc.files.read('mine.md'), pc.files.read('웹-글.md')]).toEqual(['Mine', expect.stringContaining('Words')]);
});

test('pull --id and new take a folder', async () => {
  const { id } = pc.velog.addPost({ username: 'mina', title: 'Web', body: 'Words' });
  expect((await pc.run(['new', 'posts/', '--title', 'My Post'])).code).toBe(0);
  expect((await pc.run(['pull', '--id', id, 'posts'])).code).toBe(0);
  expect(readdirSync(pc.files.at('posts'))).toEqual(['Web.md', 'my-post.md']);
});

describe('render', () => {
  const isPng = (name: string) => readFileSync(pc.files.at(name)).subarray(1, 4).toString() === 'PNG';

  test('draws a diagram file, Mermaid, a fence and a cover, with no sign-in', async () => {
    pc.files.write('a.diagram.yaml', 'title: 제목\nnodes: [{ title: 가 }]\n');
    pc.files.write('b.mmd', 'sequenceDiagram\n  가->>나: 안녕\n');
    pc.files.write('c.md', post('표지', DIAGRAMS));
    const cases = [['a.diagram.yaml'], ['b.mmd'], ['c.md', '--diagram', '2'], ['c.md', '--cover']];
    for (const [index, args] of cases.entries()) {
      expect(await pc.run(['render', ...args, '-o', `${index}.png`], NO_VARIABLE)).toMatchObject({
        code: 0,
        stdout: `${index}.png\n`,
      });
      expect(isPng(`${index}.png`)).toBe(true);
    }
    expect(await pc.run(['render', 'c.md', '-o', 'x.png'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('lines 5, 11'),
    });
  });

  test('writes no picture that has a problem, and none over a post', async () => {
    pc.files.write('a.md', post('A', '```velog-diagram\ntitle: T\nnodes:\n  - title: ก\n```'));
    expect(await pc.run(['render', 'a.md', '-o', 'a.png'])).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/^a\.md:\d+:1: error: .*U\+0E01/),
    });
    expect((await pc.run(['render', 'a.md', '--cover', '-o', 'a.md'])).code).toBe(2);
    expect(readdirSync(pc.files.root)).toEqual(['a.md']);
  });
});

test('backup, verify and stats', async () => {
  const image = pc.velog.addImage(png(1));
  pc.velog.addPost({ username: 'mina', title: '한글 제목', body: `![](${image})`, views: 1234, tags: ['태그'] });
  pc.velog.addPost({ username: 'mina', title: 'Draft', is_temp: true });
  const folder = pc.home.at('elsewhere');
  expect(await pc.json(['backup', folder])).toMatchObject({ code: 0, folder, complete: true, posts: 2, images: 1 });
  expect(await pc.json(['verify', folder])).toMatchObject({ code: 0, status: 'intact' });
  pc.home.write(`elsewhere/images/${readdirSync(`${folder}/images`)[0]}`, 'Damage');
  expect(await pc.json(['verify', folder], NO_VARIABLE)).toMatchObject({
    code: 1,
    ok: false,
    findings: [{ kind: 'changed' }],
  });
  expect(await pc.json(['backup', folder])).toMatchObject({ code: 1, complete: false });
  expect((await pc.run(['stats'])).stdout).toContain(
    'Top posts  Views  Likes  Comments\n한글 제목  1,234      0         0\n',
  );
});
