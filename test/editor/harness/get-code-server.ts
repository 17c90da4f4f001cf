import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { findOnPath, messageOf, MissingTool, runProgram } from './programs';

const DEFAULT_VERSION = '4.114.0';

/** The package's own `bin/code-server` splits arguments at spaces and takes any `node`, so it is not used. */
export interface CodeServerProgram {
  node: string;
  entry: string;
}

/** Finds code-server in the user's cache, installing it from conda-forge the first time. */
export async function getCodeServer(): Promise<CodeServerProgram> {
  const version = process.env.VELOG_CODE_SERVER_VERSION || DEFAULT_VERSION;
  const prefix = path.join(homedir(), '.cache', 'velog-writer', `code-server-${version}`);
  const program = {
    node: path.join(prefix, 'bin', 'node'),
    entry: path.join(prefix, 'share', 'code-server', 'out', 'node', 'entry.js'),
  };
  // A conda environment cannot be built elsewhere and moved into place, so a marker flags an unfinished one.
  const unfinished = `${prefix}.unfinished`;
  if (existsSync(program.node) && existsSync(program.entry) && !existsSync(unfinished)) return program;

  const conda = findConda();
  console.log(`Installing code-server ${version} from conda-forge into ${prefix} …`);
  await mkdir(path.dirname(prefix), { recursive: true });
  await writeFile(unfinished, '');
  await rm(prefix, { recursive: true, force: true });
  try {
    const fromCondaForge = ['--override-channels', '--channel', 'conda-forge'];
    await runProgram(conda, ['create', '--yes', '--prefix', prefix, ...fromCondaForge, `code-server=${version}`]);
  } catch (error) {
    throw new MissingTool(`code-server ${version} could not be installed. ${messageOf(error)}`, { cause: error });
  }
  await rm(unfinished);
  return program;
}

function findConda(): string {
  if (process.platform === 'win32') {
    throw new MissingTool('code-server does not run on Windows. Use WSL, or run `npm run test:desktop`.');
  }
  const conda = findOnPath('micromamba', 'mamba', 'conda');
  if (!conda) throw new MissingTool('code-server is missing. Put micromamba, mamba or conda on PATH to install it.');
  return conda;
}
