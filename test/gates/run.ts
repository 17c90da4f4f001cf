import { judge } from './defect';
import { GATES } from './gates';
import { reportOf, type Result } from './report';

async function main() {
  const results: Result[] = [];
  const wanted = process.argv.slice(2);
  const unknown = wanted.find((gate) => !(gate in GATES));
  if (unknown !== undefined) throw new Error(`There is no gate "${unknown}". Try ${Object.keys(GATES).join(', ')}.`);
  for (const [gate, defects] of Object.entries(GATES)) {
    if (wanted.length > 0 && !wanted.includes(gate)) continue;
    for (const defect of defects) {
      const verdict = await judge(defect).catch((error: unknown) => ({
        miss: String(error),
        falseAlarm: 'the trial broke',
      }));
      results.push({ gate, ...defect, ...verdict });
    }
  }
  const { text, hasPassed } = reportOf(results);
  console.log(text);
  process.exitCode = hasPassed ? 0 : 1;
}

void main();
