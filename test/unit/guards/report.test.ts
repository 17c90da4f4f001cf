import { expect, test } from 'vitest';
import { byTool, judge, type Defect } from '../../gates/defect';
import { reportOf } from '../../gates/report';

const DRAFT = { title: 'T', body: 'B' };

/** A gate that says these words, after sending a draft or not. Its twin is clean. */
const gate = (words: string | undefined, sends: boolean): Defect => ({
  ...{ kind: 'k', name: 'n', reason: /right/ },
  stage: (scene, isPlanted) => async () => {
    if (sends || !isPlanted) await byTool(scene, 'create_draft', DRAFT)();
    return isPlanted ? words : undefined;
  },
});

test('a defect is caught only for the right reason, with nothing sent, and its twin must get through', async () => {
  expect(await judge(gate('right', false))).toEqual({ miss: undefined, falseAlarm: undefined });
  expect((await judge(gate(undefined, false))).miss).toBe('it passed');
  expect((await judge(gate('wrong', false))).miss).toContain('another reason');
  expect((await judge(gate('right', true))).miss).toBe('it reached Velog: writePost');
  const always = (words?: string) => judge({ ...gate('', false), stage: () => () => Promise.resolve(words) });
  expect((await always('right')).falseAlarm).toBe('right');
  expect((await always()).falseAlarm).toBe('the twin sent nothing');
});

test.for([
  [{}, true, /\n1 of 1 planted defects caught, 0 false alarms$/],
  [{ miss: 'it passed' }, false, /MISSED[^]*0 of 1/],
  [{ miss: 'it passed', open: 'Why.' }, true, /Open: g, k, n. Why.[^]*0 of 1/],
  [{ open: 'Why.' }, true, /Gain/],
  [{ falseAlarm: 'no' }, false, /1 false alarms$/],
] as const)('%j passes the run: %s', ([facts, hasPassed, text]) => {
  const result = { gate: 'g', kind: 'k', name: 'n', miss: undefined, falseAlarm: undefined, ...facts };
  expect(reportOf([result])).toEqual({ hasPassed, text: expect.stringMatching(text) });
});
