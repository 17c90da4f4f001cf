import { cp, mkdir, mkdtemp, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

/** What an editor needs of the fake Velog. */
export interface ProxiedVelog {
  startProxy(): Promise<{ url: string; caFile: string }>;
}

export type Settings = Record<string, unknown>;

/** A throw-away editor profile. Every launcher takes one, and none can be made without the fake's proxy. */
export interface Profile {
  dir: string;
  /** Command-line arguments that select this profile, in code-server and desktop VS Code alike. */
  args: string[];
  /** The whole environment for the editor. Variables to be withheld are present, as `undefined`. */
  env: NodeJS.ProcessEnv;
  /** Where the companion extension and the harness leave files for each other. */
  mailbox: string;
  remove(): Promise<void>;
}

const QUIET_EDITOR: Settings = {
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'workbench.enableExperiments': false,
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'git.enabled': false,
  'json.schemaDownload.enable': false,
  'security.workspace.trust.enabled': false,
  // In a browser the default is to save automatically, unlike on the desktop.
  'files.autoSave': 'off',
};

export async function createProfile(velog: ProxiedVelog, settings: Settings = {}): Promise<Profile> {
  const proxy = await velog.startProxy();
  if (!['127.0.0.1', 'localhost', '[::1]'].includes(new URL(proxy.url).hostname)) {
    throw new Error(`An editor is only launched behind a proxy on loopback, not ${proxy.url}.`);
  }
  const dir = await realpath(await mkdtemp(path.join(tmpdir(), 'velog-editor-')));
  const mailbox = path.join(dir, 'mailbox');
  const extensions = path.join(dir, 'extensions');
  await mkdir(mailbox);
  // An editor adopts what it finds here, as long as nothing has been installed yet.
  await cp(fileURLToPath(new URL('companion', import.meta.url)), path.join(extensions, 'velog-test.companion-1.0.0'), {
    recursive: true,
  });

  // These come last, so that no caller's setting can lead around the proxy.
  const network = {
    'http.proxy': proxy.url,
    'http.noProxy': [],
    'http.proxySupport': 'override',
    'http.fetchAdditionalSupport': true,
    // Otherwise NODE_EXTRA_CA_CERTS is ignored.
    'http.systemCertificates': false,
  };
  await writeSettings(path.join(dir, 'User'), { ...QUIET_EDITOR, ...settings, ...network });
  await writeSettings(path.join(dir, 'Machine'), network);

  return {
    dir,
    args: ['--user-data-dir', dir, '--extensions-dir', extensions],
    env: { ...environmentBehind(proxy), VELOG_MAILBOX: mailbox, VELOG_STATE_DIR: path.join(dir, 'state') },
    mailbox,
    remove: () => rm(dir, { recursive: true, force: true, maxRetries: 5 }),
  };
}

/** Whether the companion has checked the route from the extension host yet. Throws if it missed the fake. */
export async function isRouteChecked(profile: Profile): Promise<boolean> {
  const outcome = await readFile(path.join(profile.mailbox, 'route'), 'utf8').catch(() => undefined);
  if (outcome === undefined) return false;
  if (outcome !== '200') throw new Error(`The editor does not reach the fake Velog: probe.invalid gave ${outcome}.`);
  return true;
}

async function writeSettings(folder: string, settings: Settings) {
  await mkdir(folder);
  await writeFile(path.join(folder, 'settings.json'), JSON.stringify(settings, null, 2));
}

function environmentBehind(proxy: { url: string; caFile: string }): NodeJS.ProcessEnv {
  // Other proxies and their exceptions; the editor whose terminal this may be; what code-server takes as options.
  const withheld = /_proxy$|^(VSCODE_|ELECTRON_|CODE_SERVER_)|^(PORT|NODE_OPTIONS|NODE_TLS_REJECT_UNAUTHORIZED)$/i;
  const inherited = Object.entries(process.env).map(([name, value]) => [name, withheld.test(name) ? undefined : value]);
  const proxies = ['HTTPS_PROXY', 'https_proxy', 'HTTP_PROXY', 'http_proxy'].map((name) => [name, proxy.url]);
  return {
    ...Object.fromEntries([...inherited, ...proxies]),
    NODE_EXTRA_CA_CERTS: proxy.caFile,
    // Without this the editor reads a login shell's variables, which could bring NO_PROXY back.
    VSCODE_CLI: '1',
    EXTENSIONS_GALLERY: '{}',
  };
}
