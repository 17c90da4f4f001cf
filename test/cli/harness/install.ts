import { exec } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { PROJECT_ROOT } from '../../editor/harness/get-vsix';
import { scratchFolder } from '../../support/files';

export const npm = (args: string, cwd: string) => promisify(exec)(`npm ${args}`, { cwd, maxBuffer: Infinity });

/** Installs the package into a new folder outside the checkout. By default it is what `npm pack` makes. */
export async function install(source?: string) {
  const folder = scratchFolder();
  folder.write('package.json', '{}');
  const packed = source ?? (await npm(`pack --silent --pack-destination "${folder.root}"`, PROJECT_ROOT)).stdout.trim();
  const { stdout, stderr } = await npm(`install --prefer-offline --no-audit --no-fund "${packed}"`, folder.root);
  const root = folder.at('node_modules/velog-writer');
  return { ...folder, root, output: stdout + stderr, program: path.join(root, 'dist', 'cli', 'velog-writer.cjs') };
}

/** Test workers inherit the environment, and so share one installation. */
export default async function installForTests() {
  if (process.env.VELOG_CLI) return undefined;
  const { program, output, remove } = await install();
  Object.assign(process.env, { VELOG_CLI: program, VELOG_CLI_INSTALL_OUTPUT: output });
  return remove;
}
