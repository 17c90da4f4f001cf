// @module-tag slow
// Each case is run once for every point between two effects, and its process is killed at that point.
import { existsSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { postIdIn } from '../../../src/blog';
import { png } from '../../support/pictures';
import { atEveryCrashPoint } from '../../support/processes';
import { post } from '../../support/with-writer';

const LONG = { timeout: 600_000 };

test('a new draft with a picture and a series is made once, and needs no question', LONG, async () => {
  const points = await atEveryCrashPoint(async (writer, run) => {
    const { velog } = writer;
    const series = velog.addSeries({ username: 'mina', name: 'Notes' });
    writer.write('a.png', png());
    writer.write('post.md', post('series: Notes', 'Words %%mine%% ![](a.png)'));
    await run('saveFile', { file: writer.at('post.md') });
    // Velog has no list of uploads, so one whose address never reached the disk cannot be found again.
    const unrecorded = velog.uploads.filter(
      ({ url }) => !existsSync(writer.at('.velog/assets.jsonl')) || !writer.read('.velog/assets.jsonl').includes(url),
    );

    await writer.save();
    expect(velog.posts).toMatchObject([
      {
        id: postIdIn(writer.read('post.md')),
        series_id: series.id,
        body: expect.stringContaining(velog.uploads.at(-1)!.url),
      },
    ]);
    expect(velog.uploads).toHaveLength(1 + unrecorded.length);
    expect(writer.read('post.md')).toContain('Words %%mine%% ![](a.png)');
    expect((await writer.save()).action).toBe('unchanged');
    expect(readdirSync(writer.at('.velog'))).toEqual(['assets.jsonl']);
  });
  expect(points).toBeGreaterThan(25);
});

test('an overwritten web edit is on Velog or in the history', LONG, async () => {
  const points = await atEveryCrashPoint(async (writer, run) => {
    writer.write('post.md', post('', 'One'));
    const { id } = (await writer.save()).post;
    const [stored] = writer.velog.posts;
    stored.body = 'Web\n';
    writer.edit('post.md', 'One', 'Two');
    await run('saveFile', { file: writer.at('post.md') });

    await writer.save('post.md', { answers: stored.body === 'Web\n' ? ['Overwrite'] : [] });
    expect(writer.velog.posts).toMatchObject([{ body: 'Two\n' }]);
    expect(await writer.blog.history.versions(id)).toMatchObject([{ origin: 'velog', post: { body: 'Web\n' } }]);
  });
  expect(points).toBeGreaterThan(12);
});

test("a pull keeps both sides' words", LONG, async () => {
  const points = await atEveryCrashPoint(async (writer, run) => {
    writer.write('post.md', post('', 'One\n\nMiddle\n\nTwo'));
    await writer.save();
    writer.velog.posts[0].body = 'Web\n\nMiddle\n\nTwo\n';
    writer.edit('post.md', 'Two', 'Mine');
    await run('pull', { file: writer.at('post.md') });

    expect((await writer.pull()).conflicts).toEqual([]);
    expect((await writer.save()).post.body).toBe('Web\n\nMiddle\n\nMine\n');
  });
  expect(points).toBeGreaterThan(5);
});

test("an agent's repeated call makes no second post", LONG, async () => {
  const points = await atEveryCrashPoint(async (writer, run) => {
    const request = { content: { title: 'T', body: 'B' } };
    if (!(await run('writePost', request, { isAgent: true })))
      await writer.blog.writePost({ ...request, caller: { ...writer.caller(), isAgent: true } });
    expect(writer.velog.posts).toHaveLength(1);
  });
  expect(points).toBeGreaterThan(8);
});
