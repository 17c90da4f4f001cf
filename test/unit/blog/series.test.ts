import { expect } from 'vitest';
import { test } from '../../support/with-agent';
import { problemOf } from '../../support/with-writer';
import type { Answer, Writer } from '../../support/writer';

function seed({ velog }: Writer, first: object = { is_private: true }) {
  const series = velog.addSeries({ username: 'mina', name: 'Notes' });
  const add = (title: string, kind: object) =>
    velog.addPost({ username: 'mina', title, series_id: series.id, ...kind }).id;
  const [a, b, c] = [add('A', first), add('B', { is_temp: true }), add('C', { is_private: true })];
  return { series, id: series.id, a, b, c };
}

const edit = (writer: Writer, request: { id: string; name?: string; postIds?: string[] }, ...answers: Answer[]) =>
  writer.blog.editSeries({ ...request, caller: writer.caller({ answers }) });

test('a series is read in its real order, and renamed and reordered after a dialog', async ({ agent, writer }) => {
  const { series, id, a, b, c } = seed(writer);
  writer.velog.reorder(series, ['C', 'A', 'B']);
  expect(await agent.call('get_series', { id: 'notes' })).toMatchObject({
    id,
    posts: [{ id: c }, { id: a }, { id: b, visibility: 'draft' }],
  });
  await agent.refused('declined', 'set_series', { id, name: 'New' }, 'Not Now');
  await agent.call('set_series', { id, name: 'New' }, 'Apply');
  expect([series.name, writer.velog.orderOf(series)]).toEqual(['New', ['C', 'A', 'B']]);
  expect((await agent.call('set_series', { id, post_ids: [a, b, c] }, 'Apply')).posts).toMatchObject([
    { id: a },
    { id: b },
    { id: c },
  ]);
  expect([series.name, writer.velog.orderOf(series)]).toEqual(['New', ['A', 'B', 'C']]);
  expect(writer.questions.at(-1)!.detail).toContain('"C" moves from place 1 to 3.');
  expect(await agent.call('set_series', { id, name: 'New' })).toMatchObject({ action: 'unchanged' });
});

test('a wrong list or name sends nothing, since Velog would rename first', async ({ agent, writer }) => {
  const { id, a, b, c } = seed(writer);
  writer.velog.addSeries({ username: 'mina', name: 'Other' });
  for (const post_ids of [[a, b], [a, b, b], [a, b, c, c], []])
    await agent.refused('series.order', 'set_series', { id, name: 'New', post_ids });
  for (const name of [' ', 'a\nb', 'x'.repeat(256)]) await agent.refused('series.name', 'set_series', { id, name });
  await agent.refused('series.name-taken', 'set_series', { id, name: 'other' });
  writer.velog.addUser({ username: 'joon' });
  await agent.refused('series.not-yours', 'set_series', {
    id: writer.velog.addSeries({ username: 'joon', name: 'His' }).id,
    name: 'Mine',
  });
});

test('an agent needs allowPublic for a series with a public post, and overwrites no order that it has not seen', async ({
  agent,
  writer,
}) => {
  const { series, id, a, b, c } = seed(writer, {});
  await agent.refused('agent.public', 'set_series', { id, name: 'New' });
  await agent.set({ allowPublic: true });
  await agent.call('get_series', { id });
  writer.velog.reorder(series, ['B', 'A', 'C']);
  await agent.refused('post.changed', 'set_series', { id, post_ids: [c, a, b] });
});

test.for([
  ['reordered', ({ velog }: Writer) => velog.reorder(velog.series[0], ['B', 'A', 'C'])],
  ['renamed', ({ velog }: Writer) => (velog.series[0].name = 'Web')],
  [
    'given a post',
    ({ velog }: Writer) => velog.addPost({ username: 'mina', title: 'D', series_id: velog.series[0].id }),
  ],
] as const)('a series that is %s during the dialog is left alone', async ([, change], { writer }) => {
  const { id, a, b, c } = seed(writer);
  const failed = await problemOf(
    edit(writer, { id, name: 'New', postIds: [c, b, a] }, () => (change(writer), 'Apply')),
  );
  expect([failed.code, writer.velog.writes()]).toEqual(['series.changed', []]);
});

test('what Velog stored is reported: a rename without its order, or all after a lost reply', async ({ writer }) => {
  const { id, a, b, c } = seed(writer);
  writer.velog.fail('editSeries', 'lost-reply');
  expect((await edit(writer, { id, postIds: [c, b, a] }, 'Apply')).isChanged).toBe(true);
  writer.velog.before('editSeries', () => writer.velog.addPost({ username: 'mina', title: 'D', series_id: id }));
  const failed = await problemOf(edit(writer, { id, name: 'New', postIds: [a, b, c] }, 'Apply'));
  expect(failed.message).toContain('It is called "New" now, but your order was not stored.');
});

test("another author's series has only its public posts, and is untrusted", async ({ agent, writer }) => {
  const { id, a } = seed(writer, {});
  writer.velog.addUser({ username: 'joon' });
  await writer.blog.signIn(writer.velog.token('joon'));
  expect(await agent.call('get_series', { id })).toMatchObject({
    untrusted: true,
    hidden_posts: 2,
    posts: [{ id: a }],
  });
});

test('series_name finds a series, makes one after asking, and clears it', async ({ agent, writer }) => {
  const { id, b } = seed(writer);
  expect(await agent.call('create_draft', { title: 'D', body: 'x', series_name: ' notes' })).toMatchObject({
    series: { id },
  });
  expect(await agent.call('update_draft', { id: b, series_name: 'New' }, 'Create Series')).toMatchObject({
    series: { name: 'New' },
  });
  expect((await agent.call('update_draft', { id: b, series_name: '' })).series).toBeUndefined();
  await agent.refused('arguments', 'update_draft', { id: b, series_name: 'New', series_id: id });
});

test('the files of a renamed series get its new name, so that no later save makes a second', async ({ writer }) => {
  const { id } = writer.velog.addSeries({ username: 'mina', name: 'Old' });
  writer.write('a.md', '---\ntitle: A\nseries: Old\n---\n\nText\n');
  await writer.save('a.md');
  writer.edit('a.md', 'Text', 'Unsent');
  expect((await edit(writer, { id, name: 'New' }, 'Apply')).warnings).toEqual([]);
  expect(writer.read('a.md')).toMatch(/series: "New"[^]*Unsent/);
});
