import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { findOnPath, messageOf, MissingTool, runProgram } from './programs';

/** The path of a Chromium, Chrome or Edge. Installs Chromium when the machine has none. */
export async function getChromium(): Promise<string> {
  const chosen = process.env.VELOG_CHROMIUM;
  if (chosen && !existsSync(chosen)) throw new Error(`VELOG_CHROMIUM names ${chosen}, which does not exist.`);
  const present = chosen || findChromium();
  if (present) return present;

  const advice = 'Install Chromium, Chrome or Edge, or set VELOG_CHROMIUM to its executable.';
  try {
    await (isRootOnDebian() ? installWithApt() : installWithPlaywright());
  } catch (error) {
    throw new MissingTool(`No browser was found. ${advice} ${messageOf(error)}`, { cause: error });
  }
  const installed = findChromium();
  if (!installed) throw new MissingTool(`No browser was found. ${advice}`);
  return installed;
}

function findChromium(): string | undefined {
  const windowsRoots = [process.env.PROGRAMFILES, process.env['PROGRAMFILES(X86)'], process.env.LOCALAPPDATA];
  const usualPlaces = [
    ...['Google Chrome', 'Chromium', 'Microsoft Edge'].map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`),
    ...windowsRoots
      .filter((root) => root !== undefined)
      .flatMap((root) => [
        path.join(root, 'Google', 'Chrome', 'Application', 'chrome.exe'),
        path.join(root, 'Microsoft', 'Edge', 'Application', 'msedge.exe'),
      ]),
    chromium.executablePath(),
  ];
  return (
    findOnPath('chromium', 'google-chrome', 'google-chrome-stable', 'microsoft-edge', 'chromium-browser') ??
    usualPlaces.find(existsSync)
  );
}

/** Ubuntu has apt-get too, but its package is only a pointer to a snap. */
function isRootOnDebian(): boolean {
  return process.getuid?.() === 0 && existsSync('/etc/dpkg/origins/debian') && !existsSync('/etc/dpkg/origins/ubuntu');
}

async function installWithApt() {
  console.log('Installing Chromium and a Korean font with apt-get …');
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  await runProgram('apt-get', ['update'], { env });
  await runProgram('apt-get', ['install', '--yes', '--no-install-recommends', 'chromium', 'fonts-noto-cjk'], { env });
}

async function installWithPlaywright() {
  console.log('Installing Chromium with Playwright …');
  const playwright = path.dirname(createRequire(import.meta.url).resolve('playwright-core/package.json'));
  await runProgram(process.execPath, [path.join(playwright, 'cli.js'), 'install', '--no-shell', 'chromium']);
}
