// @module-tag slow
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EVENTS, JOBS, LOCAL_EDITS, openWorld, WEB_EDITS, type Step } from './world';

const SEQUENCES = Number(process.env.VELOG_SEQUENCES ?? 300);
const SEED = Number(process.env.VELOG_SEED ?? 1);

const common = { file: fc.constantFrom(0, 0, 0, 1), choice: fc.nat(999) };
const fault = fc.record({
  kind: fc.constantFrom('writePost', 'editPost', 'editPost', 'query', 'upload'),
  fault: fc.constantFrom(
    'lost-reply',
    'dropped',
    'empty-200',
    'html',
    'html-after',
    '500',
    'hang',
    'hang-after',
    'expired',
  ),
  skip: fc.constantFrom(0, 0, 0, 1, 2),
  times: fc.constantFrom(1, 1, 9),
});
const job = fc.constantFrom(...JOBS, 'save', 'save', 'pull', 'pull');
const step = fc.oneof(
  { weight: 5, arbitrary: fc.record({ ...common, local: fc.constantFrom(...LOCAL_EDITS, 'resolve') }) },
  { weight: 4, arbitrary: fc.record({ ...common, web: fc.constantFrom(...WEB_EDITS, 'add', 'reword') }) },
  { weight: 7, arbitrary: fc.record({ ...common, job }) },
  {
    weight: 4,
    arbitrary: fc.record({ ...common, job: fc.constantFrom(...JOBS, 'save', 'save', 'save', 'publish'), fault }),
  },
  { weight: 2, arbitrary: fc.record({ ...common, event: fc.constantFrom(...EVENTS, 'sign in', 'sign in') }) },
) as fc.Arbitrary<Step>;

test(
  `${SEQUENCES} sequences of edits, jobs and faults lose no word`,
  { timeout: 120_000 + SEQUENCES * 2_000 },
  async () => {
    const outcomes = new Map<string, number>();
    const tally = (outcome: string) => outcomes.set(outcome, (outcomes.get(outcome) ?? 0) + 1);
    const property = fc.asyncProperty(fc.array(step, { maxLength: 50, size: 'max' }), async (steps) => {
      const world = await openWorld(tally);
      try {
        for (const each of steps) await world.take(each);
      } finally {
        await world.close();
      }
    });
    await fc.assert(property, { seed: SEED, numRuns: SEQUENCES });

    if (process.env.VELOG_SEQUENCES) console.log([...outcomes].sort().join('\n'));
    // The sequences have to reach the dangers for their passing to mean anything.
    const dangers = [
      'pull conflicts',
      'pull updated',
      'publish updated',
      'unpublish updated',
      'restore restored',
      'agent updated',
    ];
    const failures = ['save write.unknown', 'save sweep.armed', 'save velog.expired', 'save file.flawed'];
    expect([...outcomes.keys()]).toEqual(expect.arrayContaining([...dangers, ...failures]));
  },
);
