import { describe, expect } from 'vitest';
import type { Problem } from '../../../src/blog';
import { freeSeriesSlug, seriesFor } from '../../../src/blog/push/series';
import { guardAgainstSweep } from '../../../src/blog/push/sweep';
import { missingPost, ownPost } from '../../../src/blog/remote/own-post';
import { test } from '../../support/with-agent';

function refusalOf(work: () => unknown) {
  try {
    work();
    return undefined;
  } catch (error) {
    return `${(error as Problem).code}: ${(error as Problem).message}`;
  }
}

describe('ownership', () => {
  const account = { id: 'me', username: 'mina' };
  const by = (id: string) => ({ title: 'T', user: { id, username: 'mina' } });

  test('goes by the id of the account, and not its name', () => {
    const refusal = (post?: object) => refusalOf(() => ownPost({ account, post } as never));
    expect(refusal(by('me'))).toBeUndefined();
    expect(refusal(by('other'))).toMatch(/^post.not-yours: "T" belongs to @mina.*Nothing was changed/);
    expect(refusal()).toMatch(/^post.missing: @mina has no post.*not saved/);
    expect(missingPost(account, by('me') as never)).toBe('"T" was deleted on Velog.');
  });
});

describe('the sweep', () => {
  const NOW = 1_000_000;
  const posts = (count: number, facts = {}, age = 10_000) =>
    Array.from({ length: count }, (_, index) => ({
      id: `${index}`,
      released_at: NOW - age - index * 1000,
      is_temp: true,
      ...facts,
    }));
  const refusal = (recent: object[], isRelease: boolean, post?: object) =>
    refusalOf(() => guardAgainstSweep({ recent, post, time: NOW } as never, isRelease));

  test('counts five minutes and two seconds, and says when the tenth newest has left them', () => {
    expect(refusal([...posts(9), ...posts(1, {}, 302_000)], false)).toBeUndefined();
    expect(refusal([...posts(9), ...posts(1, {}, 301_999)], false)).toMatch(
      /^sweep.armed: You have 10 .*not saved.* in 1 seconds/,
    );
    expect(refusal(posts(12).reverse(), false)).toContain('in 283 seconds');
    expect(refusal(posts(12, { is_private: true }), true)).toBeUndefined();
  });

  test.for([
    ['a new post', undefined, true],
    ['an old draft', { id: 'x', is_temp: true }, true],
    ['a recent private post', { id: 'private', is_temp: false }, true],
    ['an old private post', { id: 'x', is_temp: false }, false],
    ['one of the nine', { id: '3', is_temp: true }, false],
  ] as const)('beside nine, the release of %s would arm it: %s', ([, post, wouldArm]) => {
    const recent = [...posts(9), ...posts(1, { id: 'private', is_private: true })];
    expect(refusal(recent, true, post)?.split(':')[0]).toBe(wouldArm ? 'sweep.would-arm' : undefined);
    expect(refusal(recent, false, post)).toBeUndefined();
  });
});

describe('a series', () => {
  const own = [
    { id: '1', name: 'go  notes', url_slug: 'C' },
    { id: '2', name: 'Go Notes', url_slug: 'C-2' },
    { id: '3', name: 'Go Notes', url_slug: 'series' },
    { id: '4', name: ' 글'.normalize('NFD'), url_slug: 'x' },
  ];

  test.for([
    ['Go Notes', undefined, '2'],
    ['Go Notes', { series: { id: '3' } }, '3'],
    ['Go Notes', { series: null }, '2'],
    ['GO\tNOTES', undefined, '1'],
    ['글 ', undefined, '4'],
    ['GoNotes', undefined, undefined],
  ] as const)('named %j, for the post %j, is %s', ([series, post, id]) => {
    expect(seriesFor({ series }, own, post as never)?.id).toBe(id);
  });

  test("by id is one of the account's own", () => {
    expect([{ seriesId: '3' }, { seriesId: '' }].map((content) => seriesFor(content, own, undefined)?.id)).toEqual([
      '3',
      undefined,
    ]);
    expect(refusalOf(() => seriesFor({ seriesId: '9' }, own, undefined))).toMatch(
      /^series.not-yours: .*no series.*not saved/,
    );
  });

  test('gets a slug that is free', () => {
    expect(['C++', '!!', 'New'].map((name) => freeSeriesSlug(name, own))).toEqual(['C-3', 'series-2', 'New']);
  });
});

test('text from the web that an agent replaced, having read it, is kept as found on Velog', async ({
  writer,
  agent,
}) => {
  const { id } = writer.velog.addPost({ username: 'mina', title: 'Web', body: 'Words', is_temp: true });
  const { rev } = JSON.parse((await agent.send('get_post', { id })).text);
  await agent.send('update_draft', { id, rev, body: 'Other' });
  expect(await writer.blog.history.versions(id)).toMatchObject([{ origin: 'velog', post: { body: 'Words' } }]);
});

test('the first button of the dialog for a public post changes nothing, whoever asks', async ({ writer }) => {
  writer.write('post.md', '# T\n\nOne');
  await writer.publish(['Publish']);
  writer.edit('post.md', 'One', 'Two');
  await writer.save('post.md', { answers: [() => writer.questions.at(-1)!.buttons[0]] }).catch(() => undefined);
  expect([writer.questions.length, writer.velog.posts[0].body]).toEqual([2, 'One']);
});
