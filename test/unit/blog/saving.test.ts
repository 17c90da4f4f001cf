import { describe, expect } from 'vitest';
import { Declined } from '../../../src/blog';
import { png } from '../../support/pictures';
import { post, problemOf, test } from '../../support/with-writer';

describe('a draft', () => {
  test('is made private, updated in three round trips, and left alone in one', async ({ writer }) => {
    writer.write('post.md', post('tags: [a]\npublished: true\nis_private: false\nis_temp: false'));
    expect((await writer.save()).action).toBe('created');
    expect(writer.takeRequests()).toEqual(['query', 'writePost']);
    expect(writer.velog.posts).toMatchObject([{ title: 'Hello', body: 'Body\n', is_temp: true, is_private: true }]);
    expect(writer.read('post.md')).toMatch(/^velog_rev: 1\.[\da-f]{16}\.[\da-f]{16}$/m);

    writer.edit('post.md', 'Body', 'More');
    expect((await writer.save()).action).toBe('updated');
    expect(writer.takeRequests()).toEqual(['query', 'editPost', 'query']);
    expect(writer.velog.posts).toMatchObject([{ body: 'More\n', is_temp: true, is_private: true }]);

    expect((await writer.save()).action).toBe('unchanged');
    expect(writer.takeRequests()).toEqual(['query']);
  });

  test('is unchanged on another machine, with other line ends and no upload record', async ({ writer }) => {
    writer.write('a.png', png());
    writer.write('post.md', post('', '![](a.png)'));
    await writer.save();
    writer.write('post.md', `\uFEFF${writer.read('post.md').replaceAll('\n', '\r\n')}`);
    writer.write('.velog/assets.jsonl', '');
    await writer.restart('laptop');
    writer.takeRequests();
    await writer.save();
    expect(writer.takeRequests()).toEqual(['query']);
  });

  test.for([
    ['no front matter', '# Hello\n\nBODY\n'],
    ['YAML', '---\ntitle: Hello\n---\nBODY\n'],
    ['a byte order mark and CRLF', '\uFEFF---\r\ntitle: Hello\r\n---\r\n\r\nBODY\r\n'],
    ['a TOML table', '+++\ntitle = "Hello"\n[extra]\na = 1\n+++\nBODY\n'],
    ['an empty velog_id', '---\ntitle: Hello\nvelog_id:\n---\nBODY\n'],
  ])('with %s has notes that count lines as the save leaves them', async ([, text], { writer }) => {
    writer.write('other.md', '# Other\n');
    writer.write('post.md', text.replace('BODY', 'See [it](other.md) %%one%%'));
    for (const action of ['created', 'updated']) {
      const saved = await writer.save();
      const line =
        writer
          .read('post.md')
          .split('\n')
          .findIndex((each) => each.includes('%%')) + 1;
      expect(saved.action).toBe(action);
      expect(saved.notes.map((note) => /line (\d+)/i.exec(note.text)?.[1])).toEqual([`${line}`, `${line}`]);
      writer.edit('post.md', 'See', 'See again');
    }
  });

  test('needs no write for a change that is never sent', async ({ writer }) => {
    writer.write('post.md', post('date: 2024', 'Body %%one%%'));
    expect((await writer.save()).notes[0]?.text).toContain('left out (line 8)');
    writer.edit('post.md', 'one', 'two');
    writer.edit('post.md', '2024', '2025');
    expect((await writer.save()).action).toBe('unchanged');
  });

  test('is made once by two saves at the same time', async ({ writer }) => {
    writer.write('post.md', post());
    await Promise.all([writer.save(), writer.save()]);
    expect(writer.velog.posts).toHaveLength(1);
  });

  test('keeps what was typed during the save, and sends it the next time', async ({ writer }) => {
    writer.write('post.md', post());
    writer.velog.before('writePost', () => writer.edit('post.md', 'Body', 'Body, typed later'));
    await writer.save();
    expect(writer.read('post.md')).toContain('typed later');
    expect((await writer.save()).post.body).toBe('Body, typed later\n');
  });

  test('made in the web editor becomes private', async ({ writer }) => {
    writer.write('post.md', post());
    await writer.save();
    writer.velog.posts[0].is_private = false;
    writer.edit('post.md', 'Body', 'More');
    expect((await writer.save()).post).toMatchObject({ is_temp: true, is_private: true });
  });

  test('is not sent when the save is cancelled', async ({ writer }) => {
    const cancel = new AbortController();
    writer.write('post.md', post());
    writer.velog.before('query', () => cancel.abort());
    await expect(writer.save('post.md', { signal: cancel.signal })).rejects.toMatchObject({ name: 'AbortError' });
    expect(writer.velog.writes()).toEqual([]);
  });

  test('is not sent when the cancellation comes just after the last read', async ({ writer }) => {
    const cancel = new AbortController();
    writer.write('post.md', post());
    writer.log.push = () => (cancel.abort(), 0);
    await expect(writer.save('post.md', { signal: cancel.signal })).rejects.toMatchObject({ name: 'AbortError' });
    expect(writer.velog.writes()).toEqual([]);
  });

  test('is recorded when the cancellation comes after it was sent', async ({ writer }) => {
    const cancel = new AbortController();
    writer.write('post.md', post());
    writer.velog.before('writePost', () => cancel.abort());
    const saved = await writer.save('post.md', { signal: cancel.signal });
    expect(writer.read('post.md')).toContain(saved.post.id);
  });
});

describe('merging', () => {
  const ALL = 'tags: [a, b]\ndescription: About\nslug: hi\nseries: Notes\nthumbnail: https://example.com/t.png';

  test('keeps what the file leaves out, and meta that it does not know', async ({ writer }) => {
    const series = writer.velog.addSeries({ username: 'mina', name: 'Notes' });
    writer.write('post.md', post(ALL));
    await writer.save();
    Object.assign(writer.velog.posts[0], { meta: { short_description: 'About', code_theme: 'x' }, is_markdown: false });
    writer.edit('post.md', ALL, '');
    writer.edit('post.md', 'Hello', 'New title');
    await writer.save();
    expect(writer.velog.posts[0]).toMatchObject({
      title: 'New title',
      tags: ['a', 'b'],
      url_slug: 'hi',
      series_id: series.id,
      thumbnail: 'https://example.com/t.png',
      meta: { short_description: 'About', code_theme: 'x' },
      is_markdown: false,
    });
  });

  test('keeps unknown meta beside a new description', async ({ writer }) => {
    writer.write('post.md', post('description: Old'));
    await writer.save();
    writer.velog.posts[0].meta = { short_description: 'Old', code_theme: 'x' };
    writer.edit('post.md', 'Old', 'New');
    expect((await writer.save()).post.meta).toEqual({ short_description: 'New', code_theme: 'x' });
  });

  test('uploads nothing when what Velog holds takes the request over 1 MiB', async ({ writer }) => {
    writer.write('post.md', post());
    await writer.save();
    writer.velog.posts[0].meta = { other: 'a'.repeat(600_000) };
    writer.write('a.png', png());
    writer.edit('post.md', 'Body', `![](a.png) ${'a'.repeat(600_000)}`);
    expect((await problemOf(writer.save())).code).toBe('velog.too-large');
    expect(writer.velog.uploads).toEqual([]);
  });

  test('clears what the file leaves empty, but never the slug', async ({ writer }) => {
    writer.velog.addSeries({ username: 'mina', name: 'Notes' });
    writer.write('post.md', post(ALL));
    await writer.save();
    writer.edit('post.md', ALL, 'tags: []\ndescription:\nslug:\nseries: ""\nthumbnail:');
    const saved = await writer.save();
    expect(saved.post).toMatchObject({ tags: [], url_slug: 'hi', series: null, thumbnail: null });
    expect(saved.post.meta).toEqual({});
  });

  test('reports a slug that was taken, and keeps its ending from then on', async ({ writer }) => {
    writer.velog.addPost({ username: 'mina', title: 'Other', url_slug: 'hi' });
    writer.write('post.md', post('slug: hi'));
    const first = await writer.save();
    expect(first.post.url_slug).toMatch(/^hi-\w{8}$/);
    expect(first.notes[0]?.text).toContain(first.post.url_slug);
    writer.edit('post.md', 'Body', 'More');
    expect(await writer.save()).toMatchObject({ post: { url_slug: first.post.url_slug }, notes: [] });
  });

  test('shortens a slug whose last word only looks like a random ending', async ({ writer }) => {
    writer.write('post.md', post('slug: react-tutorial'));
    await writer.save();
    writer.edit('post.md', 'react-tutorial', 'react');
    expect((await writer.save()).post.url_slug).toBe('react');
  });

  test("reports Velog's spelling of tags, and takes it for no change", async ({ writer }) => {
    writer.velog.addPost({ username: 'mina', title: 'Other', tags: ['c', 'React'] });
    writer.write('post.md', post('tags: [react, C++]'));
    expect((await writer.save()).notes[0]?.text).toMatch(/tags as: (c, React|React, c)/);
    writer.edit('post.md', 'Body', 'More');
    expect(await writer.save()).toMatchObject({ action: 'updated', notes: [] });
  });

  test('composes decomposed Korean, which would vanish from a slug', async ({ writer }) => {
    writer.write('한글 제목.md'.normalize('NFD'), 'Body');
    const saved = await writer.save('한글 제목.md'.normalize('NFD'));
    expect(saved.post).toMatchObject({ title: '한글 제목', url_slug: '한글-제목' });
  });
});

describe('a series', () => {
  test('is attached to a new draft', async ({ writer }) => {
    const { id } = writer.velog.addSeries({ username: 'mina', name: '리액트 Notes' });
    writer.write('post.md', post(`series: ${'리액트 notes'.normalize('NFD')}`));
    expect((await writer.save()).post.series?.id).toBe(id);
    expect((await writer.save()).action).toBe('unchanged');
  });

  test("that is unknown, or someone else's, is created only after a dialog", async ({ writer }) => {
    writer.velog.addUser({ username: 'joon' });
    const theirs = writer.velog.addSeries({ username: 'joon', name: 'Notes' });
    writer.write('a.png', png());
    writer.write('post.md', post('series: Notes', '![](a.png)'));
    await expect(writer.save('post.md', { answers: [undefined] })).rejects.toThrow(Declined);
    expect(writer.velog.writes()).toEqual([]);
    const { series } = (await writer.save('post.md', { answers: ['Create Series'] })).post;
    expect(series?.name).toBe('Notes');
    expect(series?.id).not.toBe(theirs.id);
  });

  test('gets a slug of its own', async ({ writer }) => {
    for (const name of ['C++', 'C#']) {
      writer.write(`${name}.md`, post(`series: ${name}`));
      expect((await writer.save(`${name}.md`, { answers: ['Create Series'] })).post.series?.name).toBe(name);
    }
  });

  test('is created once when the reply is lost', async ({ writer }) => {
    writer.write('post.md', post('series: Notes'));
    writer.velog.fail('createSeries', 'lost-reply');
    expect((await writer.save('post.md', { answers: ['Create Series'] })).post.series?.name).toBe('Notes');
    expect(writer.takeRequests().filter((kind) => kind === 'createSeries')).toHaveLength(1);
  });

  test('that cannot be created stops the save', async ({ writer }) => {
    writer.write('post.md', post('series: Notes'));
    writer.velog.fail('createSeries', '500');
    const problem = await problemOf(writer.save('post.md', { answers: ['Create Series'] }));
    expect(problem.message).toContain('series was not created');
    expect(writer.velog.writes()).toHaveLength(1);
  });

  test('that could not be attached is attached by the next save', async ({ writer }) => {
    writer.velog.addSeries({ username: 'mina', name: 'Notes' });
    writer.write('post.md', post('series: Notes'));
    writer.velog.fail('editPost', '500');
    expect((await writer.save()).notes[0]).toMatchObject({ isWarning: true, text: expect.stringContaining('series') });
    expect((await writer.save()).post.series?.name).toBe('Notes');
    expect(writer.velog.posts).toHaveLength(1);
  });
});

describe('bad input', () => {
  test('gets one list of every problem with its line, and nothing is sent', async ({ writer }) => {
    writer.write('good.png', png());
    writer.write('logo.png', '<svg xmlns="http://www.w3.org/2000/svg"/>');
    const body = `![](good.png)\n![](gone.png)\n![](logo.png)\n\n${'가'.repeat(350_000)}`;
    const source = post('tags: [a\nslug: "!!"', body);
    writer.write('post.md', source);
    const { flaws } = await problemOf(writer.save());
    expect(flaws.map(({ line, message }) => `${line} ${message}`)).toEqual([
      expect.stringMatching(/^3 "tags"/),
      expect.stringMatching(/^4 .*slug/),
      expect.stringMatching(/^6 .*1 MiB/),
      expect.stringMatching(/^8 .*gone\.png/),
      expect.stringMatching(/^9 .*logo\.png.*SVG/),
    ]);
    expect(writer.velog.requests).toEqual([]);
    expect(writer.read('post.md')).toBe(source);
  });

  test.for([
    [`title: ${'a'.repeat(256)}`, 'title has 256'],
    ['title: "\\u200b"', 'no title'],
    ['title: "a\\u0000b"', 'cannot store'],
    [`tags: ${'a'.repeat(256)}`, 'tag is longer'],
    [`series: ${'a'.repeat(256)}`, 'series name is longer'],
    [`thumbnail: https://example.com/${'a'.repeat(500)}`, 'address is longer'],
  ])('that Velog would cut or half apply is refused (%#)', async ([line, words], { writer }) => {
    writer.write('post.md', `---\n${line}\n---\nBody`);
    expect((await problemOf(writer.save())).flaws).toEqual([{ line: 2, message: expect.stringContaining(words) }]);
  });

  test('just under 1 MiB is sent', async ({ writer }) => {
    writer.write('post.md', post('', '가'.repeat(349_000)));
    expect((await writer.save()).post.body).toHaveLength(349_001);
  });
});
