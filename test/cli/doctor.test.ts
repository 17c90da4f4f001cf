import { expect, test } from 'vitest';
import { findOnPath } from '../editor/harness/programs';
import { NO_VARIABLE, openComputer } from './harness/open-computer';

const pc = openComputer();
const hasTerminal = findOnPath('python3');

test('doctor passes with a sign-in and without, and writes nothing', async () => {
  const { code, stdout } = await pc.run(['doctor']);
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/✓ Sign-in: Signed in as @mina[^]*✓ Drawing[^]*PASS mutations/),
  ]);
  const anonymous = await pc.json(['doctor'], NO_VARIABLE);
  expect([anonymous.code, anonymous.report]).toEqual([0, expect.stringContaining('SKIP sign-in')]);
  expect(pc.velog.writes()).toEqual([]);
});

test('a retired field and a dead variable are lines of the check, which fails', async () => {
  pc.velog.retire('User.is_trusted');
  pc.velog.revokeTokens('mina');
  const { code, report } = await pc.json(['doctor']);
  expect([code, report]).toEqual([
    1,
    expect.stringMatching(/FAIL sign-in: token.refused\nFAIL queries: -User.is_trusted/),
  ]);
});

test('the trial needs a person', async () => {
  expect(await pc.json(['doctor', '--trial'])).toMatchObject({ code: 3, error: { question: { id: 'trial' } } });
  expect(pc.velog.writes()).toEqual([]);
});

test('an address that is piped in is not mailed, and a link signs in', async () => {
  const { email } = pc.velog.users[0];
  const login = (input: string) => pc.json(['login', '--in-file'], { ...NO_VARIABLE, input });
  expect([(await login(email)).code, pc.velog.mails]).toEqual([3, []]);
  await pc.velog.fetch('https://v2.velog.io/api/v2/auth/sendmail', { method: 'POST', body: JSON.stringify({ email }) });
  expect(await login(`${pc.velog.mails[0].link}\r\n`)).toMatchObject({ code: 0, username: 'mina' });
});

test.runIf(hasTerminal)('in a terminal an address is shown and mailed, and its links are hidden', async () => {
  const person = pc.inTerminal(['login', '--in-file', '--verbose'], NO_VARIABLE);
  await person.sees('sign-in link or refresh_token cookie');
  person.type(`${pc.velog.users[0].email}\r`);
  await person.sees('Paste the link from the mail');
  pc.velog.mails[0].isUsed = true;
  person.type(`${pc.velog.mails[0].link}\r`);
  await person.sees('For another link, press Enter.');
  await person.sees('Paste the link from the mail');
  person.type('\r');
  await person.sees('has mailed a link');
  await person.sees('Paste the link from the mail');
  // As a mail program wraps it.
  person.type(`${pc.velog.mails[1].link.replace('login', '\rlogin')}\r`);
  expect(await person.ended).toBe(0);
  expect(person.screen()).toContain(`> ${pc.velog.users[0].email}`);
  expect(person.screen()).toContain('Signed in to Velog as @mina.');
  for (const { code } of pc.velog.mails) expect(person.raw()).not.toContain(code);
});
