import { expect } from 'vitest';
import { plansOf, replace, retag } from '../../support/plans';
import { test } from '../../support/with-writer';
import type { Writer } from '../../support/writer';

/** Velog stores the plan's first edit, and then cannot be asked whether it did. */
async function applyUnheard(writer: Writer, plan: { id: string }) {
  const { velog } = writer;
  velog.fail('editPost', 'lost-reply');
  velog.before('editPost', () => velog.fail('query', '500', { times: 99 }));
  expect((await plansOf(writer).apply(plan)).plan.isFinished).toBe(false);
  velog.clearFaults();
}

test.for([
  ['after the plan has gone on', true],
  ['at once', false],
] as const)('a post whose link was mended with no reply can be undone %s', async ([, resumes], { writer }) => {
  const [{ velog }, plans] = [writer, plansOf(writer)];
  writer.write('a.md', '---\ntitle: A\n---\n\n[b](b.md)\n');
  writer.write('b.md', '---\ntitle: B\n---\n\nText\n');
  const { plan } = await plans.planFiles(['a.md', 'b.md']);
  await applyUnheard(writer, plan);
  if (resumes) await plans.apply(plan);
  const { items } = await plans.undo();
  expect(items.map(({ reason }) => reason)).toEqual([undefined, undefined]);
  expect(velog.posts.map(({ is_temp }) => is_temp)).toEqual([true, true]);
});

test.for([{ body: 'Typed on the web' }, { title: 'Web' }, { is_private: false }])(
  'an undo keeps %j, which was set between a lost reply and the rest of the plan',
  async (change, { writer }) => {
    const post = writer.velog.addPost({ username: 'mina', title: 'A', body: 'Text', tags: ['js'], is_private: true });
    writer.velog.addPost({ username: 'mina', title: 'B', tags: ['js'], minutes_ago: 30 });
    const plans = plansOf(writer);
    const plan = await plans.plan(retag('js', 'ts'));
    await applyUnheard(writer, plan);
    Object.assign(post, change);
    await plans.apply(plan);
    await plans.undo();
    expect(post).toMatchObject(change);
  },
);

test("a plan does not take another plan's lost edit for its own", async ({ writer }) => {
  const post = writer.velog.addPost({ username: 'mina', title: 'A', body: 'one two' });
  const plans = plansOf(writer);
  const [first, second] = [await plans.plan(replace('one', '1')), await plans.plan(replace('two', '2'))];
  await applyUnheard(writer, first);
  const { items } = await plans.apply(second);
  expect([post.body, items[0].status]).toEqual(['1 two', 'skipped']);
});
