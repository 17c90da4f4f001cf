import { expect, test } from 'vitest';
import { agentDefects } from '../gates/agent-limits';
import { judge } from '../gates/defect';
import { writePathDefects } from '../gates/write-path';

// Stryker can only run Vitest, so the planted defects come to it as tests.
test.for([...writePathDefects, ...agentDefects].filter(({ open }) => !open))('$kind: $name', async (defect) => {
  expect(await judge(defect)).toEqual({ miss: undefined, falseAlarm: undefined });
});
