// The controls that tests use, and the rules of Velog that no recording shows.
import { expect, test } from 'vitest';
import { ask, bodyOf, cookieOf, edit, MINUTE, upload, velog, write } from './fixture';

const PUBLIC = { is_temp: false, is_private: false };

const isSignedIn = async (cookie: string) => (await bodyOf(ask('{ isLogged }', {}, { cookie }))).data.isLogged;

function addRecentPosts(count: number) {
  for (let n = 0; n < count; n++) velog.addPost({ username: 'alice', title: `Post ${n}`, minutes_ago: 0 });
}

test('fetch rejects other hosts', async () => {
  await expect(velog.fetch('https://other.invalid/graphql')).rejects.toThrow('fetch failed');
  expect(velog.refusedHosts).toEqual(['other.invalid']);
});

test('logs each request with its kind, even one too large to be handled', async () => {
  await ask('{ isLogged }', {}, { cookie: 'a=b' });
  await write({ body: 'x'.repeat(1024 * 1024) });
  await velog.fetch((await bodyOf(upload())).path);
  expect(velog.requests).toMatchObject([
    {
      host: 'v3.velog.io',
      path: '/graphql',
      kind: 'query',
      query: '{ isLogged }',
      headers: { cookie: 'a=b' },
      bytes: 39,
    },
    { kind: 'writePost', variables: { input: { title: 'Draft' } } },
    { kind: 'upload' },
    { host: 'velog.velcdn.com', kind: 'cdn' },
  ]);
  expect(velog.writes().map(({ kind }) => kind)).toEqual(['writePost', 'upload']);
  expect(velog.posts).toEqual([]);
});

test('its clock dates replies and ends tokens', async () => {
  const cookie = cookieOf('alice');
  velog.advance(31 * 24 * 60 * MINUTE);
  const earliest = velog.now() - 1000;
  const date = Date.parse((await write()).headers.get('date')!);
  expect(date).toBeGreaterThan(earliest);
  expect(date).toBeLessThanOrEqual(velog.now());
  expect(await isSignedIn(cookie)).toBe(false);
});

test('revoking ends the earlier tokens of one user', async () => {
  velog.addUser({ username: 'bob' });
  const earlier = [cookieOf('alice'), `access_token=${velog.token('alice', 'access')}`, cookieOf('bob')];
  velog.revokeTokens('alice');
  expect(await Promise.all([...earlier, cookieOf('alice')].map(isSignedIn))).toEqual([false, false, true, true]);
});

test('a token with a wrong signature is dead', async () => {
  expect(await isSignedIn(cookieOf('alice').slice(0, -1))).toBe(false);
});

test('serves the arrays as the test has left them', async () => {
  const series = velog.addSeries({ username: 'alice', name: 'Walks' });
  const post = velog.addPost({ username: 'alice', title: 'Old', series_id: series.id });
  const read = () =>
    bodyOf(
      ask('query($id: ID) { post(input: { id: $id }) { title series { id } user { username } } }', { id: post.id }),
    );
  post.title = 'New';
  velog.series.splice(0);
  expect((await read()).data.post).toEqual({ title: 'New', series: null, user: { username: 'alice' } });
  velog.posts.splice(0);
  expect((await read()).data.post).toBeNull();
});

test('added posts never tie, so paging skips none by accident', () => {
  addRecentPosts(200);
  expect(new Set(velog.posts.map((post) => post.released_at)).size).toBe(200);
});

test.each([
  [4, 1],
  [6, 0],
])('a save %i minutes after ten posts makes %i sweeps', async (minutes, sweeps) => {
  addRecentPosts(10);
  velog.advance(minutes * MINUTE);
  await write();
  expect(velog.sweeps).toBe(sweeps);
});

test('parallel writes pass the sweep and share a slug', async () => {
  addRecentPosts(9);
  const bothArrived = new Promise((resolve) => velog.before('writePost', () => resolve(undefined), { skip: 1 }));
  velog.before('writePost', () => bothArrived);
  await Promise.all([write(PUBLIC), write(PUBLIC)]);
  expect(velog.posts.slice(9)).toMatchObject(Array(2).fill({ url_slug: 'draft', is_private: false }));
});

test('the spam job hides what an untrusted account published', async () => {
  velog.addUser({ username: 'young', is_trusted: false });
  await write(PUBLIC);
  await write(PUBLIC, { cookie: cookieOf('young') });
  expect(velog.posts.map((post) => post.is_private)).toEqual([false, false]);
  velog.runSpamJob();
  expect(velog.posts.map((post) => post.is_private)).toEqual([false, true]);
});

test('a blocked account saves only privately', async () => {
  velog.users[0]!.is_blocked = true;
  await write(PUBLIC);
  expect(velog.posts).toMatchObject([{ is_private: true }]);
});

test('a title cut through an emoji is a database error', async () => {
  expect((await write({ title: `${'a'.repeat(254)}🎉` })).status).toBe(500);
  expect((await write({ title: `${'a'.repeat(253)}🎉` })).status).toBe(200);
});

test('meta loses the order of its keys', async () => {
  await write({ meta: { longer: 1, b: 2, a: 3 } });
  expect(JSON.stringify(velog.posts[0]!.meta)).toBe('{"a":3,"b":2,"longer":1}');
});

test("a draft cannot move on to someone else's series", async () => {
  velog.addUser({ username: 'bob' });
  const [own, theirs] = ['alice', 'bob'].map((username) => velog.addSeries({ username, name: 'Walks' }).id);
  const { id } = velog.addPost({ username: 'alice', title: 'Draft', is_temp: true, series_id: own });
  expect((await edit({ id, series_id: theirs })).status).toBe(403);
});

test('the CDN gives anyone the uploaded bytes', async () => {
  const { path } = await bodyOf(upload([0, 13, 10, 255]));
  const bytes = Buffer.from([0, 13, 10, 255]);
  expect(velog.uploads).toMatchObject([
    { username: 'alice', url: path, bytes, fileName: '사진.png', fields: { type: 'post' } },
  ]);
  const image = await velog.fetch(path);
  expect(image.headers.get('content-type')).toBe('image/png');
  expect(Buffer.from(await image.arrayBuffer())).toEqual(bytes);
});

test('the 102nd upload in an hour is refused', async () => {
  for (let n = 1; n <= 101; n++) {
    expect((await upload()).status).toBe(200);
    if (n % 20 === 0) velog.advance(2 * MINUTE);
  }
  expect((await upload()).status).toBe(429);
  velog.advance(60 * MINUTE);
  expect((await upload()).status).toBe(200);
});

test('v2 creates a series once per user and slug', async () => {
  velog.addUser({ username: 'bob' });
  const mutation = 'mutation($name: String!) { createSeries(name: $name, url_slug: "as sent?") { name url_slug } }';
  const create = (name: string, cookie: string) =>
    bodyOf(ask(mutation, { name }, { cookie, url: 'https://v2.velog.io/graphql' }));

  expect(await create('A', cookieOf('alice'))).toEqual({ data: { createSeries: { name: 'A', url_slug: 'as sent?' } } });
  expect((await create('B', cookieOf('alice'))).errors[0].extensions.code).toBe('ALREADY_EXISTS');
  expect((await create('C', '')).errors[0].extensions.code).toBe('UNAUTHENTICATED');
  await create('D', cookieOf('bob'));
  expect(velog.series.map(({ name }) => name)).toEqual(['A', 'D']);
});
