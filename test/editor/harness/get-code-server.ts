import path from 'node:path';
import { fromCondaForge } from './conda';
import { MissingTool } from './programs';

export const USUAL_VERSION = process.env.VELOG_CODE_SERVER_VERSION || '4.114.0';

/** The package's own `bin/code-server` splits arguments at spaces and takes any `node`, so it is not used. */
export interface CodeServerProgram {
  node: string;
  entry: string;
}

export async function getCodeServer(version = USUAL_VERSION): Promise<CodeServerProgram> {
  if (process.platform === 'win32') {
    throw new MissingTool('code-server does not run on Windows. Use WSL, or run `npm run test:desktop`.');
  }
  const prefix = await fromCondaForge('code-server', version);
  return {
    node: path.join(prefix, 'bin', 'node'),
    entry: path.join(prefix, 'share', 'code-server', 'out', 'node', 'entry.js'),
  };
}
