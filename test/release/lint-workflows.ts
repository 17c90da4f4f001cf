// Lints the project's own workflows, and those that the manual shows.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { fromCondaForge } from '../editor/harness/conda';
import { findOnPath, messageOf, runProgram } from '../editor/harness/programs';
import { scratchFolder } from '../support/files';

const GUIDES = ['docs/guides/ko/git.md', 'docs/guides/en/git.md'];
const BROKEN_PAGE = 'Its job has no runner.\n\n```yaml\non: push\njobs:\n  job:\n    steps: [{ run: date }]\n```\n';

/** Each YAML fence, after enough empty lines that a finding has the page's line number. */
const workflowsIn = (page: string) =>
  Array.from(
    page.matchAll(/^ *```ya?ml\b(.*?)^ *```/gms),
    ({ index, 1: workflow }) => page.slice(0, index).replace(/[^\n]/g, '') + workflow,
  );

async function lintPage(program: string, name: string, page: string) {
  const workflows = workflowsIn(page);
  if (workflows.length === 0) throw new Error(`${name} shows no workflow.`);
  const folder = scratchFolder();
  try {
    for (const workflow of workflows) {
      folder.write(name, workflow);
      await runProgram(program, ['-no-color', name], { cwd: folder.root });
    }
  } finally {
    folder.remove();
  }
  return workflows.length;
}

async function main() {
  const program =
    findOnPath('actionlint') ?? path.join(await fromCondaForge('actionlint', '1.7.12'), 'bin', 'actionlint');

  const report = await lintPage(program, 'broken.md', BROKEN_PAGE).then(() => 'It passed.', messageOf);
  if (!/broken\.md:6:\d+: "runs-on" section is missing/.test(report)) {
    throw new Error(`The fault in a workflow that is broken on purpose was not found. ${report}`);
  }

  await runProgram(program, []);
  let count = 0;
  for (const guide of GUIDES) count += await lintPage(program, guide, readFileSync(guide, 'utf8'));
  console.log(`actionlint found nothing in .github/workflows, nor in the ${count} workflows of the guides.`);
}

main().catch((error: unknown) => {
  console.error(messageOf(error));
  process.exit(1);
});
