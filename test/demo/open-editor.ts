import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { startCodeServer } from '../editor/harness/code-server';
import { prepareDesktop } from '../editor/harness/desktop';
import { getCodeServer } from '../editor/harness/get-code-server';
import { PROJECT_ROOT } from '../editor/harness/get-vsix';
import type { Profile } from '../editor/harness/profile';
import { MissingTool } from '../editor/harness/programs';

export interface DemoEditor {
  /** Tells the reader where to find it. */
  whereabouts: string;
  stop: () => Promise<void>;
}

/** `.vscode/launch.json` attaches to this port. */
const INSPECT_PORT = '9333';

/**
 * Opens the workspace in code-server or, where that cannot be had, in desktop VS Code. With no VSIX, the editor loads
 * the extension from this checkout, and listens for a debugger.
 */
export async function openEditor(profile: Profile, workspace: string, vsix?: string): Promise<DemoEditor> {
  try {
    const server = await startCodeServer(await getCodeServer(), profile, vsix);
    const development = { extensionDevelopmentPath: server.uriOf(PROJECT_ROOT), 'inspect-extensions': INSPECT_PORT };
    const url = server.urlFor(workspace, vsix ? undefined : development).href;
    openInBrowser(url);
    return { whereabouts: `Open ${url}`, stop: () => server.stop() };
  } catch (error) {
    if (!(error instanceof MissingTool) || !hasDisplay()) throw error;
    console.log(`${error.message}\nUsing desktop VS Code instead.`);
    return openOnDesktop(profile, workspace, vsix);
  }
}

async function openOnDesktop(profile: Profile, workspace: string, vsix?: string): Promise<DemoEditor> {
  const executable = await prepareDesktop(profile, vsix);
  // A downloaded VS Code on Linux lacks the installed helper that its sandbox needs.
  const sandbox = process.platform === 'linux' ? ['--no-sandbox'] : [];
  const development = vsix
    ? []
    : [`--extensionDevelopmentPath=${PROJECT_ROOT}`, `--inspect-extensions=${INSPECT_PORT}`];
  const args = [workspace, ...profile.args, '--use-inmemory-secretstorage', ...sandbox, ...development];
  const child = spawn(executable, args, { env: profile.env, stdio: 'ignore' });
  await once(child, 'spawn');
  const exited = once(child, 'exit');
  return {
    whereabouts: 'VS Code is opening in a window of its own.',
    stop: async () => {
      child.kill();
      await exited;
    },
  };
}

function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

function openInBrowser(url: string) {
  if (!hasDisplay()) return;
  const opener = process.platform === 'darwin' ? 'open' : 'xdg-open';
  // The address is printed too, so a missing opener is no loss.
  spawn(opener, [url], { stdio: 'ignore', detached: true })
    .on('error', () => undefined)
    .unref();
}
