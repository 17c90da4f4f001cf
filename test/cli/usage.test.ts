import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import manifest from '../../package.json';
import { findOnPath } from '../editor/harness/programs';
import { NO_VARIABLE, openComputer, post } from './harness/open-computer';

const pc = openComputer();
const COMMANDS =
  'login logout whoami doctor new check status diff save publish unpublish pull restore render grep comments stats check-blog backup verify retag replace series undo resume mcp completion'.split(
    ' ',
  );
const KOREAN = { env: { LANG: 'ko_KR.UTF-8' } };

test('the version and the help go to stdout', async () => {
  expect(await pc.run(['--version'])).toEqual({ code: 0, stdout: `${manifest.version}\n`, stderr: '' });
  expect(await pc.json(['--version'])).toMatchObject({ ok: true, text: `${manifest.version}\n` });
  const { code, stdout, stderr } = await pc.run([]);
  expect([code, stderr]).toEqual([0, '']);
  expect(Array.from(stdout.matchAll(/^ {2}([a-z][a-z-]+) {2}/gm), ([, name]) => name)).toEqual([...COMMANDS, 'help']);
});

test.for(COMMANDS)('the help of %s has an example and --json, and is Korean by locale', async (name) => {
  const { code, stdout } = await pc.run([name, '--help'], KOREAN);
  expect(code).toBe(0);
  expect(stdout).toMatch(new RegExp(`^사용법: velog-writer ${name}[^]*--json[^]*예:\\n {2}\\$ velog-writer ${name}`));
  expect(stdout).not.toMatch(/Options|display help/);
});

test.for([
  [['pubish', 'a.md'], 'There is no command "pubish". Did you mean publish?'],
  [['save', 'a.md', '--dryrun'], 'There is no option "--dryrun". Did you mean --dry-run?'],
  [['save'], 'An argument is missing: paths.'],
  [['pull', '--id'], 'This option needs a value: --id <id>.'],
  [['publish'], 'Name either files and folders, or one post with --id.'],
  [['unpublish', 'a.md', '--id', 'x'], 'Name either files and folders, or one post with --id.'],
  [['pull', '--id', 'hello'], "--id takes a post's id"],
  [['completion', 'constructor'], 'The shell is one of these'],
  [['check', '..'], 'holds far more than a blog'],
] as const)('%j is wrong usage', async ([args, message]) => {
  const plain = await pc.run([...args]);
  expect(plain).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
  const { stdout } = await pc.run(['--json', ...args]);
  expect(JSON.parse(stdout)).toMatchObject({ version: 1, ok: false, error: { code: 'usage' } });
});

test('a token is no argument, and is not printed when it is given as one', async () => {
  for (const args of [['login', pc.token], ['login', `--token=${pc.token}`], [pc.token], ['check', pc.token]]) {
    for (const { code, stdout, stderr } of [
      await pc.run(args, NO_VARIABLE),
      await pc.run([...args, '--json'], NO_VARIABLE),
    ]) {
      expect(code).not.toBe(0);
      expect(stdout + stderr).not.toContain(pc.token.slice(-20));
    }
  }
  expect(pc.velog.requests).toEqual([]);
});

test('text from Velog carries no escape to the terminal, nor into JSON as it is', async () => {
  const hostile = 'a\x1b]52;c;ZXZpbA==\x07b\x1b[2Jc\x9b2Jd\u202ee\rf';
  const { id } = pc.velog.addPost({ username: 'mina', title: hostile, body: 'Words', tags: [hostile] });
  await pc.run(['pull', '--id', id, 'a.md']);
  pc.velog.posts[0].body = hostile;
  for (const args of [['stats'], ['status'], ['diff', 'a.md'], ['stats', '--json'], ['diff', 'a.md', '--json']]) {
    const { code, stdout, stderr } = await pc.run(args);
    expect([code, (stdout + stderr).match(/[^\P{Cc}\n]|\u202e/gu)]).toEqual([0, null]);
  }
  expect((await pc.json(['stats'])).posts[0].title).toBe(hostile);
});

test('a reader that leaves does not stop a save', async () => {
  for (const name of ['a', 'b', 'c']) pc.files.write(`${name}.md`, post(name));
  const { child, ended } = pc.start(['save', '.']);
  child.stdout.destroy();
  child.stderr.destroy();
  expect((await ended).code).toBe(0);
  expect(pc.velog.posts).toHaveLength(3);
});

test.runIf(findOnPath('bash'))('bash completes commands and their options', async () => {
  const { stdout: script } = await pc.run(['completion', 'bash']);
  const complete = (...words: string[]) => {
    const ask = `COMP_WORDS=(velog-writer ${words.join(' ')}); COMP_CWORD=${words.length}; _velog_writer; echo "\${COMPREPLY[*]}"`;
    return execFileSync('bash', ['-c', `${script}\n${ask}`], { encoding: 'utf8' }).trim();
  };
  expect(complete('pu')).toBe('publish pull');
  expect(complete('publish', '--p')).toBe('--private');
  expect(complete('save', '--p')).toBe('');
});
