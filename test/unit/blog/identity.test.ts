import { renameSync, rmSync, symlinkSync } from 'node:fs';
import { describe, expect } from 'vitest';
import { Declined } from '../../../src/blog';
import { post, problemOf, test } from '../../support/with-writer';
import type { Writer } from '../../support/writer';

async function saved(writer: Writer) {
  writer.write('post.md', post());
  return (await writer.save()).post.id;
}

describe('a file that lost its id', () => {
  test('is offered its old post', async ({ writer }) => {
    const id = await saved(writer);
    await writer.restart();
    writer.write('post.md', post('', 'More'));
    await writer.save('post.md', { answers: ['Update'] });
    expect(writer.questions[0]?.message).toMatch(/post\.md.*"Hello"/);
    expect(writer.velog.posts).toMatchObject([{ id, body: 'More\n' }]);
    expect(writer.read('post.md')).toContain(id);
  });

  test('is recognised under another name', async ({ writer }) => {
    const id = await saved(writer);
    rmSync(writer.at('post.md'));
    writer.write('moved.md', post());
    expect((await writer.save('moved.md', { answers: ['Update'] })).post.id).toBe(id);
  });

  test('is recognised by its title after a rename and an edit, and can be compared first', async ({ writer }) => {
    const id = await saved(writer);
    rmSync(writer.at('post.md'));
    writer.write('moved.md', post('', 'More'));
    await expect(writer.save('moved.md', { answers: ['Compare'] })).rejects.toThrow(Declined);
    expect(writer.comparisons).toMatchObject([
      { onVelog: expect.stringContaining('Body'), toSend: expect.stringContaining('More') },
    ]);
    expect(await writer.save('moved.md', { answers: ['Update'] })).toMatchObject({ post: { id }, overwrote: true });
  });

  test('is not confused with another file of the same title', async ({ writer }) => {
    await saved(writer);
    writer.write('post.md', post());
    writer.write('other.md', post('', 'More'));
    expect((await writer.save('other.md')).action).toBe('created');
  });

  test('can become a new post', async ({ writer }) => {
    await saved(writer);
    writer.write('post.md', post('', 'More'));
    await writer.save('post.md', { answers: ['New Post'] });
    expect(writer.velog.posts.map(({ body }) => body).sort()).toEqual(['Body\n', 'More\n']);
  });

  test('still meets the conflict dialog', async ({ writer }) => {
    await saved(writer);
    writer.velog.posts[0].body = 'Web words';
    writer.write('post.md', post());
    await expect(writer.save('post.md', { answers: ['Update', undefined] })).rejects.toThrow(Declined);
  });

  test('is not offered a post that is gone, or that another file has', async ({ writer }) => {
    await saved(writer);
    renameSync(writer.at('post.md'), writer.at('moved.md'));
    writer.write('post.md', '# Fresh');
    expect((await writer.save()).action).toBe('created');
    writer.velog.posts.length = 0;
    writer.write('post.md', '# Fresh');
    expect((await writer.save()).action).toBe('created');
  });

  test('because it could not be written says so', async ({ writer }) => {
    writer.write('post.md', post());
    const { notes } = await writer.save('post.md', { file: { edit: () => Promise.resolve(false) } });
    expect(notes).toEqual([{ isWarning: true, text: expect.stringContaining('velog_id') }]);
    await writer.save('post.md', { answers: ['Update'] });
    expect(writer.velog.posts).toHaveLength(1);
  });
});

describe('a copy', () => {
  test.for(['storage', 'laptop'])('is asked about, naming both files (%s)', async (machine, { writer }) => {
    const id = await saved(writer);
    await writer.restart(machine);
    writer.write('2026/copy.md', writer.read('post.md').replace('Hello', 'Second'));
    const copy = await writer.save('2026/copy.md', { answers: ['New Post'] });
    expect(writer.questions[0]?.message).toMatch(/2026\/copy\.md.* post\.md/);
    expect(writer.velog.posts.find((each) => each.id === id)?.title).toBe('Hello');
    expect(writer.read('2026/copy.md')).toContain(copy.post.id);
    expect((await writer.save('2026/copy.md')).action).toBe('unchanged');
    expect((await writer.save()).action).toBe('unchanged');
  });

  test('is neither made a post nor sent over one by a stray key', async ({ writer }) => {
    await saved(writer);
    writer.write('copy.md', writer.read('post.md').replace('Hello', 'Second'));
    const firstButton = () => writer.questions[0].buttons[0];
    await expect(writer.save('copy.md', { answers: [firstButton] })).rejects.toThrow(Declined);
    expect(writer.questions[0].buttons).toEqual(['Not Now', 'New Post', 'Update']);
    expect(writer.velog.posts).toMatchObject([{ title: 'Hello' }]);
  });

  test('is noticed while the original has its id in an unsaved editor only', async ({ writer }) => {
    await saved(writer);
    const unsaved = new Map([[writer.at('post.md'), writer.read('post.md')]]);
    writer.write('copy.md', writer.read('post.md'));
    writer.write('post.md', post());
    await expect(writer.save('copy.md', { unsaved, answers: [undefined] })).rejects.toThrow(Declined);
  });

  test('is asked about when the original is used for the next post', async ({ writer }) => {
    await saved(writer);
    writer.write('archive/hello.md', writer.read('post.md'));
    writer.edit('post.md', 'Hello', 'Next day');
    await writer.save('post.md', { answers: ['New Post'] });
    expect(writer.velog.posts.map(({ title }) => title).sort()).toEqual(['Hello', 'Next day']);
  });

  test('does not get in the way of the original', async ({ writer }) => {
    await saved(writer);
    writer.write('copy.md', writer.read('post.md'));
    writer.edit('post.md', 'Body', 'More');
    expect((await writer.save()).action).toBe('updated');
  });

  test('is not suspected of a renamed file, a link, or a mention of the id', async ({ writer }) => {
    const id = await saved(writer);
    renameSync(writer.at('post.md'), writer.at('moved.md'));
    symlinkSync(writer.at('moved.md'), writer.at('link.md'));
    writer.write('notes.md', `# Notes\n\nvelog_id: ${id}`);
    expect((await writer.save('moved.md')).post.id).toBe(id);
  });
});

describe('a post that cannot be read', () => {
  test('and was deleted is replaced only after a dialog', async ({ writer }) => {
    const id = await saved(writer);
    writer.velog.posts.length = 0;
    await expect(writer.save('post.md', { answers: [undefined] })).rejects.toThrow(Declined);
    expect(writer.questions[0]?.message).toContain('deleted');
    await writer.save('post.md', { answers: ['New Post'] });
    expect(writer.read('post.md')).not.toContain(id);
  });

  test('with a dead token is not taken for deleted', async ({ writer }) => {
    await saved(writer);
    writer.velog.revokeTokens('mina');
    expect((await problemOf(writer.save())).code).toBe('velog.expired');
    expect(writer.session.expired).toBe(true);
  });

  test('because the token died after the write is not taken for changed', async ({ writer }) => {
    await saved(writer);
    writer.edit('post.md', 'Body', 'More');
    writer.velog.before('query', () => writer.velog.revokeTokens('mina'), { skip: 1 });
    expect((await problemOf(writer.save())).code).toBe('velog.expired');
  });

  test('under another account names the right one', async ({ writer }) => {
    await saved(writer);
    writer.velog.addUser({ username: 'joon' });
    await writer.blog.signIn(writer.velog.token('joon'));
    expect((await problemOf(writer.save())).message).toMatch(/belongs to @mina.*@joon/);
  });
});

describe('a path given to the command', () => {
  const admit = (writer: Writer, file: string, answers: (string | undefined)[] = []) =>
    writer.save(file, { answers }).then(({ file: { key } }) => key);

  test.for(['../outside.md', '.private/notes.md', 'link.md'])(
    'needs a dialog that names it: %s',
    async (file, { writer }) => {
      writer.write('../outside.md', 'Secret');
      writer.write('.private/notes.md', 'Secret');
      symlinkSync(writer.at('../outside.md'), writer.at('link.md'));
      await expect(admit(writer, file, [undefined])).rejects.toThrow(Declined);
      const real = await admit(writer, file, ['Upload']);
      expect(writer.questions[0]?.detail).toContain(real);
      expect(await admit(writer, file)).toBe(real);
    },
  );

  test.for(['.env', 'env.md', 'folder.md'])('must be a Markdown file: %s', async (file, { writer }) => {
    writer.write('.env', 'KEY=1');
    writer.write('folder.md/a.md', '');
    symlinkSync(writer.at('.env'), writer.at('env.md'));
    expect((await problemOf(admit(writer, file))).code).toBe('file.not-markdown');
  });
});
