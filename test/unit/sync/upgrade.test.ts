// The fixture is what release 0.1.0 left on disk and on Velog: two files that it saved, a pull and a backup.
import { expect } from 'vitest';
import released from '../../fixtures/hidden-text-0.1.0.json';
import { startOnReleased } from '../../support/released-fixture';
import { test } from '../../support/with-agent';
import type { Writer } from '../../support/writer';

async function upgrade(writer: Writer, machine: string) {
  await startOnReleased(writer, released, machine);
  const [backed, pulled, saved, drawn] = writer.velog.posts;
  return { backed, pulled, saved, drawn };
}

test.for(['storage', 'laptop'])(
  'private text that was sent goes at the next save (%s)',
  async (machine, { writer }) => {
    const { saved, drawn } = await upgrade(writer, machine);
    expect((await writer.save('saved.md')).action).toBe('updated');
    expect(saved).toMatchObject({ title: '제목', url_slug: '제목', body: '하나\n\n\n둘 \n\n[a](a.pdf)\n\n' });
    expect((await writer.save('saved.md')).action).toBe('unchanged');
    await writer.save('drawn.md');
    expect(drawn.body).toBe(`![A](${writer.velog.uploads[0].url})\n`);
  },
);

test('a pull before that save keeps it private, and in the file once', async ({ agent, writer }) => {
  const { saved } = await upgrade(writer, 'storage');
  await agent.refused('post.unsent-edits', 'publish_draft', { id: saved.id });
  const before = writer.read('saved.md');
  saved.body = saved.body.replace('하나', '하나\n\n<!-- web -->').replace(' {/* SECRET */}', ' ');
  expect((await writer.pull([], 'saved.md')).conflicts).toEqual([]);
  const lines = (text: string) => text.split('\n').filter((line) => line && !line.startsWith('velog_'));
  expect(lines(writer.read('saved.md'))).toEqual(lines(before.replace('하나', '하나\n<!-- web -->')));
  await writer.save('saved.md');
  expect(saved.body).toContain('<!-- web -->');
  expect(JSON.stringify(saved)).not.toContain('SECRET');
});

test.for([
  ['pulled', 'pulled.md', 'storage'],
  ['backed', 'backup/posts/Backed.md', 'storage'],
  ['backed', 'backup/posts/Backed.md', 'laptop'],
] as const)('what was typed on the web stays: %s, %s, %s', async ([which, name, machine], { writer }) => {
  const stored = (await upgrade(writer, machine))[which];
  const { title, body } = stored;
  expect((await writer.save(name)).action).toBe('unchanged');
  for (const [from, to] of [
    ['tpyo', 'typo'],
    ['typo', 'word'],
  ]) {
    writer.edit(name, from, to);
    await writer.save(name);
    expect(stored).toMatchObject({ title, body: body.replace('tpyo', to) });
  }
});
