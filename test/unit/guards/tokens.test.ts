import { expect, test } from 'vitest';
import {
  expiryOf,
  isToken,
  knownSecretsIn,
  maskKnownSecrets,
  maskTokens,
  rememberSecret,
  tokenFromPaste,
} from '../../../src/velog/token';

test.for([
  ['abc.def==', 'abc.def=='],
  ['REFRESH_TOKEN  =  abc', 'abc'],
  ['"refresh_token":"abc"', 'abc'],
  ['refresh_token abc', 'abc'],
  ['a\u200bbc', 'abc'],
  ['Bearer abc', 'abc'],
  ['  bearer abc', 'abc'],
  ['x bearer abc', 'xbearerabc'],
  ['abc_access_token', 'abc_access_token'],
  ['access_token=', undefined],
  ['a=b', undefined],
  ['(abc', undefined],
  ['abc)', undefined],
])('the token in %j is %j', ([pasted, token]) => expect(tokenFromPaste(pasted!)).toBe(token));

test('a token is 4,096 characters at most', () => {
  expect([4_096, 4_097].map((length) => isToken('a'.repeat(length)))).toEqual([true, false]);
});

test.for([
  ['{"exp":100}', 100_001, true],
  ['{"exp": 100}', 100_001, true],
  ['{"exp":100}', 100_000, false],
  ['{}', 100_001, false],
] as const)('with the claims %s, at %i ms, it has run out: %s', ([claims, now, expected]) => {
  expect(expiryOf(`a.${Buffer.from(claims).toString('base64url')}.c`) < now).toBe(expected);
});

test('a token with no claims has not run out', () => expect(expiryOf('abc') < 1).toBe(false));

test('every token that was seen is masked wherever it stands, unless it is too short to be one', () => {
  for (const token of ['eleven-long', 'twelve-long!', 'an-older-token']) rememberSecret(token);
  const text = 'eleven-long twelve-long!twelve-long! an-older-token';
  expect([maskKnownSecrets(text), maskTokens(text)]).toEqual(Array(2).fill('eleven-long ****** ***'));
  expect(knownSecretsIn('a twelve-long! b')).toEqual(['twelve-long!']);
});

test("a JWT that was never seen is masked in an error, and kept in a writer's text", () => {
  const text = 'a eyJhb-c.de_f.gh-i b eyJhb.cd. c';
  expect([maskTokens(text), maskKnownSecrets(text)]).toEqual(['a *** b *** c', text]);
});
