import { cpus } from 'node:os';
import { benchActivation } from './activation';
import { benchImages } from './images';
import { benchSaving } from './saving';

async function main() {
  console.log(`Node ${process.version} on ${process.platform}, ${cpus().length} × ${cpus()[0]?.model}\n`);
  for (const bench of [benchSaving, benchImages, benchActivation]) {
    for (const { measure, result, goal } of await bench()) console.log(`${measure}\n  ${result}\n  goal: ${goal}`);
  }
}

void main();
