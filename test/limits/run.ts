import { judge, type Defect } from '../gates/defect';
import { reportOf, type Result } from '../gates/report';
import { LIMITS } from './cases';

/** Processor time, so that a busy machine fails nothing. The heap is capped by the script that starts this. */
const CAPS = { refusalMs: 3_000, workMs: 30_000, residentMb: 1_200 };

const capped = (limit: Defect): Defect => ({
  ...limit,
  async stage(scene, isPast) {
    const act = await limit.stage(scene, isPast);
    return async () => {
      const started = process.cpuUsage();
      const words = await act();
      const { user, system } = process.cpuUsage(started);
      const [ms, mb] = [(user + system) / 1000, process.memoryUsage.rss() / 2 ** 20].map(Math.round);
      const isOver = ms > (isPast ? CAPS.refusalMs : CAPS.workMs) || mb > CAPS.residentMb;
      return isOver ? `over the cap, at ${ms} ms and ${mb} MB` : words;
    };
  },
});

async function main() {
  const results: Result[] = [];
  for (const limit of LIMITS) results.push({ gate: 'Limits', ...limit, ...(await judge(capped(limit))) });
  const { text, hasPassed } = reportOf(results);
  console.log(text);
  process.exitCode = hasPassed ? 0 : 1;
}

void main();
