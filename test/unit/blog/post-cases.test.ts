import { cpSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { problemOf, test } from '../../support/with-writer';

const CASES = path.join(import.meta.dirname, '../../fixtures/posts');

test.for(readdirSync(CASES))('a post as people keep it: %s', async (name, { writer }) => {
  cpSync(path.join(CASES, name), writer.root, { recursive: true });
  const expected = JSON.parse(writer.read('expected.json'));
  const before = writer.read('post.md');
  if (expected.refuse) {
    const { flaws } = await problemOf(writer.save());
    expect(flaws.map(({ message }) => message).join()).toContain(expected.refuse);
    expect(writer.velog.requests).toEqual([]);
    return;
  }
  if (expected.series) writer.velog.addSeries({ username: 'mina', name: expected.series });

  const { post } = await writer.save();

  const sent = writer.velog.requests.find(({ kind }) => kind === 'writePost')!.variables.input;
  expect(sent).toMatchObject({ title: expected.title, tags: expected.tags, is_temp: true, is_private: true });
  if ('slug' in expected) expect(post.url_slug).toBe(expected.slug);
  if ('description' in expected) expect(post.meta).toEqual({ short_description: expected.description });
  if ('series' in expected) expect(post.series?.name).toBe(expected.series);
  expect(writer.velog.uploads).toHaveLength(expected.uploads);
  for (const text of expected.bodyIncludes) expect(post.body).toContain(text);
  for (const text of expected.bodyExcludes) expect(post.body).not.toContain(text);

  const after = writer.read('post.md');
  for (const text of expected.sourceKeeps ?? []) expect(after).toContain(text);
  const added = /(---\r?\n)?velog_id.*\r?\nvelog_rev.*\r?\n/.exec(after)![0];
  const addedBlock = /---\r?\nvelog_id.*\r?\nvelog_rev.*\r?\n---\r?\n\r?\n/;
  expect(after.replace(added.startsWith('---') ? addedBlock : added, '')).toBe(before);

  writer.takeRequests();
  expect((await writer.save()).action).toBe('unchanged');
  expect(writer.takeRequests()).toEqual(['query']);
  expect(writer.read('post.md')).toBe(after);
});
