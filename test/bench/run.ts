import { cpus } from 'node:os';
import { benchActivation } from './activation';
import { benchBackup } from './backup';
import { benchBlog } from './blog';
import { benchCli } from './cli';
import { benchDense } from './dense';
import { benchDiagrams } from './diagrams';
import { benchImages } from './images';
import { benchLocks } from './locks';
import { benchMarkdown } from './markdown';
import { benchRoundTrip } from './round-trip';
import { benchSaving } from './saving';
import { benchSync } from './sync';

async function main() {
  console.log(`Node ${process.version} on ${process.platform}, ${cpus().length} × ${cpus()[0]?.model}\n`);
  const benches = {
    saving: benchSaving,
    dense: benchDense,
    locks: benchLocks,
    images: benchImages,
    activation: benchActivation,
    diagrams: benchDiagrams,
    'round-trip': benchRoundTrip,
    markdown: benchMarkdown,
    sync: benchSync,
    backup: benchBackup,
    blog: benchBlog,
    cli: benchCli,
  };
  const wanted = process.argv.slice(2);
  for (const [name, bench] of Object.entries(benches)) {
    if (wanted.length > 0 && !wanted.includes(name)) continue;
    for (const { measure, result, goal } of await bench()) console.log(`${measure}\n  ${result}\n  goal: ${goal}`);
  }
}

void main();
