import { describe, expect } from 'vitest';
import { maskTokens } from '../../../src/velog/token';
import { allBytesIn } from '../../support/files';
import { png } from '../../support/pictures';
import { post, problemOf, test } from '../../support/with-writer';

const DAY = 86_400_000;

describe('signing in', () => {
  test.for([
    '  TOKEN \n',
    '"TOKEN"',
    '“TOKEN”',
    'refresh_token=TOKEN',
    'refresh_token=TOKEN; Path=/; HttpOnly',
    'refresh_token: "TOKEN"',
    'Cookie: _ga=GA1.2; access_token=abc.def.ghi; refresh_token=TOKEN; theme=dark',
    'refresh_token\tTOKEN\t.velog.io\t/\t2027-01-01',
    '\u200bTOKEN',
  ])('takes %j', async (pasted, { writer }) => {
    await writer.session.signOut();
    const token = writer.velog.token('mina');
    expect(await writer.blog.signIn(pasted.replace('TOKEN', token))).toMatchObject({ username: 'mina' });
    expect(JSON.parse(writer.secret.value!)).toMatchObject({ version: 1, refreshToken: token });
  });

  test.for(['', 'refresh_token=', '_ga=1; access_token=a.b.c', '토큰', 'a\r\nX-Header: 1'])(
    'sends nothing for %j',
    async (pasted, { writer }) => {
      expect((await problemOf(writer.blog.signIn(pasted))).code).toBe('token.malformed');
      expect(writer.velog.requests).toEqual([]);
    },
  );

  test('with a dead token leaves the present sign-in alone', async ({ writer }) => {
    const before = writer.secret.value;
    expect((await problemOf(writer.blog.signIn(writer.velog.token('mina', 'refresh', -DAY)))).code).toBe(
      'token.refused',
    );
    expect(writer.secret.value).toBe(before);
    expect(writer.session.expired).toBe(false);
  });
});

describe('the sign-in', () => {
  test('opens from its first stored format', async ({ writer }) => {
    const token = writer.velog.token('mina');
    writer.secret.value = `{"version":1,"id":"${writer.user.id}","username":"mina","refreshToken":"${token}"}`;
    await writer.restart();
    writer.write('post.md', post());
    expect((await writer.save()).action).toBe('created');
  });

  test('outlives its first token, by storing the rotated one', async ({ writer }) => {
    writer.write('post.md', post());
    for (let saves = 0; saves < 3; saves++) {
      writer.velog.advance(20 * DAY);
      await writer.restart();
      expect((await writer.save()).post.title).toBe('Hello');
    }
  });

  test('is never replaced by the empty cookie of an expired one', async ({ writer }) => {
    const before = writer.secret.value;
    writer.velog.advance(31 * DAY);
    writer.write('post.md', post());
    expect((await problemOf(writer.save())).code).toBe('velog.expired');
    expect(writer.secret.value).toBe(before);
  });

  test('is not brought back by a renewal that arrives after another window signed out', async ({ writer }) => {
    writer.velog.advance(20 * DAY);
    writer.write('post.md', post());
    writer.velog.before('query', () => void (writer.secret.value = undefined));
    expect((await problemOf(writer.save())).code).toBe('velog.signed-out');
    expect(writer.secret.value).toBeUndefined();
  });

  test('of another account does not finish a save that was begun before it', async ({ writer }) => {
    writer.velog.addUser({ username: 'joon' });
    writer.write('post.md', post('series: New'));
    const switchAndAgree = () => writer.blog.signIn(writer.velog.token('joon')).then(() => 'Create Series');
    expect((await problemOf(writer.save('post.md', { answers: [switchAndAgree] }))).code).toBe('velog.signed-out');
    expect(writer.velog.writes()).toEqual([]);
  });

  test('follows a change of username', async ({ writer }) => {
    writer.user.username = 'mina2';
    writer.write('post.md', post());
    await writer.save();
    expect(writer.session.account?.username).toBe('mina2');
  });

  test('reaches no log and no file', async ({ writer }) => {
    writer.write('a.png', png());
    writer.write('post.md', post('', '![](a.png)'));
    await writer.save();
    const tokens = writer.velog.requests.flatMap(({ headers }) => headers.cookie!.match(/eyJ[^;]+/g)!);
    const written = writer.log.join() + allBytesIn(writer.scratch.root);
    expect(writer.log.join()).toContain('WritePost POST https://v3.velog.io/graphql: 200');
    expect(tokens.filter((token) => written.includes(token))).toEqual([]);
  });

  test('is masked in any text, even after it was refused', async ({ writer }) => {
    await problemOf(writer.blog.signIn('not-a-jwt-but-a-secret'));
    expect(maskTokens(`a not-a-jwt-but-a-secret b ${writer.velog.token('mina')}`)).toBe('a *** b ***');
  });
});

test('a late reply to a dead token does not mark the next sign-in as expired', async ({ writer }) => {
  const { velog } = writer;
  velog.advance(31 * DAY);
  velog.before('query', () => writer.blog.signIn(velog.token('mina')));
  expect(await writer.blog.reader(new AbortController().signal).head('mina')).toMatchObject({ hasExpired: true });
  expect(writer.session.expired).toBe(false);
});
