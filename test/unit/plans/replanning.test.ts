import { expect } from 'vitest';
import { plansOf, replace } from '../../support/plans';
import { test } from '../../support/with-writer';
import type { Writer } from '../../support/writer';

const NAMES = ['a', 'b', 'c', 'd'].map((name) => `${name}.md`);
const publicTitles = ({ velog }: Writer) => velog.posts.flatMap((post) => (post.is_private ? [] : post.title));

/** Publishes the four files, and cancels once the first is out. */
async function interrupted(writer: Writer, leaveOut: string[] = []) {
  for (const name of NAMES) writer.write(name, `---\ntitle: ${name[0]}\n---\n\nText of ${name}\n`);
  const [plans, stop] = [plansOf(writer), new AbortController()];
  writer.velog.before('writePost', () => stop.abort());
  const { plan } = await plans.planFiles(NAMES);
  await plans.apply(plan, { answers: ['Review…', 'Apply'], leaveOut, signal: stop.signal });
  expect(publicTitles(writer)).toEqual(['a']);
  return plans;
}

test('publishing the files again ends the plan that was cut short, whatever was added', async ({ writer }) => {
  const plans = await interrupted(writer);
  writer.velog.addPost({ username: 'mina', title: 'Other', body: 'old', is_private: true });
  await plans.change(replace('old', 'new'));
  writer.write('e.md', '---\ntitle: e\n---\n\nNew\n');
  await plans.apply((await plans.planFiles([...NAMES, 'e.md'])).plan);
  expect(await writer.blog.unfinishedPlans()).toEqual([]);
  await plans.undo();
  expect([publicTitles(writer), writer.questions.at(-1)!.detail]).toEqual([
    ['a'],
    expect.stringContaining('undo once more'),
  ]);
  await plans.undo();
  expect(publicTitles(writer)).toEqual([]);
});

test('a post that is left out of a later review is not sent by the earlier plan', async ({ writer }) => {
  const plans = await interrupted(writer);
  await plans.apply((await plans.planFiles(['b.md', 'c.md'])).plan, { answers: ['Review…', 'Apply'], leaveOut: ['c'] });
  await plans.apply((await writer.blog.unfinishedPlans())[0]);
  expect(publicTitles(writer)).toEqual(['a', 'b', 'd']);
});

test('a post that was left out before the interruption stays out', async ({ writer }) => {
  const plans = await interrupted(writer, ['d']);
  await plans.apply((await plans.planFiles(NAMES)).plan);
  expect(publicTitles(writer)).toEqual(['a', 'b', 'c']);
  expect(writer.questions.at(-1)!.detail).toContain('d.md: It was left out.');
});

test('after a plan that was finished, the next review names what was left out', async ({ writer }) => {
  const plans = await interrupted(writer, ['d']);
  await plans.apply((await writer.blog.unfinishedPlans())[0]);
  expect((await plans.planFiles(NAMES)).plan.notes).toEqual([expect.stringMatching(/last time.*: d\.md$/)]);
});

test('the review can take in a post that was left out before the interruption', async ({ writer }) => {
  const plans = await interrupted(writer, ['d']);
  await plans.apply((await plans.planFiles(NAMES)).plan, { answers: ['Review…', 'Apply'] });
  expect(publicTitles(writer)).toEqual(['a', 'b', 'c', 'd']);
});

test('saving files that are up to date leaves an unfinished publishing of them to go on', async ({ writer }) => {
  for (const name of NAMES) writer.write(name, `---\ntitle: ${name[0]}\n---\n\nText of ${name}\n`);
  const [plans, stop] = [plansOf(writer), new AbortController()];
  await plans.apply((await plans.planFiles(NAMES, false)).plan);
  writer.velog.before('editPost', () => stop.abort());
  await plans.apply((await plans.planFiles(NAMES)).plan, { signal: stop.signal });
  await plans.apply((await plans.planFiles(NAMES, false)).plan, { answers: [] });
  await plans.apply((await writer.blog.unfinishedPlans())[0]);
  expect(publicTitles(writer)).toEqual(['a', 'b', 'c', 'd']);
});
