import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { findOnPath, messageOf, MissingTool, runProgram } from './programs';

/** The folder of a program in the user's cache, installed from conda-forge the first time. */
export async function fromCondaForge(name: string, version: string): Promise<string> {
  const prefix = path.join(homedir(), '.cache', 'velog-writer', `${name}-${version}`);
  // A conda environment cannot be built elsewhere and moved into place, so a marker flags an unfinished one.
  const unfinished = `${prefix}.unfinished`;
  if (existsSync(prefix) && !existsSync(unfinished)) return prefix;

  const conda = findOnPath('micromamba', 'mamba', 'conda');
  if (!conda) throw new MissingTool(`${name} is missing. Put micromamba, mamba or conda on PATH to install it.`);
  console.log(`Installing ${name} ${version} from conda-forge into ${prefix} …`);
  await mkdir(path.dirname(prefix), { recursive: true });
  await writeFile(unfinished, '');
  await rm(prefix, { recursive: true, force: true });
  try {
    const channel = ['--override-channels', '--channel', 'conda-forge'];
    await runProgram(conda, ['create', '--yes', '--prefix', prefix, ...channel, `${name}=${version}`]);
  } catch (error) {
    throw new MissingTool(`${name} ${version} could not be installed. ${messageOf(error)}`, { cause: error });
  }
  await rm(unfinished);
  return prefix;
}
