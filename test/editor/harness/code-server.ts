import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { CodeServerProgram } from './get-code-server';
import type { Profile } from './profile';
import { runProgram } from './programs';
import { BOOT_TIMEOUT, waitFor } from './wait';

export interface CodeServer {
  /** The address of a window on this folder. `payload` has what desktop VS Code takes as arguments. */
  urlFor(folder: string, payload?: Record<string, string>): URL;
  /** How a window names a file of this machine. */
  uriOf(file: string): string;
  stop(): Promise<void>;
}

/** Installs the VSIX, if any, into the profile and serves the editor on a free loopback port. */
export async function startCodeServer(
  program: CodeServerProgram,
  profile: Profile,
  vsix?: string,
): Promise<CodeServer> {
  // code-server writes its configuration and heartbeat under the home folder unless told otherwise.
  const env = { ...profile.env, XDG_DATA_HOME: path.join(profile.dir, 'data') };
  const args = [program.entry, ...profile.args, '--config', path.join(profile.dir, 'code-server.yaml')];
  if (vsix) await runProgram(program.node, [...args, '--install-extension', vsix], { env });

  const listen = ['--bind-addr', '127.0.0.1:0', '--auth', 'none'];
  const disabled = ['telemetry', 'update-check', 'proxy'].map((feature) => `--disable-${feature}`);
  // Detached, it leads a process group, which lets one signal end it with its extension hosts and nothing else.
  const child = spawn(program.node, [...args, ...listen, ...disabled], { env, detached: true, stdio: 'pipe' });
  await once(child, 'spawn');
  const exited = once(child, 'exit');
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));

  const kill = () => {
    try {
      process.kill(-child.pid!, 'SIGKILL');
    } catch {
      // The group has already gone.
    }
  };
  process.once('exit', kill);
  const stop = async () => {
    if (!process.listeners('exit').includes(kill)) return;
    process.off('exit', kill);
    kill();
    await exited;
  };

  const address = () => {
    if (child.exitCode !== null) throw new Error(`code-server stopped:\n${output}`);
    return /listening on (http:\/\/127\.0\.0\.1:\d+)\//.exec(output)?.[1];
  };
  try {
    const origin = await waitFor('code-server to listen', address, BOOT_TIMEOUT);
    return {
      urlFor(folder, payload) {
        const query = { folder, ...(payload && { payload: JSON.stringify(Object.entries(payload)) }) };
        return new URL(`/?${new URLSearchParams(query)}`, origin);
      },
      uriOf: (file) => `vscode-remote://${new URL(origin).host}${pathToFileURL(path.resolve(file)).pathname}`,
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
