import { execSync } from 'node:child_process';
import { downloadAndUnzipVSCode, resolveCliPathFromVSCodeExecutablePath } from '@vscode/test-electron';
import type { Profile } from './profile';

/** Downloads desktop VS Code if need be, installs the VSIX, if any, into the profile, and returns the executable. */
export async function prepareDesktop(profile: Profile, vsix?: string): Promise<string> {
  const executable = await downloadAndUnzipVSCode(process.env.VELOG_VSCODE_VERSION || 'stable');
  if (!vsix) return executable;
  const install = [resolveCliPathFromVSCodeExecutablePath(executable), ...profile.args, '--install-extension', vsix];
  // Through a shell, because on Windows the command line tool is a batch file.
  execSync(install.map((word) => `"${word}"`).join(' '), { env: profile.env, stdio: ['ignore', 'ignore', 'inherit'] });
  return executable;
}
