import { writeFileSync } from 'node:fs';
import { expect } from 'vitest';
import { Declined } from '../../../src/blog';
import { checkClock } from '../../../src/blog/diagnose/computer';
import { test } from '../../support/with-agent';
import type { Answer, Writer } from '../../support/writer';

const diagnose = (writer: Writer, ...answers: Answer[]) =>
  writer.blog.diagnose({ caller: writer.caller({ answers }), withTrial: answers.length > 0 });
const notPassed = ({ checks }: { checks: { id: string; status: string }[] }) =>
  checks.filter(({ status }) => status !== 'pass').map(({ id, status }) => `${status} ${id}`);

test('all passes, each query is sent, nothing is written, and the report names nobody', async ({ writer, agent }) => {
  writer.velog.addPost({ username: 'mina', title: 'SECRET', body: 'SECRET' });
  const found = await agent.call('diagnose', {});
  expect([found.ok, notPassed(found), found.checks.length, writer.velog.writes()]).toEqual([true, [], 9, []]);
  const names = new Set(writer.velog.requests.map(({ query }) => /^query (\w+)/.exec(query)?.[1]));
  expect([...names]).toEqual(expect.arrayContaining(['BeforeSave', 'SearchPosts', 'PostStates', 'ShowUser']));
  expect(found.report).toContain('PASS sign-in: 30 days left');
  expect(found.report).not.toMatch(/mina|eyJ|SECRET|[\\/]/);
});

test('with nobody signed in, on an empty Velog, the rest is checked with no cookie', async ({ writer }) => {
  await writer.session.signOut();
  const found = await diagnose(writer);
  expect([found.ok, notPassed(found)]).toEqual([true, ['skip sign-in']]);
  expect(writer.velog.requests.filter(({ headers }) => headers.cookie)).toEqual([]);
});

const FAULTS: [string, (writer: Writer) => unknown, string[], RegExp][] = [
  [
    'an optional field',
    ({ velog }) => velog.retire('User.is_trusted'),
    ['fail queries'],
    /-User.is_trusted in .*WhoAmI/,
  ],
  [
    'a needed field',
    ({ velog }) => velog.retire('Post.is_private'),
    ['fail queries', 'fail mutations'],
    /-Post.is_private/,
  ],
  [
    'a new input',
    ({ velog }) => velog.changeType('EditPostInput', (all) => `${all} pinned: Boolean`),
    ['fail mutations'],
    /\+EditPostInput.pinned/,
  ],
  [
    'an input of another type',
    ({ velog }) => velog.changeType('EditPostInput', (all) => all.replace('[String!]!', 'String!')),
    ['fail mutations'],
    /~EditPostInput.tags/,
  ],
  [
    'a hidden schema',
    ({ velog }) => {
      velog.hideSchema();
      velog.retire('Post.title');
    },
    ['fail queries', 'skip mutations'],
    /empty-reply 200 in .*BeforeSave/,
  ],
  [
    'a field of another type',
    ({ velog }) => velog.changeType('Post', (all) => all.replace('is_temp: Boolean', 'is_temp: String')),
    ['fail queries', 'fail mutations'],
    /~Post.is_temp/,
  ],
  ['a dead sign-in', ({ velog }) => velog.revokeTokens('mina'), ['fail sign-in'], /expired/],
  ['a blocked CDN', ({ velog }) => velog.fail('cdn', '403-page'), ['fail cdn'], /403/],
  [
    'no drawing',
    ({ renderer }) => renderer.replies.push({ kind: 'failed', reason: '/home/mina' }),
    ['fail drawing'],
    /not-drawn/,
  ],
  [
    'no state folder',
    (writer) => {
      writeFileSync(writer.scratch.at('mina'), '');
      return writer.restart('mina');
    },
    ['fail state'],
    /disk.failed/,
  ],
  ...(['dropped', '403-page', 'hang'] as const).map((fault): (typeof FAULTS)[number] => [
    fault,
    ({ velog }) => velog.fail('query', fault, { times: 99 }),
    ['fail v3', 'fail v2', 'skip clock', 'skip sign-in', 'skip queries', 'skip mutations'],
    /FAIL v3: (unreachable|strange-reply 403|timeout)/,
  ]),
];

test.for(FAULTS)('%s fails its line, which says what to do', async ([, spoil, lines, facts], { writer }) => {
  await spoil(writer);
  const found = await diagnose(writer);
  expect([found.ok, notPassed(found), writer.velog.writes()]).toEqual([false, lines, []]);
  expect(found.checks.filter(({ status, next }) => status === 'fail' && !next)).toEqual([]);
  expect(found.report).toMatch(facts);
  expect(found.report).not.toMatch(/mina|eyJ|[\\/]/);
});

test('a clock that is minutes off fails', () => {
  expect([100_000, -180_000].map((off) => checkClock(1e12 + off, 1e12).status)).toEqual(['pass', 'fail']);
});

test('the trial leaves one private draft, and only after a yes', async ({ writer }) => {
  await expect(diagnose(writer, undefined)).rejects.toThrow(Declined);
  expect([writer.velog.writes(), writer.questions[0].detail]).toEqual([
    [],
    expect.stringContaining('leaves one private draft'),
  ]);
  const found = await diagnose(writer, 'Run the Trial');
  expect([found.checks.at(-1)?.id, notPassed(found)]).toEqual(['trial', []]);
  expect(writer.velog.writes().map(({ kind }) => kind)).toEqual(['writePost', 'editPost']);
  expect(writer.velog.posts).toMatchObject([{ is_temp: true, is_private: true }]);
});

test('a trial says at which step it failed', async ({ writer }) => {
  writer.velog.fail('editPost', '500');
  expect((await diagnose(writer, 'Run the Trial')).report).toContain('FAIL trial: edit refused 500');
});
