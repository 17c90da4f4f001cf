// @module-tag slow
// A plan is applied by a process that is killed between two effects, and is then finished by another.
import { expect, test } from 'vitest';
import { postIdIn, type Plan } from '../../../src/blog';
import { plansOf, replace } from '../../support/plans';
import { ageLocks, startChild } from '../../support/processes';
import { startWriter, type Writer } from '../../support/writer';

const LONG = { timeout: 900_000 };
/** A plan has too many points to try each in every run. The seed chooses which are. */
const STEP = Number(process.env.VELOG_CRASH_STEP ?? 5);
const FIRST = Number(process.env.VELOG_SEED ?? 1) % STEP;

/** Resolves with the first point that the process never came to. */
async function atCrashPoints(make: (writer: Writer) => Promise<Plan>, check: (writer: Writer) => Promise<void>) {
  let resumed = 0;
  for (let crashAt = FIRST; ; crashAt += STEP) {
    const writer = await startWriter();
    try {
      const plan = await make(writer);
      const outcomes = await startChild(writer, 'applyPlan', [{ id: plan.id }], { crashAt }).go();
      expect(outcomes?.[0].failed).toBeUndefined();
      ageLocks(writer);
      await writer.restart();
      const unfinished = await writer.blog.unfinishedPlans();
      const { items, stoppedBy } = await plansOf(writer).apply(plan);
      expect([stoppedBy, items.map(({ status, reason, isChanged }) => [status, reason, isChanged])]).toEqual([
        undefined,
        items.map(() => ['done', undefined, true]),
      ]);
      // Nobody would be offered the rest of a plan that is not listed.
      if (writer.questions.at(-1)?.detail.includes('interrupted')) {
        expect(unfinished).toMatchObject([{ id: plan.id }]);
        resumed++;
      }
      await check(writer);
      if (!outcomes) continue;
      expect(resumed, 'kills that left the plan half done').toBeGreaterThan(0);
      return crashAt;
    } catch (error) {
      throw new Error(`After a kill at point ${crashAt}.`, { cause: error });
    } finally {
      await writer.close();
    }
  }
}

const stateOf = async (writer: Writer, name: string) => (await writer.blog.syncStatus(writer.asTyped(name)))!.state;

test('an edit changes each post once, its file follows, and all of it can be undone', LONG, async () => {
  const points = await atCrashPoints(
    async (writer) => {
      writer.velog.addPost({ username: 'mina', title: 'Web', body: 'An old text\n' });
      writer.write('a.md', '---\ntitle: A\n---\n\nAn old text\n\n%%mine%%\n');
      await writer.publish(['Publish'], 'a.md');
      writer.takeRequests();
      return plansOf(writer).plan(replace('old', 'old and new'));
    },
    async (writer) => {
      const bodies = () => writer.velog.posts.map(({ body }) => body.trim());
      expect([bodies(), writer.velog.writes().length]).toEqual([Array(2).fill('An old and new text'), 2]);
      expect([writer.read('a.md'), await stateOf(writer, 'a.md')]).toEqual([
        expect.stringContaining('An old and new text\n\n%%mine%%'),
        'in-sync',
      ]);
      await plansOf(writer).undo();
      expect(bodies()).toEqual(Array(2).fill('An old text'));
    },
  );
  expect(points).toBeGreaterThan(30);
});

test('linked files become one post each, in one series, with live links', LONG, async () => {
  const names = ['a.md', 'b.md'];
  const points = await atCrashPoints(
    async (writer) => {
      writer.write('a.md', '---\ntitle: A\nseries: Tour\n---\n\n[next](b.md) %%mine%%\n');
      writer.write('b.md', '---\ntitle: B\nseries: Tour\n---\n\n[next](a.md) %%mine%%\n');
      return (await plansOf(writer).planFiles(names)).plan;
    },
    async (writer) => {
      const { velog } = writer;
      expect(velog.posts).toMatchObject(
        names.map((name, index) => ({
          ...{ id: postIdIn(writer.read(name)), is_temp: false, is_private: false },
          body: expect.stringContaining(`[next](https://velog.io/@mina/${'BA'[index]})`),
        })),
      );
      expect([velog.series.map(velog.orderOf), velog.sweeps]).toEqual([[['A', 'B']], 0]);
      expect(velog.writes().map(({ kind }) => kind)).toEqual(['createSeries', 'writePost', 'writePost', 'editPost']);
      for (const name of names)
        expect([writer.read(name), await stateOf(writer, name)]).toEqual([
          expect.stringContaining('.md) %%mine%%'),
          'in-sync',
        ]);
      await plansOf(writer).undo();
      expect(velog.posts.map(({ is_temp }) => is_temp)).toEqual([true, true]);
    },
  );
  expect(points).toBeGreaterThan(60);
});
