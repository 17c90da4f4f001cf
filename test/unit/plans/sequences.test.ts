// @module-tag slow
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { JOBS, openWorld, WEB_EDITS, type Step } from './world';

const SEQUENCES = Number(process.env.VELOG_SEQUENCES ?? 40);

const target = fc.nat(5);
const edit = fc.oneof(
  fc.record({ target, web: fc.constantFrom(...WEB_EDITS, 'text') }),
  fc.record({ target, local: fc.constant(true) }),
);
const fault = fc.record({
  kind: fc.constantFrom('editPost', 'editPost', 'editPost', 'writePost', 'query', 'createSeries'),
  fault: fc.constantFrom(
    ...['lost-reply', 'lost-reply', 'dropped', 'half-applied', 'empty-200', 'html', 'html-after', '500', '429'],
    ...['hang', 'hang-after', 'expired', 'cancel', 'cancel', 'cancel'],
  ),
  skip: fc.constantFrom(0, 0, 1, 1, 2, 4),
  times: fc.constantFrom(1, 1, 99),
  goesDown: fc.boolean(),
});
const job = {
  job: fc.constantFrom(...JOBS, 'publish', 'resume', 'undo', 'undo'),
  answer: fc.constantFrom('yes', 'yes', 'yes', 'yes', 'yes', 'yes', 'no', 'leave one out'),
};
const step = fc.oneof(
  { weight: 4, arbitrary: edit },
  { weight: 4, arbitrary: fc.record(job) },
  { weight: 5, arbitrary: fc.record({ ...job, mishap: fault }) },
  { weight: 2, arbitrary: fc.record({ ...job, mishap: fc.record({ edit, skip: fc.constantFrom(0, 0, 1, 2) }) }) },
  { weight: 2, arbitrary: fc.record({ target, event: fc.constantFrom('restart', 'restart', 'wait', 'pull') }) },
) as fc.Arbitrary<Step>;

test(
  `${SEQUENCES} sequences of plans, edits and faults change only what was shown`,
  { timeout: 120_000 + SEQUENCES * 5_000 },
  async () => {
    const outcomes = new Map<string, number>();
    const tally = (outcome: string) => outcomes.set(outcome, (outcomes.get(outcome) ?? 0) + 1);
    const property = fc.asyncProperty(fc.array(step, { maxLength: 20, size: 'max' }), async (steps) => {
      const world = await openWorld(tally);
      try {
        for (const each of steps) await world.take(each);
        await world.finish();
      } finally {
        await world.close();
      }
    });
    // Shrinking would outlast the timeout, and hide the failure.
    await fc.assert(property, { numRuns: SEQUENCES, endOnFailure: true });

    if (process.env.VELOG_SEQUENCES) console.log([...outcomes].sort().join('\n'));
    // The sequences have to reach the dangers for their passing to mean anything.
    const ends = ['edit', 'files', 'undo'].flatMap((kind) => [`${kind} stopped`, `resumed ${kind} finished`]);
    const dangers = ['edit plan.outdated', 'files plan.outdated', 'undo restored a post', 'undo left a post', 'waited'];
    expect([...outcomes.keys()]).toEqual(expect.arrayContaining([...ends, ...dangers]));
  },
);
