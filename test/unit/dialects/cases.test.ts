import { expect } from 'vitest';
import { isJunk } from '../../../src/markdown/checks/finding';
import cases from '../../fixtures/other-dialects.json';
import { png } from '../../support/pictures';
import { test } from '../../support/with-writer';

test.for(cases)('$name', async ({ file, files, expect: wanted }, { writer }) => {
  for (const [name, text] of Object.entries(files)) writer.write(name, text === '@png' ? png(1) : text);
  const { post } = await writer.save(file);
  for (const text of wanted.bodyHas) expect(post.body).toContain(text);
  for (const text of wanted.bodyLacks) expect(post.body).not.toContain(text);
  expect(post.title).toBe(wanted.title ?? post.title);
  expect(writer.velog.uploads).toHaveLength(wanted.uploads ?? Number(Object.values(files).includes('@png')));
  expect((await writer.check(file)).filter(isJunk)).toEqual([]);

  const saved = writer.read(file);
  expect(saved).toContain(files[file].replace(/^---\n[^]*?\n---\n/, ''));
  for (const machine of ['storage', 'another']) {
    await writer.restart(machine);
    expect([await writer.compare(file), (await writer.save(file)).action]).toEqual([saved, 'unchanged']);
  }
  writer.velog.posts[0].body += '\n웹에서 더한 문단\n';
  await writer.pull([], file);
  const withoutRev = (text: string) => text.replace(/^velog_rev.*/m, '');
  expect(withoutRev(writer.read(file))).toBe(`${withoutRev(saved)}\n웹에서 더한 문단\n`);
});
