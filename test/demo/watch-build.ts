import { fork } from 'node:child_process';
import { once } from 'node:events';
import { PROJECT_ROOT } from '../editor/harness/get-vsix';

/** Resolves once everything is built. The build goes on watching until this process ends. */
export async function startWatchBuild(): Promise<void> {
  const child = fork('esbuild.mjs', ['--watch'], { cwd: PROJECT_ROOT, execArgv: [] });
  process.once('exit', () => child.kill());
  const failure = once(child, 'exit').then(() => Promise.reject(new Error('The build failed.')));
  await Promise.race([once(child, 'message'), failure]);
  child.disconnect();
  child.unref();
}
