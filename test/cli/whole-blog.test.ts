import { describe, expect, test } from 'vitest';
import { AWS_KEY_ID } from '../support/credentials';
import { openComputer, post } from './harness/open-computer';

const pc = openComputer();
const add = (title: string, more = {}) =>
  pc.velog.addPost({ username: 'mina', title, body: `${title} is on old.dev`, tags: ['js'], ...more });
const tags = () => pc.velog.posts.map((each) => each.tags.join());

test('retag shows a dry run, needs a yes, updates the file, and is undone', async () => {
  pc.files.write('a.md', post('Filed', 'Words', 'tags: [js]\n'));
  await pc.run(['save', 'a.md']);
  add('Public');
  expect(await pc.json(['retag', 'js', 'ts', '--dry-run'])).toMatchObject({
    ...{ code: 0, dry_run: true, public: 1 },
    posts: [{ title: 'Public', diff: expect.stringContaining('+tags: ["ts"]') }, { visibility: 'draft' }],
  });
  const unasked = await pc.json(['retag', 'js', 'ts']);
  expect(unasked).toMatchObject({ code: 3, error: { question: { id: 'plan' }, run: 'velog-writer retag js ts' } });
  expect([tags(), unasked.stderr]).toEqual([['js', 'js'], expect.not.stringContaining('Filed')]);

  expect(await pc.json(['retag', 'js', 'ts', '--yes'])).toMatchObject({
    code: 0,
    changed: [{}, {}],
    skipped: [],
    left: [],
  });
  expect([tags(), (await pc.json(['status'])).files[0].state]).toEqual([['ts', 'ts'], 'in-sync']);
  expect((await pc.run(['undo', '--yes'], { cwd: pc.home.root })).stdout).toContain('Posts put back: 2.');
  expect([tags(), pc.files.read('a.md')]).toEqual([['js', 'js'], expect.stringContaining('"js"')]);
  expect((await pc.json(['undo', '--yes'])).error.code).toBe('plan.missing');
});

test('an option that takes one value is refused when it is given twice', async () => {
  add('A');
  const twice = await pc.json(['retag', 'js', 'ts', '--tag', 'go', '--tag', 'js', '--yes']);
  expect([twice.code, twice.error.message, tags()]).toEqual([2, expect.stringContaining('--tag only once'), ['js']]);
});

test('a plan that Velog broke off is resumed, and a skipped post fails the command', async () => {
  const [, , last] = [add('A'), add('B'), add('C'), add('D', { tags: [] })];
  pc.velog.fail('editPost', '500', { skip: 1, times: 2 });
  const first = await pc.json(['replace', 'old.dev', 'new.dev', '--tag', 'js', '--yes']);
  expect(first).toMatchObject({
    code: 1,
    changed: [{ title: 'A' }],
    left: [{}, {}],
    stderr: expect.stringContaining('velog-writer resume'),
  });
  last.body = 'Rewritten';
  expect(await pc.json(['resume', '--yes'])).toMatchObject({
    code: 1,
    changed: [{}, {}],
    skipped: [{ title: 'C' }],
    left: [],
  });
  expect(pc.velog.posts.map(({ body }) => body)).toEqual([
    'A is on new.dev',
    'B is on new.dev',
    'Rewritten',
    'D is on old.dev',
  ]);
});

describe.skipIf(process.platform === 'win32')('in a terminal', () => {
  test('the diffs come before the one question, and a post can be left out', async () => {
    add('First');
    add('Second');
    const terminal = pc.inTerminal(['replace', 'old.dev', 'new.dev']);
    await terminal.sees('+Second is on new.dev');
    await terminal.choose('Review…');
    await terminal.sees('Second (public)');
    terminal.type(' \r');
    await terminal.sees('Posts that change: 1.');
    await terminal.choose('Apply');
    expect(await terminal.ended).toBe(0);
    expect(pc.velog.posts.map(({ body }) => body)).toEqual(['First is on old.dev', 'Second is on new.dev']);
  });

  test('a link to a file that needs its own question is mended after it', async () => {
    add('Old', { body: 'Typed on the web' });
    pc.files.write('posts/old.md', post('Old', 'Rewritten here'));
    pc.files.write('posts/new.md', post('New', '[old](old.md)'));
    const terminal = pc.inTerminal(['publish', 'posts']);
    for (const [seen, choice] of [
      ['anyone to read: 1.', 'Apply'],
      ['seems to be "Old"', 'Update'],
      ['Its first changed line', 'Update'],
      ['Public posts among them: 1.', 'Apply'],
    ]) {
      await terminal.sees(seen);
      await terminal.choose(choice);
    }
    expect(await terminal.ended).toBe(0);
    expect(pc.velog.posts.map(({ body }) => body.trim())).toEqual([
      'Rewritten here',
      '[old](https://velog.io/@mina/Old)',
    ]);
  });

  test('a folder is published after one question, with its links', async () => {
    pc.files.write('posts/b.md', post('B', '[later](a.md)', 'date: 2020-01-01\n'));
    pc.files.write('posts/a.md', post('A', '[earlier](b.md)', 'date: 2021-01-01\n'));
    pc.files.write('posts/c.md', post('C', 'Words', 'draft: true\n'));
    const terminal = pc.inTerminal(['publish', 'posts']);
    await terminal.sees('anyone to read: 2.');
    await terminal.choose('Apply');
    expect(await terminal.ended).toBe(0);
    expect(pc.velog.posts.map(({ body }) => body.trim())).toEqual([
      '[later](https://velog.io/@mina/A)',
      '[earlier](https://velog.io/@mina/B)',
    ]);
  });
});

test('a series is filled, shown, reordered and renamed', async () => {
  for (const title of ['A', 'B', 'C']) add(title);
  expect((await pc.run(['series', 'Tour', '--add', '--yes'])).code).toBe(2);
  await pc.run(['series', 'Tour', '--add', '--tag', 'js', '--yes']);
  expect((await pc.json(['series'])).series).toMatchObject([{ name: 'Tour', posts: 3 }]);
  expect((await pc.run(['series', 'tour', '--order', '3'])).code).toBe(3);
  expect((await pc.run(['series', 'tour', '--order', '3,3', '--yes'])).code).toBe(1);
  expect((await pc.run(['series', 'tour', '--order', '3', '--dry-run'])).stdout).toMatch(/1 +public +C/);
  expect(pc.velog.orderOf(pc.velog.series[0])).toEqual(['A', 'B', 'C']);
  await pc.run(['series', 'tour', '--order', '3, 1', '--name', 'Trip', '--yes']);
  expect(await pc.json(['series', 'Trip'])).toMatchObject({ posts: [{ title: 'C' }, { title: 'A' }, { title: 'B' }] });
});

test("grep, comments, check-blog and stats read the blog, and a stranger's text stays text", async () => {
  const first = add('A', { body: `One\n[x](#Two)\n\n## Two\n\nid = ${AWS_KEY_ID}`, views: 3 });
  pc.velog.addComment({ on: first, username: 'joon', text: 'Hi\x1b]52;c;eA==\x07\n::error::forged' });
  expect((await pc.json(['grep', 'TWO'])).matches).toMatchObject([
    { id: first.id, line: 2 },
    { line: 4, text: '## Two' },
  ]);
  const { stdout } = await pc.run(['comments', '--unanswered']);
  expect(stdout).toMatch(
    /^Unanswered {2}A {2}https:\/\/velog.io\/@mina\/A\n {2}@joon .*\n {2}│ Hi\n {2}│ ::error::forged\n/,
  );
  expect(await pc.json(['check-blog'])).toMatchObject({
    code: 1,
    findings: [{ kind: 'credential' }, { fix: 'Use #two' }],
  });
  await pc.run(['check-blog', '--fix', '--yes']);
  expect(first.body).toContain('[x](#two)');
  first.views = 10;
  expect((await pc.json(['stats', '--since', '2020-01-01'])).since).toMatchObject({
    views: 7,
    posts: [{ id: first.id }],
  });
  expect((await pc.run(['stats', '--since', 'yesterday'])).code).toBe(2);
});
