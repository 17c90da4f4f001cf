import path from 'node:path';
import { fromCondaForge } from '../editor/harness/conda';
import { findOnPath, messageOf, runProgram } from '../editor/harness/programs';

async function main() {
  const program =
    findOnPath('actionlint') ?? path.join(await fromCondaForge('actionlint', '1.7.12'), 'bin', 'actionlint');
  await runProgram(program, []);
  console.log('actionlint found nothing.');
}

main().catch((error: unknown) => {
  console.error(messageOf(error));
  process.exit(1);
});
