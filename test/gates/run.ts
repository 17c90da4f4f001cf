import { judge, type Verdict } from './defect';
import { GATES } from './gates';
import { readList } from './held-out/list';
import { RECORD } from './held-out/record';
import { heldOutReportOf, type HeldOutResult } from './held-out/report';
import { judgeOutcomes } from './held-out/trial';
import { TRIALS } from './held-out/trials';
import { reportOf, type Result } from './report';

const HELD_OUT = 'Held out';

const broken = (error: unknown): Verdict => ({ miss: String(error), falseAlarm: 'the trial broke' });

async function runTuned(gates: readonly string[]) {
  const results: Result[] = [];
  for (const [gate, defects] of Object.entries(GATES).filter(([name]) => gates.includes(name)))
    for (const defect of defects) results.push({ gate, ...defect, ...(await judge(defect).catch(broken)) });
  return { heading: 'The defects that the guards were tuned on', ...reportOf(results) };
}

async function runHeldOut() {
  const [list, results] = [readList(), [] as HeldOutResult[]];
  for (const [id, trial] of Object.entries(TRIALS))
    results.push({ id, name: list.get(id)!, ...(await judgeOutcomes(trial).catch(broken)) });
  return { heading: 'The held-out defects', ...heldOutReportOf(results, RECORD) };
}

async function main() {
  const names = [...Object.keys(GATES), HELD_OUT];
  const wanted = process.argv.length > 2 ? process.argv.slice(2) : names;
  const unknown = wanted.find((name) => !names.includes(name));
  if (unknown !== undefined) throw new Error(`There is no gate "${unknown}". Try ${names.join(', ')}.`);
  const reports = [
    ...(wanted.some((name) => name in GATES) ? [await runTuned(wanted)] : []),
    ...(wanted.includes(HELD_OUT) ? [await runHeldOut()] : []),
  ];
  console.log(reports.map(({ heading, text }) => `${heading}\n\n${text}`).join('\n\n'));
  process.exitCode = reports.every(({ hasPassed }) => hasPassed) ? 0 : 1;
}

void main();
