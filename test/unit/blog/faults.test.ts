import { describe, expect } from 'vitest';
import { Declined } from '../../../src/blog';
import { png } from '../../support/pictures';
import { post, problemOf, test } from '../../support/with-writer';
import { startWriter, type Writer } from '../../support/writer';

const count = ({ velog }: Writer, kind: string) => velog.requests.filter((request) => request.kind === kind).length;

/** The write is stored, its reply is lost, and Velog cannot be read afterwards. */
async function saveIntoSilence(writer: Writer, kind: string) {
  writer.velog.fail(kind, 'lost-reply');
  writer.velog.fail('query', 'dropped', { skip: 1, times: 3 });
  expect((await problemOf(writer.save())).code).toBe('write.unknown');
}

describe('a read', () => {
  test.for(['dropped', 'empty-200', 'html', '500', 'pool', '429'] as const)(
    'is retried: %s',
    async (fault, { writer }) => {
      writer.write('post.md', post());
      writer.velog.fail('query', fault, { times: 2 });
      await writer.save();
      expect(writer.sleeps).toEqual([500, 2000]);
    },
  );

  test.for(['dropped', 'empty-200', 'html', 'redirect'] as const)('gives up: %s', async (fault, { writer }) => {
    writer.write('post.md', post());
    writer.velog.fail('query', fault, { times: 99 });
    expect((await problemOf(writer.save())).message).toContain('The post was not saved.');
    // After empty replies it asks for the schema, and whether Velog answers at all.
    expect(writer.takeRequests()).toEqual(Array(fault === 'empty-200' ? 5 : 3).fill('query'));
    expect(writer.velog.refusedHosts).toEqual([]);
  });
});

test('every kind of request has a timeout', { tags: ['slow'] }, async ({ onTestFinished }) => {
  const writer = await startWriter({ timeoutMs: 1500 });
  onTestFinished(writer.close);
  writer.write('a.png', png());
  writer.write('post.md', post('', '![](a.png)'));
  writer.velog.fail('query', 'hang');
  writer.velog.fail('upload', 'hang');
  writer.velog.fail('writePost', 'hang-after');
  expect((await problemOf(writer.save())).code).toBe('upload.unknown');
  await writer.save();
  expect(writer.velog.posts).toHaveLength(1);
  expect(writer.log.filter((line) => line.includes('timeout')).map((line) => line.split(' ')[0])).toEqual(
    expect.arrayContaining(['BeforeSave', 'Upload', 'WritePost']),
  );
});

describe('a new draft', () => {
  test.for(['lost-reply', 'html-after'] as const)('is found again after %s', async (fault, { writer }) => {
    writer.write('post.md', post());
    writer.velog.fail('writePost', fault);
    const saved = await writer.save();
    expect(writer.velog.posts).toMatchObject([{ id: saved.post.id }]);
    expect(writer.read('post.md')).toContain(saved.post.id);
  });

  test.for(['dropped', 'html', 'empty-200', '500', '429'] as const)(
    'is not sent again by itself after %s',
    async (fault, { writer }) => {
      writer.write('post.md', post());
      writer.velog.fail('writePost', fault);
      await problemOf(writer.save());
      expect(count(writer, 'writePost')).toBe(1);
      expect(writer.read('post.md')).toBe(post());
      await writer.save();
      expect(writer.velog.posts).toHaveLength(1);
    },
  );

  test('gets no twin from a later save, after a restart and an edit', async ({ writer }) => {
    writer.write('post.md', post());
    await saveIntoSilence(writer, 'writePost');
    await writer.restart();
    writer.velog.advance(3_600_000);
    writer.write('post.md', '# Another title\n\nOther words');
    await writer.save();
    expect(writer.velog.posts).toMatchObject([{ title: 'Another title' }]);
  });

  test('gets no twin when the editor dies while it is being sent', { tags: ['slow'] }, async ({ writer }) => {
    writer.write('post.md', post());
    writer.velog.fail('writePost', 'hang-after');
    const abandoned = writer.save().catch(() => undefined);
    await expect.poll(() => writer.velog.posts, { timeout: 30_000 }).toHaveLength(1);
    await writer.restart();
    await writer.save();
    expect(writer.velog.posts).toHaveLength(1);
    writer.abandon(abandoned);
  });

  test("does not take another file's post for its own", async ({ writer }) => {
    writer.write('post.md', post());
    writer.velog.fail('writePost', 'dropped');
    await problemOf(writer.save());
    writer.write('other.md', post('date: 2025'));
    const other = await writer.save('other.md');
    expect((await writer.save()).post.id).not.toBe(other.post.id);
  });

  test('gets no twin when the file was renamed since', async ({ writer }) => {
    writer.write('post.md', post());
    await saveIntoSilence(writer, 'writePost');
    writer.write('renamed.md', post());
    expect((await writer.save('renamed.md')).action).toBe('created');
    expect(writer.velog.posts).toHaveLength(1);
  });

  test('is offered to a file of the same title that was renamed and edited since', async ({ writer }) => {
    writer.write('post.md', post());
    await saveIntoSilence(writer, 'writePost');
    writer.write('renamed.md', post('', 'More'));
    await writer.save('renamed.md', { answers: ['Update'] });
    expect(writer.velog.posts).toMatchObject([{ body: 'More\n' }]);
  });

  test('gets no twin when Velog stores it late', async ({ writer }) => {
    writer.write('post.md', post());
    writer.velog.fail('writePost', 'dropped');
    await problemOf(writer.save());
    const late = {
      username: 'mina',
      title: 'Hello',
      url_slug: 'Hello',
      body: 'Body\n',
      is_temp: true,
      is_private: true,
    };
    writer.velog.before('query', () => void writer.velog.addPost({ ...late, minutes_ago: 0 }), { skip: 1 });
    await writer.save();
    expect(count(writer, 'writePost')).toBe(1);
  });

  test('that was edited on the web since is offered, and not overwritten unasked', async ({ writer }) => {
    writer.write('post.md', post());
    await saveIntoSilence(writer, 'writePost');
    Object.assign(writer.velog.posts[0], { body: 'Web words', is_temp: false });
    await expect(writer.save('post.md', { answers: ['Update', undefined] })).rejects.toThrow(Declined);
    await writer.save('post.md', { answers: ['Update', 'Overwrite'] });
    expect(writer.velog.posts).toMatchObject([{ body: 'Body\n' }]);
  });

  test('is not confused with an older post that says the same', async ({ writer }) => {
    const twin = { username: 'mina', title: 'Hello', body: 'Body\n', is_temp: true, is_private: true, minutes_ago: 0 };
    const older = writer.velog.addPost(twin);
    writer.write('post.md', post());
    writer.velog.fail('writePost', 'lost-reply');
    expect((await writer.save()).post.id).not.toBe(older.id);
  });
});

describe('an edit', () => {
  async function edited(writer: Writer) {
    writer.write('post.md', post('tags: [old]'));
    await writer.save();
    writer.edit('post.md', 'old', 'new');
    writer.edit('post.md', 'Body', 'More');
    writer.takeRequests();
  }

  test('whose reply is lost is confirmed by reading', async ({ writer }) => {
    await edited(writer);
    writer.velog.fail('editPost', 'lost-reply');
    expect((await writer.save()).post.body).toBe('More\n');
    expect(count(writer, 'editPost')).toBe(1);
  });

  test('that met an empty reply is no success', async ({ writer }) => {
    await edited(writer);
    writer.velog.fail('editPost', 'empty-200');
    expect((await problemOf(writer.save())).code).toBe('velog.empty-reply');
    expect((await writer.save()).action).toBe('updated');
  });

  test('that is half applied says so, and the next save finishes it with no dialog', async ({ writer }) => {
    await edited(writer);
    writer.velog.fail('editPost', 'half-applied', { times: 2 });
    expect((await problemOf(writer.save())).code).toBe('write.partial');
    writer.edit('post.md', 'new', 'newer');
    await problemOf(writer.save());
    expect((await writer.save()).post).toMatchObject({ body: 'More\n', tags: ['newer'] });
  });

  test('whose tags were stored, and not its visibility, is no success', async ({ writer }) => {
    writer.write('post.md', post('tags: [old]'));
    await writer.save();
    writer.edit('post.md', '[old]', '[new]');
    writer.velog.fail('editPost', 'half-applied');
    expect((await problemOf(writer.publish(['Publish']))).code).toBe('write.partial');
    expect((await writer.publish(['Publish'])).post).toMatchObject({ is_temp: false, is_private: false });
  });

  test('with an unknown outcome is no conflict later', async ({ writer }) => {
    await edited(writer);
    await saveIntoSilence(writer, 'editPost');
    writer.edit('post.md', 'More', 'Even more');
    expect((await writer.save()).post.body).toBe('Even more\n');
  });

  test('with an unknown outcome does not excuse a change by someone else', async ({ writer }) => {
    await edited(writer);
    await saveIntoSilence(writer, 'editPost');
    writer.velog.posts[0].body = 'Web words';
    await expect(writer.save('post.md', { answers: [undefined] })).rejects.toThrow(Declined);
  });

  test('with an unknown outcome does not excuse an older copy of the file', async ({ writer }) => {
    await edited(writer);
    const older = writer.read('post.md');
    await writer.save();
    writer.edit('post.md', 'More', 'Even more');
    await saveIntoSilence(writer, 'editPost');
    writer.write('post.md', older);
    await expect(writer.save('post.md', { answers: [undefined] })).rejects.toThrow(Declined);
  });

  test('that cannot be read back says that it was saved', async ({ writer }) => {
    await edited(writer);
    writer.velog.fail('query', 'dropped', { skip: 1, times: 3 });
    expect((await problemOf(writer.save())).message).toContain('was saved, but');
    expect((await writer.save()).action).toBe('unchanged');
  });
});
