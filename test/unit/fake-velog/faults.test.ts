import { describe, expect, test } from 'vitest';
import type { Fault } from '../../fake-velog';
import { ask, edit, upload, velog, write } from './fixture';

async function statusesOfWrites(count: number) {
  const statuses: number[] = [];
  while (statuses.length < count) statuses.push((await write()).status);
  return statuses;
}

describe('a fault', () => {
  test.each([
    ['empty-200', 200, /^$/, 0],
    ['html', 200, /^<!DOCTYPE html>/, 0],
    ['html-after', 200, /^<!DOCTYPE html>/, 1],
    ['500', 500, /^{"errors":/, 0],
    ['pool', 500, /connection pool/, 0],
    ['429', 429, /Too many requests/, 0],
    ['redirect', 307, /^$/, 0],
  ] as const)('%s answers %i with %s and stores %i posts', async (fault, status, text, stored) => {
    velog.fail('writePost', fault);
    const response = await write({}, { redirect: 'manual' });
    expect(response.status).toBe(status);
    expect(await response.text()).toMatch(text);
    expect(velog.posts).toHaveLength(stored);
    expect(velog.writes()).toHaveLength(1);
  });

  test.each([
    ['lost-reply', 1],
    ['dropped', 0],
  ] as const)('%s breaks the connection and stores %i posts', async (fault, stored) => {
    velog.fail('writePost', fault);
    await expect(write()).rejects.toThrow('fetch failed');
    expect(velog.posts).toHaveLength(stored);
  });

  test.each([
    ['hang', 0],
    ['hang-after', 1],
  ] as const)('%s stores %i posts and is silent until the fake closes', async (fault, stored) => {
    velog.fail('writePost', fault);
    let outcome = 'pending';
    const hung = write().then(
      () => (outcome = 'answered'),
      () => (outcome = 'cut off'),
    );
    await expect.poll(() => velog.requests, { timeout: 30_000 }).toHaveLength(1);
    // Once a later save is through, the hung one has done all it will do.
    await write({ title: 'Later' });
    expect(velog.posts.filter(({ title }) => title === 'Draft')).toHaveLength(stored);
    expect(outcome).toBe('pending');

    await velog.close();
    expect(await hung).toBe('cut off');
  });

  test('hang lets the client give up', async () => {
    const client = new AbortController();
    velog.fail('writePost', 'hang');
    velog.before('writePost', () => client.abort(new Error('gave up')));
    await expect(write({}, { signal: client.signal })).rejects.toThrow('gave up');
  });

  test('redirect cannot be followed away from the fake', async () => {
    velog.fail('writePost', 'redirect');
    await expect(write()).rejects.toThrow('fetch failed');
    expect(velog.refusedHosts).toEqual(['elsewhere.invalid']);
  });

  test('half-applied writes the tags and the series, and nothing else', async () => {
    const series = velog.addSeries({ username: 'alice', name: 'Walks' });
    const post = velog.addPost({ username: 'alice', title: 'Old', tags: ['old'] });
    const before = { ...post };
    velog.fail('editPost', 'half-applied');
    expect((await edit({ id: post.id, tags: ['new'], series_id: series.id })).status).toBe(500);
    expect(post).toEqual({ ...before, tags: ['new'], series_id: series.id });
  });

  test('strikes only its own kind of request', async () => {
    velog.fail('upload', '429');
    expect((await write()).status).toBe(200);
    expect((await upload()).status).toBe(429);
    expect(velog.uploads).toEqual([]);
  });

  test('skips and repeats as told', async () => {
    velog.fail('writePost', '500', { skip: 1, times: 2 });
    expect(await statusesOfWrites(4)).toEqual([200, 500, 500, 200]);
  });

  test('waits for those planned before it', async () => {
    velog.fail('writePost', '500');
    velog.fail('writePost', '429');
    velog.fail('writePost', 'pool', { skip: 3 });
    expect(await statusesOfWrites(5)).toEqual([500, 429, 200, 500, 200]);
  });

  test('can be cleared', async () => {
    velog.fail('writePost', '500', { times: Infinity });
    expect(await statusesOfWrites(2)).toEqual([500, 500]);
    velog.clearFaults();
    expect(await statusesOfWrites(1)).toEqual([200]);
  });

  test('that could never happen is refused', () => {
    expect(() => velog.fail('query', 'hung' as Fault)).toThrow('no fault "hung"');
    expect(() => velog.fail('writePost', 'half-applied')).toThrow('Only editPost');
  });
});

describe('a hook', () => {
  test('is awaited once, before the request that it waits for', async () => {
    const postsSeen: number[] = [];
    const hook = async () => {
      await ask('{ isLogged }');
      postsSeen.push(velog.posts.length);
    };
    velog.before('writePost', hook, { skip: 1 });
    await statusesOfWrites(3);
    expect(postsSeen).toEqual([1]);
  });

  test('that throws fails the test when the fake closes', async () => {
    velog.before('writePost', () => Promise.reject(new Error('broken hook')));
    await expect(write()).rejects.toThrow('fetch failed');
    await expect(velog.close()).rejects.toThrow('broken hook');
  });
});

test('reset forgets data, requests, plans and the clock, and ends hung requests', async () => {
  const { posts, requests } = velog;
  await write({ tags: ['React'] });
  velog.fail('query', 'hang');
  const hung = ask('{ isLogged }');
  await expect.poll(() => requests, { timeout: 30_000 }).toHaveLength(2);
  velog.fail('writePost', '500');
  velog.before('writePost', () => velog.revokeTokens('alice'));
  velog.advance(1e9);

  velog.reset();
  await expect(hung).rejects.toThrow('fetch failed');
  expect([posts, requests, velog.users]).toEqual([[], [], []]);
  expect(velog.now()).toBeLessThanOrEqual(Date.now());
  velog.addUser({ username: 'alice' });
  await write({ tags: ['react'] });
  expect(posts).toMatchObject([{ tags: ['react'] }]);
});
