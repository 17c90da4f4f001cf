import { setTimeout } from 'node:timers/promises';
import { describe, expect } from 'vitest';
import { Declined, VERSIONS_KEPT } from '../../../src/blog';
import { png } from '../../support/pictures';
import { post, problemOf, test } from '../../support/with-writer';
import type { Writer } from '../../support/writer';

/** Saves post.md, changes the post on Velog, and edits the file. Returns the post as Velog holds it. */
async function savedThenEdited(writer: Writer, onVelog = {}) {
  writer.write('post.md', post());
  await writer.save();
  writer.edit('post.md', 'Body', 'Local words');
  writer.takeRequests();
  return Object.assign(writer.velog.posts[0], onVelog);
}

describe('a change on Velog', () => {
  test.for([
    { title: 'Web title' },
    { body: 'Web words' },
    { tags: ['web'] },
    { url_slug: 'autosaved' },
    { meta: { short_description: 'Web' } },
    { thumbnail: 'https://example.com/a.png' },
  ])('is not overwritten without a dialog: %o', async (change, { writer }) => {
    await savedThenEdited(writer, change);
    await expect(writer.save('post.md', { answers: [undefined] })).rejects.toThrow(Declined);
    expect(writer.questions[0]).toMatchObject({ detail: expect.stringContaining('@mina') });
    expect(writer.velog.writes()).toEqual([]);
  });

  test('is not overwritten by a file that has not changed', async ({ writer }) => {
    writer.write('post.md', post());
    await writer.save();
    writer.velog.posts[0].body = 'Web words';
    await expect(writer.save('post.md', { answers: [undefined] })).rejects.toThrow(Declined);
  });

  test('can be compared, which sends nothing', async ({ writer }) => {
    await savedThenEdited(writer, { body: 'Web words' });
    await expect(writer.save('post.md', { answers: ['Compare'] })).rejects.toThrow(Declined);
    const [{ onVelog, toSend }] = writer.comparisons;
    expect(onVelog.replace('Web words', 'Local words')).toBe(toSend);
    expect(writer.velog.writes()).toEqual([]);
  });

  test('is kept locally when overwritten, however many saves follow', { tags: ['slow'] }, async ({ writer }) => {
    const { id } = await savedThenEdited(writer, { body: 'Web words' });
    expect(await writer.save('post.md', { answers: ['Overwrite'] })).toMatchObject({ overwrote: true });
    for (let count = 0; count <= VERSIONS_KEPT; count++) {
      writer.edit('post.md', /words.*/, `words ${count}`);
      await writer.save();
    }
    const versions = await writer.blog.history.versions(id);
    expect(versions).toHaveLength(VERSIONS_KEPT + 1);
    expect(versions[0]).toMatchObject({ origin: 'velog', post: { body: 'Web words' } });
    expect(versions.at(-1)?.post.body).toBe(`Local words ${VERSIONS_KEPT - 1}\n`);
  });

  test('made while the dialog is open is asked about again', async ({ writer }) => {
    const remote = await savedThenEdited(writer, { body: 'Web words' });
    const changeAndAgree = () => ((remote.body = 'Newer web words'), 'Overwrite');
    await expect(writer.save('post.md', { answers: [changeAndAgree, undefined] })).rejects.toThrow(Declined);
    expect(remote.body).toBe('Newer web words');
  });

  test('made during the uploads is noticed', async ({ writer }) => {
    const remote = await savedThenEdited(writer);
    writer.write('a.png', png());
    writer.edit('post.md', 'Local words', '![](a.png)');
    writer.velog.before('upload', () => void (remote.body = 'Web words'));
    await expect(writer.save('post.md', { answers: [undefined] })).rejects.toThrow(Declined);
    expect(remote.body).toBe('Web words');
  });

  test('made just after the write is reported, and is a conflict the next time', async ({ writer }) => {
    const remote = await savedThenEdited(writer);
    writer.velog.before('query', () => void (remote.body = 'Web words'), { skip: 1 });
    expect((await problemOf(writer.save())).code).toBe('write.overtaken');
    await expect(writer.save('post.md', { answers: [undefined] })).rejects.toThrow(Declined);
  });

  test.for(['', 'velog_rev: 2.future\n'])('is assumed when the rev is unusable: %j', async (rev, { writer }) => {
    await savedThenEdited(writer);
    writer.edit('post.md', /velog_rev.*\n/, rev);
    await expect(writer.save('post.md', { answers: [undefined] })).rejects.toThrow(Declined);
    expect(writer.questions[0]?.message).toContain('velog_rev');
  });

  test('by a later save of this file is told apart', async ({ writer }) => {
    await savedThenEdited(writer);
    const older = writer.read('post.md');
    await writer.save();
    writer.write('post.md', older.replace('Local', 'Other'));
    await writer.save('post.md', { answers: ['Overwrite'] });
    expect(writer.questions[0]?.message).toContain('undo');
  });
});

describe('a published post', () => {
  const PUBLIC = { is_temp: false, is_private: false };

  test('that is private stays so, with no dialog', async ({ writer }) => {
    await savedThenEdited(writer, { is_temp: false });
    expect((await writer.save()).post).toMatchObject({ body: 'Local words\n', is_temp: false, is_private: true });
  });

  test('that is public changes only after Update, and stays public', async ({ writer }) => {
    await savedThenEdited(writer, PUBLIC);
    writer.write('a.png', png());
    writer.edit('post.md', 'Local words', '![](a.png)');
    await expect(writer.save('post.md', { answers: [undefined] })).rejects.toThrow(Declined);
    expect(writer.velog.writes()).toEqual([]);
    expect((await writer.save('post.md', { answers: ['Update'] })).post).toMatchObject(PUBLIC);
  });

  test('that went public during a dialog is asked about', async ({ writer }) => {
    const remote = await savedThenEdited(writer, { body: 'Web words' });
    const publishAndAgree = () => (Object.assign(remote, PUBLIC), 'Overwrite');
    await expect(writer.save('post.md', { answers: [publishAndAgree, undefined] })).rejects.toThrow(Declined);
    expect(writer.velog.writes()).toEqual([]);
  });

  test('that was replaced during the Update dialog is asked about anew', async ({ writer }) => {
    const remote = await savedThenEdited(writer, PUBLIC);
    const changeAndAgree = () => ((remote.url_slug = 'moved'), 'Update');
    await expect(writer.save('post.md', { answers: [changeAndAgree, 'Overwrite', undefined] })).rejects.toThrow(
      Declined,
    );
  });

  test('warns of a dead address and of the spam filter', async ({ writer }) => {
    await savedThenEdited(writer, PUBLIC);
    writer.user.is_trusted = false;
    writer.edit('post.md', 'title:', 'slug: moved\ntitle:');
    await writer.save('post.md', { answers: ['Update'] });
    expect(writer.questions[0]?.detail).toMatch(/velog\.io\/@mina\/Hello will stop working[^]*spam filter/);
  });

  test('that Velog made private is reported as it was stored', async ({ writer }) => {
    await savedThenEdited(writer, PUBLIC);
    writer.user.is_blocked = true;
    const saved = await writer.save('post.md', { answers: ['Update'] });
    expect(saved).toMatchObject({ post: { is_private: true }, notes: [{ isWarning: true }] });
  });
});

test("a stranger's post is never written to", async ({ writer }) => {
  writer.velog.addUser({ username: 'joon' });
  const theirs = writer.velog.addPost({ username: 'joon', title: 'Theirs' });
  writer.write('post.md', post(`velog_id: ${theirs.id}`));
  const problem = await problemOf(writer.save('post.md', { answers: ['Overwrite', 'Update'] }));
  expect(problem).toMatchObject({ code: 'post.not-yours', message: expect.stringContaining('@joon') });
  expect(writer.velog.writes()).toEqual([]);
});

describe('the sweep', () => {
  function addRecent({ velog }: Writer, count: number, flags = {}) {
    for (let index = 0; index < count; index++)
      velog.addPost({ username: 'mina', title: 'R', minutes_ago: 2, ...flags });
  }

  test('lets a draft be saved beside nine recent public posts and any private ones', async ({ writer }) => {
    addRecent(writer, 9);
    addRecent(writer, 5, { is_private: true });
    writer.write('post.md', post());
    await writer.save();
    expect(writer.velog.sweeps).toBe(0);
  });

  test('stops every save at ten, web drafts included, and says for how long', async ({ writer }) => {
    addRecent(writer, 6);
    addRecent(writer, 4, { is_temp: true });
    writer.write('post.md', post());
    const problem = await problemOf(writer.save());
    expect(problem.code).toBe('sweep.armed');
    expect(writer.velog.writes()).toEqual([]);
    const seconds = Number(/in (\d+) seconds/.exec(problem.message)?.[1]);
    expect(seconds).toBeLessThan(190);
    writer.velog.advance(seconds * 1000);
    await writer.save();
    expect(writer.velog.sweeps).toBe(0);
  });

  test('is counted beyond the first page', async ({ writer }) => {
    addRecent(writer, 10, { minutes_ago: 3 });
    addRecent(writer, 55, { is_private: true, minutes_ago: 1 });
    writer.write('post.md', post());
    expect((await problemOf(writer.save())).code).toBe('sweep.armed');
  });

  test('is counted again after a dialog', async ({ writer }) => {
    writer.write('post.md', post('series: New'));
    const armAndAgree = () => (addRecent(writer, 10), 'Create Series');
    expect((await problemOf(writer.save('post.md', { answers: [armAndAgree] }))).code).toBe('sweep.armed');
  });
});

test('saves of two files take turns from the last read to the write', async ({ writer }) => {
  writer.write('post.md', post());
  writer.write('other.md', '# Other');
  writer.velog.before('query', () => setTimeout(300));
  await Promise.all([writer.save(), writer.save('other.md')]);
  expect(writer.takeRequests()).toEqual(['query', 'writePost', 'query', 'writePost']);
});

test('an open dialog does not hold up the save of another file', async ({ writer }) => {
  writer.write('post.md', post('series: New'));
  writer.write('other.md', '# Other');
  await writer.save('post.md', { answers: [() => writer.save('other.md').then(() => 'Create Series')] });
  expect(writer.velog.posts.map(({ title }) => title).sort()).toEqual(['Hello', 'Other']);
});
