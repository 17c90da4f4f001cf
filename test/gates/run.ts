import { judge } from './defect';
import { GATES } from './gates';
import { reportOf, type Result } from './report';

async function main() {
  const results: Result[] = [];
  for (const [gate, defects] of Object.entries(GATES)) {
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
