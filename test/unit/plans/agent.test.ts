import { expect } from 'vitest';
import { test } from '../../support/with-agent';
import type { Writer } from '../../support/writer';

const RETAG = { rename_tag: { from: 'js', to: 'ts' } };
const REPLACE = { replace: { from: 'old', to: 'new' } };

const seed = ({ velog }: Writer, ...kinds: object[]) =>
  kinds.map((kind, index) =>
    velog.addPost({ username: 'mina', title: `P${index}`, body: 'An old text', tags: ['js'], ...kind }),
  );
const [DRAFT, PRIVATE, PUBLIC] = [{ is_temp: true, is_private: true }, { is_private: true }, {}];

test('a plan is shown, applied after a dialog, and undone', async ({ agent, writer }) => {
  const posts = seed(writer, DRAFT, PRIVATE);
  const plan = await agent.call('plan_changes', { ...REPLACE, where: { ids: posts.map(({ id }) => id) } });
  expect(plan).toMatchObject({
    can_apply: true,
    posts: [
      { id: posts[0].id, visibility: 'draft', before: 'An old text', after: 'An new text' },
      { visibility: 'private', url: 'https://velog.io/@mina/P1' },
    ],
  });
  await agent.refused('declined', 'apply_plan', { plan_id: plan.plan_id }, 'Not Now');
  expect(await agent.call('apply_plan', { plan_id: plan.plan_id }, 'Apply')).toMatchObject({
    changed: [{}, {}],
    skipped: [],
    left: [],
  });
  expect(await agent.call('undo_plan', { plan_id: plan.plan_id }, 'Undo')).toMatchObject({
    changed_total: 2,
    notes: [],
  });
  expect(posts.map(({ body }) => body)).toEqual(['An old text', 'An old text']);
  await agent.refused('plan.undone', 'apply_plan', { plan_id: plan.plan_id });
  await agent.refused('plan.missing', 'apply_plan', { plan_id: '../x' });
});

test('one public post makes all of it need allowPublic, and so does its undo', async ({ agent, writer }) => {
  seed(writer, DRAFT, PUBLIC);
  const { plan_id, can_apply } = await agent.call('plan_changes', RETAG);
  expect(can_apply).toBe(false);
  await agent.refused('agent.public', 'apply_plan', { plan_id });
  await agent.set({ allowPublic: true });
  await agent.call('apply_plan', { plan_id }, 'Apply');
  await agent.set({ allowPublic: false });
  await agent.refused('agent.public', 'undo_plan', { plan_id });
});

test.for([
  [{ readOnly: true }, RETAG],
  [{ disabledTools: ['apply_plan'] }, RETAG],
  [{ disabledTools: ['update_post'] }, RETAG],
  [{ disabledTools: ['update_draft'] }, RETAG],
  [{ disabledTools: ['edit_post'] }, REPLACE],
  [{ disabledTools: ['create_series'] }, { series_name: 'New', where: { visibility: ['draft'] } }],
  [{ disabledTools: ['save_file'] }, { paths: ['a.md'] }],
  [{ disabledTools: ['publish_draft'] }, { paths: ['a.md'], publish: true }],
] as const)('%j withholds a plan that does the same', async ([settings, args], { agent, writer }) => {
  seed(writer, DRAFT);
  writer.write('a.md', '# A\n\nText');
  const { plan_id } = await agent.call('plan_changes', args);
  await agent.set(settings);
  await agent.refused('tool.withheld', 'apply_plan', { plan_id });
});

test.for([{ allowPublic: false }, { disabledTools: ['update_post'] }])(
  '%j stops a plan that is under way',
  async (settings, { agent, writer }) => {
    seed(writer, PUBLIC, PUBLIC, PUBLIC);
    await agent.set({ allowPublic: true });
    const { plan_id } = await agent.call('plan_changes', RETAG);
    writer.velog.before('editPost', () => Object.assign(writer.settings, settings));
    expect(await agent.call('apply_plan', { plan_id }, 'Apply')).toMatchObject({
      complete: false,
      changed_total: 1,
      left_total: 2,
    });
  },
);

test(
  'a folder is saved as drafts, within reach and within the hourly limit',
  { tags: ['slow'] },
  async ({ agent, writer }) => {
    for (let index = 0; index < 32; index++) writer.write(`posts/${index}.md`, `---\ntitle: T${index}\n---\n\nText`);
    writer.write('posts/README.md', 'No post');
    writer.write('.secret/a.md', '---\ntitle: Secret\n---\n');
    await agent.refused('agent.path', 'plan_changes', { paths: ['.secret'] });
    await agent.refused('agent.path', 'plan_changes', { paths: ['..'] });
    await agent.refused('arguments', 'plan_changes', { paths: ['posts'], publish: true, is_private: false });
    const { plan_id, posts_total } = await agent.call('plan_changes', { paths: ['posts'] });
    const applied = await agent.call('apply_plan', { plan_id }, 'Apply');
    expect([posts_total, applied.changed_total, applied.left_total, applied.stopped_because]).toEqual([
      32,
      30,
      2,
      expect.stringContaining('30 posts an hour'),
    ]);
    expect(writer.velog.posts).toMatchObject(Array(30).fill({ is_temp: true, is_private: true }));
  },
);

test('a long plan comes in pages that fit, and have every post once', { tags: ['slow'] }, async ({ agent, writer }) => {
  const posts = seed(
    writer,
    ...Array.from({ length: 70 }, (_, index) => ({ ...PRIVATE, title: `${'긴 제목 '.repeat(20)}${index}` })),
  );
  const ids: string[] = [];
  let page = await agent.call('plan_changes', REPLACE);
  for (; ; page = await agent.call('plan_changes', { plan_id: page.plan_id, offset: page.next_offset })) {
    expect([JSON.stringify(page).length < 8_000, page.shortened]).toEqual([true, undefined]);
    ids.push(...page.posts.map(({ id }: { id: string }) => id));
    if (!page.next_offset) break;
  }
  expect(ids).toEqual(posts.map(({ id }) => id));
  expect(await agent.call('apply_plan', { plan_id: page.plan_id }, 'Apply')).toMatchObject({ changed_total: 70 });
});

test.for([{}, { ...RETAG, ...REPLACE }, { ...RETAG, paths: ['a.md'] }, { ...RETAG, publish: true }])(
  '%j is no plan',
  (args, { agent }) =>
    agent.refused('arguments', 'plan_changes', args).then((text) => expect(text).toContain('exactly one')),
);
