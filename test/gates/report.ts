import type { Defect, Verdict } from './defect';

export type Result = Verdict & Pick<Defect, 'kind' | 'name' | 'open'> & { gate: string };

function table(results: readonly Result[]): string[] {
  const classes = [...new Set(results.map(({ gate, kind }) => `${gate}\t${kind}`))];
  const rows = classes.map((key) => {
    const own = results.filter(({ gate, kind }) => `${gate}\t${kind}` === key);
    const count = (isCounted: (result: Result) => unknown) => String(own.filter(isCounted).length);
    return [
      ...key.split('\t'),
      count(() => true),
      count(({ miss }) => !miss),
      count(({ miss, open }) => miss && open),
      count(({ falseAlarm }) => falseAlarm),
    ];
  });
  const all = [['Gate', 'Class', 'Planted', 'Caught', 'Open', 'False alarms'], ...rows];
  const widths = all[0].map((_, column) => Math.max(...all.map((row) => row[column].length)));
  return all.map((row) =>
    row.map((cell, column) => (column < 2 ? cell.padEnd(widths[column]) : cell.padStart(widths[column]))).join('  '),
  );
}

/** A miss fails the run unless it is knowingly open, and so does any false alarm. */
export function reportOf(results: readonly Result[]): { text: string; hasPassed: boolean } {
  const remarks = results.flatMap(({ gate, kind, name, open, miss, falseAlarm }) => {
    const what = `${gate}, ${kind}, ${name}`;
    return [
      miss && (open ? `Open: ${what}. ${open}` : `MISSED: ${what}: ${miss}`),
      !miss && open && `Gain: ${what} is caught now. Take it off the open list.`,
      falseAlarm && `FALSE ALARM: ${what}: ${falseAlarm}`,
    ].filter((remark) => typeof remark === 'string');
  });
  const caught = results.filter(({ miss }) => !miss).length;
  const alarms = results.filter(({ falseAlarm }) => falseAlarm).length;
  const total = `${caught} of ${results.length} planted defects caught, ${alarms} false alarms`;
  return {
    text: [...table(results), '', ...remarks, '', total].join('\n'),
    hasPassed: alarms === 0 && results.every(({ miss, open }) => !miss || open),
  };
}
