import { expect, test } from 'vitest';
import { readList } from '../../gates/held-out/list';
import { heldOutReportOf } from '../../gates/held-out/report';
import { DUPLICATES, TRIALS } from '../../gates/held-out/trials';

test('every entry of the frozen list is tried, or is named as a duplicate', () => {
  expect(readList().size).toBe(68);
  expect([...Object.keys(TRIALS), ...DUPLICATES].sort()).toEqual([...readList().keys()].sort());
});

test.for([
  [{}, [], [], true, /first run: 1 of 1[^]*led to: 1 of 1/],
  [{ miss: 'harm' }, [], [], false, /NO LONGER CAUGHT: X1/],
  [{ miss: 'harm' }, ['X1'], ['X1'], true, /Still missed: X1[^]*first run: 0 of 1[^]*led to: 0 of 1/],
  [{}, ['X1'], [], true, /Missed at first[^]*first run: 0 of 1[^]*led to: 1 of 1/],
  [{ miss: 'harm' }, ['X1'], [], false, /NO LONGER CAUGHT: X1/],
  [{ falseAlarm: 'no' }, [], [], false, /FALSE ALARM: X1/],
] as const)('%j, with %j missed at first and %j still, passes: %s', ([facts, missed, stillMissed, hasPassed, text]) => {
  const result = { id: 'X1', name: 'n', miss: undefined, falseAlarm: undefined, ...facts };
  expect(heldOutReportOf([result], { atFirst: { missed, falseAlarms: [] }, stillMissed })).toEqual({
    hasPassed,
    text: expect.stringMatching(text),
  });
});
