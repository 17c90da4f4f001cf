import { existsSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { findOnPath } from '../editor/harness/programs';
import { DAY } from '../fake-velog/clock';
import { allBytesIn } from '../support/files';
import { hasKeyringPrograms, startKeychain } from './harness/keychain';
import { NO_VARIABLE, openComputer, post } from './harness/open-computer';

const pc = openComputer();
const signInFile = () => path.join(pc.state, 'sign-in.json');
const lastCookie = () => pc.velog.requests.at(-1)!.headers.cookie!;

describe('the variable', () => {
  test('signs in, and is stored and printed nowhere', async () => {
    pc.files.write('a.md', post('A'));
    const { stdout, stderr } = await pc.run(['save', 'a.md', '--verbose']);
    expect(stderr).toContain('POST https://v3.velog.io/graphql: 200');
    expect(await pc.json(['whoami'])).toMatchObject({ code: 0, username: 'mina', storage: 'variable', stderr: '' });
    expect(stdout + stderr + allBytesIn(pc.state, pc.home.root)).not.toContain('eyJ');
  });

  test('is masked in a file that holds it', async () => {
    pc.files.write('a.md', post('A'));
    await pc.run(['save', 'a.md']);
    pc.files.edit('a.md', 'Words.', pc.token);
    expect((await pc.run(['diff', 'a.md'])).stdout).toContain('+***\n');
    expect((await pc.json(['diff', 'a.md'])).files[0].diff).toContain('+***\n');
  });

  test('gets a warning with under seven days left', async () => {
    const having = (days: number) => ({
      VELOG_REFRESH_TOKEN: pc.velog.token('mina', 'refresh', days * DAY),
      GITHUB_ACTIONS: 'true',
    });
    expect(await pc.run(['status'], { env: having(6.9) })).toMatchObject({
      ...{ code: 0, stderr: expect.stringContaining('under 7 days left') },
      stdout: expect.stringMatching(/^::warning::/),
    });
    expect((await pc.run(['status'], { env: having(7.1) })).stdout).toBe('');
  });

  test('is named when Velog does not accept it', async () => {
    pc.velog.revokeTokens('mina');
    expect(await pc.json(['whoami'])).toMatchObject({
      code: 1,
      error: { message: expect.stringMatching(/^VELOG_REFRESH_TOKEN/) },
    });
  });
});

test('with no sign-in, a command says how to get one', async () => {
  pc.files.write('a.md', post('A'));
  expect(await pc.json(['save', 'a.md'], NO_VARIABLE)).toMatchObject({
    code: 1,
    error: { code: 'velog.signed-out', message: expect.stringContaining('velog-writer login') },
  });
});

describe.runIf(process.platform === 'linux')('with no keychain', () => {
  test('nothing is stored unless the person chooses the file', async () => {
    const { code, stderr } = await pc.run(['login'], { ...NO_VARIABLE, input: pc.token });
    expect([code, existsSync(signInFile()), pc.velog.requests]).toEqual([3, false, []]);
    expect(stderr).toMatch(/No system keychain.*--in-file.*VELOG_REFRESH_TOKEN/);
  });

  test('the file is for its owner alone, follows a renewal, and goes at logout', async () => {
    const old = pc.velog.token('mina', 'refresh', 2 * DAY);
    expect(
      await pc.json(['login', '--in-file'], { ...NO_VARIABLE, input: `\uFEFFrefresh_token=${old}\r\n` }),
    ).toMatchObject({ code: 0, storage: 'file' });
    expect(statSync(signInFile()).mode & 0o777).toBe(0o600);
    expect(readFileSync(signInFile(), 'utf8')).not.toContain(old);
    expect(await pc.json(['whoami'], NO_VARIABLE)).toMatchObject({ username: 'mina', storage: 'file' });
    expect(await pc.json(['logout'], NO_VARIABLE)).toMatchObject({ code: 0, removed: true });
    expect(allBytesIn(pc.state)).not.toContain('eyJ');
  });

  test.runIf(findOnPath('python3'))(
    'a terminal offers the choice, hides the token, and takes a second try',
    async () => {
      const person = pc.inTerminal(['login'], NO_VARIABLE);
      await person.choose('Keep It in the File');
      await person.sees('sign-in link or refresh_token cookie');
      person.type('wrong\r');
      await person.sees('did not accept');
      await person.sees('sign-in link or refresh_token cookie');
      person.type(`${pc.token}\r`);
      expect(await person.ended).toBe(0);
      expect(person.screen()).toContain('Signed in to Velog as @mina.');
      expect(person.raw()).not.toContain(pc.token.slice(0, 12));
    },
  );
});

test.runIf(await hasKeyringPrograms())(
  'a real keychain holds the sign-in and its renewals, and the disk holds neither',
  async () => {
    const { env, close } = await startKeychain();
    onTestFinished(close);
    await pc.run(['login', '--in-file'], { ...NO_VARIABLE, input: pc.token });
    expect((await pc.run(['login', '--in-file'], { env, input: pc.token })).code).toBe(2);
    expect(await pc.json(['login'], { env, input: pc.token })).toMatchObject({ code: 0, storage: 'keychain' });
    expect(allBytesIn(pc.state, pc.home.root)).not.toContain('eyJ');

    pc.velog.advance(20 * DAY);
    await pc.run(['whoami'], { env });
    const beforeRenewal = lastCookie();
    pc.velog.advance(20 * DAY);
    expect(await pc.json(['whoami'], { env })).toMatchObject({ code: 0, username: 'mina', storage: 'keychain' });
    expect(lastCookie()).not.toBe(beforeRenewal);

    expect(await pc.json(['logout'], { env })).toMatchObject({ removed: true });
    expect((await pc.json(['whoami'], { env })).error.code).toBe('velog.signed-out');
  },
);
