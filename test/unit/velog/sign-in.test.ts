import { expect } from 'vitest';
import { mayBeShown, readSignInText } from '../../../src/velog/sign-in-text';
import { maskTokens } from '../../../src/velog/token';
import { problemOf, test } from '../../support/with-writer';
import type { Writer } from '../../support/writer';

const LINK = 'https://velog.io/email-login?code=Ab3_d-fgh1';
const DAY = 86_400_000;

test.for([
  ` <${LINK}>\n`,
  `\u200b${LINK}&utm_source=mail`,
  'velog.io/email-login?utm=a&amp;code=Ab3_d-fgh1.',
  `${LINK}\nThanks`,
  LINK + LINK,
  `Open this link ${LINK.slice(8)}`,
  `https://urldefense.example/v3/__${LINK}__;!!a`,
  `${LINK.replace('gh1', '\ngh1')}\n이 링크는`,
  LINK.replace('_d', '\r\n_d'),
  LINK.replace('email-', 'email-\n> '),
  `${LINK} 이 링크는 24시간 동안 유효합니다.`,
  `https://safelinks.example/?url=${encodeURIComponent(LINK)}&data=1`,
])('%j gives its code', (text) => expect(readSignInText(text)).toEqual({ kind: 'code', code: 'Ab3_d-fgh1' }));

test.for([
  [' Mina.Kim+blog@Example.co.kr ', 'address'],
  ['김민아 <mina@example.com>', 'address'],
  ['mina@example', 'bad-address'],
  ['a@example.com, b@example.com', 'bad-address'],
  ['Cookie: mail=a@example.com; refresh_token=eyJa.b.c', 'token'],
  ['https://velog.io/register?code=Ab3_d-fgh1', 'sign-up-link'],
  ['https://velog.io/email-login?co', 'cut-link'],
  ['https://velog.io/email-lo', 'cut-link'],
  ['https://click.mail.example/u/1a2b3c', 'other-link'],
  ['https://notvelog.io/email-login?code=Ab3_d-fgh1', 'other-link'],
  ['https://velog.io.example/email-login?code=Ab3_d-fgh1', 'other-link'],
])('%j is a %s', ([text, kind]) => expect(readSignInText(text).kind).toBe(kind));

test('only what could be an address is shown as it is typed', () => {
  const texts = ['m', 'mina@example.com', '', LINK, 'eyJ', 'refresh_token', 'a'.repeat(40)];
  expect(texts.filter((text) => mayBeShown(text))).toEqual(['m', 'mina@example.com']);
  expect(texts.filter((text) => mayBeShown(text, true))).toEqual(['mina@example.com']);
});

async function mailed(writer: Writer, address = writer.user.email) {
  const box = writer.blog.openSignInBox({ isTyped: true });
  const outcome = await box.take(address).catch((error: unknown) => error);
  return { box, outcome, ...writer.velog.mails.at(-1)! };
}

test('an address and its link sign in, with no cookie sent and no secret logged', async ({ writer }) => {
  const other = writer.velog.addUser({ username: 'jun' });
  const { box, link, code, outcome } = await mailed(writer, other.email.toUpperCase());
  expect([outcome, writer.blog.signedIn?.username]).toEqual([undefined, 'mina']);
  expect(box.prompt).toContain('Do not click it');
  expect(await box.take(link)).toEqual({ id: other.id, username: 'jun' });
  expect(writer.velog.requests.map(({ kind, headers }) => [kind, headers.cookie])).toEqual([
    ['sendmail', undefined],
    ['code', undefined],
  ]);
  await writer.restart();
  writer.write('post.md', 'Text');
  expect((await writer.save()).post.user.username).toBe('jun');
  expect(writer.log.join()).not.toMatch(new RegExp(`${code}|${other.email}`, 'i'));
  expect([maskTokens(`a ${code} b`), writer.velog.refusedHosts]).toEqual(['a *** b', []]);
});

test.for<[string, (mail: { isUsed: boolean; link: string }, writer: Writer) => unknown]>([
  ['link.used', (mail) => (mail.isUsed = true)],
  ['link.expired', (_, { velog }) => velog.advance(DAY + 1_000)],
  ['link.unknown', (mail) => (mail.link = mail.link.slice(0, -2))],
  ['link.unanswered', (_, { velog }) => velog.fail('code', 'lost-reply')],
  ['link.unanswered', (_, { velog }) => velog.fail('code', '500')],
])('after %s the code is not sent again, and another link works', async ([code, spoil], { writer }) => {
  await writer.session.signOut();
  const { box } = await mailed(writer);
  spoil(writer.velog.mails[0], writer);
  expect((await problemOf(box.take(writer.velog.mails[0].link))).code).toBe(code);
  expect([writer.takeRequests(), writer.blog.signedIn]).toEqual([['sendmail', 'code'], undefined]);
  await box.sendAnother();
  expect((await box.take(writer.velog.mails[1].link))?.username).toBe('mina');
});

test('an address with no account is told so, and its link is not sent', async ({ writer }) => {
  const { box, outcome, link, code } = await mailed(writer, 'nobody@example.com');
  expect([outcome, box.mailedTo]).toMatchObject([{ code: 'email.no-account' }, undefined]);
  expect((await problemOf(box.take(link))).code).toBe('link.sign-up');
  expect(writer.takeRequests()).toEqual(['sendmail']);
  expect((await problemOf(box.take(`https://velog.io/email-login?code=${code}`))).code).toBe('link.sign-up');
});

test('a code alone signs in once a link is awaited, and is not sent again after a lost reply', async ({ writer }) => {
  const { box, code } = await mailed(writer);
  writer.velog.fail('code', 'lost-reply');
  for (const text of [code, code]) expect((await problemOf(box.take(text))).code).toBe('link.unanswered');
  await box.sendAnother();
  expect((await box.take(writer.velog.mails[1].code))?.username).toBe('mina');
  expect(writer.takeRequests()).toEqual(['sendmail', 'code', 'sendmail', 'code']);
});

test('a mail that fails is not tried again', async ({ writer }) => {
  writer.velog.fail('sendmail', '500');
  expect([(await mailed(writer)).outcome, writer.takeRequests()]).toMatchObject([
    { code: 'email.not-sent' },
    ['sendmail'],
  ]);
});

test('an address that no person typed is not mailed', async ({ writer }) => {
  const { email } = writer.user;
  expect((await problemOf(writer.blog.openSignInBox({ isTyped: false }).take(email))).code).toBe('email.not-typed');
  expect((await problemOf(writer.blog.signIn(email))).code).toBe('token.malformed');
  expect(writer.takeRequests()).toEqual([]);
});

test('a sign-in is lapsing in its last week, and can be renewed', async ({ writer }) => {
  const { session, velog } = writer;
  velog.advance(22 * DAY);
  expect(session.isLapsing(velog.now())).toBe(false);
  velog.advance(2 * DAY);
  expect([session.isLapsing(velog.now()), session.daysLeft(velog.now())]).toEqual([true, 6]);
  await writer.blog.renewSignIn();
  expect([session.isLapsing(velog.now()), session.daysLeft(velog.now())]).toEqual([false, 30]);
});
