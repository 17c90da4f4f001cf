import { exec } from 'node:child_process';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import manifest from '../../../package.json';

export const EXTENSION_ID = `${manifest.publisher}.${manifest.name}`;
export const PROJECT_ROOT = fileURLToPath(new URL('../../..', import.meta.url));

/** The VSIX under test: the one that VELOG_VSIX names, else a fresh package. */
export async function getVsix(): Promise<string> {
  if (!process.env.VELOG_VSIX) {
    await promisify(exec)('npm run package', { cwd: PROJECT_ROOT });
    // Later launches, and test workers, which inherit the environment, reuse this package.
    process.env.VELOG_VSIX = path.join(PROJECT_ROOT, 'velog-writer.vsix');
  }
  return path.resolve(process.env.VELOG_VSIX);
}
