import type { Verdict } from '../defect';
import type { HeldOutRecord } from './record';

export type HeldOutResult = Verdict & { id: string; name: string };

/** The untuned rate comes from the record, so that no later fix can raise it. */
export function heldOutReportOf(results: readonly HeldOutResult[], { atFirst, stillMissed }: HeldOutRecord) {
  const remarks = results.flatMap(({ id, name, miss, falseAlarm }) => {
    const [what, isKnown] = [`${id}, ${name}`, stillMissed.includes(id)];
    return [
      miss && (isKnown ? `Still missed: ${what}` : `NO LONGER CAUGHT: ${what}: ${miss}`),
      !miss && atFirst.missed.includes(id) && `Missed at first, caught now: ${what}`,
      !miss && isKnown && `Gain: take ${id} out of stillMissed.`,
      falseAlarm && `FALSE ALARM: ${what}: ${falseAlarm}`,
    ].filter((remark) => typeof remark === 'string');
  });
  const total = results.length;
  const caught = results.filter(({ miss }) => !miss).length;
  const alarms = results.filter(({ falseAlarm }) => falseAlarm).length;
  const totals = [
    `Untuned, on the first run: ${total - atFirst.missed.length} of ${total} held-out defects caught, ${atFirst.falseAlarms.length} false alarms`,
    `Today, with the fixes that they led to: ${caught} of ${total} caught, ${alarms} false alarms`,
  ];
  return {
    text: [...remarks, '', ...totals].join('\n'),
    hasPassed: alarms === 0 && results.every(({ id, miss }) => !miss || stillMissed.includes(id)),
  };
}
