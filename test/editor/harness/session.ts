import { chromium, type BrowserContext } from 'playwright-core';
import { startCodeServer, type CodeServer } from './code-server';
import { getChromium } from './get-chromium';
import { getCodeServer } from './get-code-server';
import { getVsix } from './get-vsix';
import { createProfile, type Profile, type ProxiedVelog, type Settings } from './profile';
import { STEP_TIMEOUT } from './wait';

/** A running editor and a browser to show it in, with no window open yet. */
export interface Session {
  profile: Profile;
  server: CodeServer;
  browser: BrowserContext;
  close(): Promise<void>;
}

export const BROWSER_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  // The extension host has the proxy; this keeps the page, and any link it opens, on this machine too.
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

export interface SessionOptions {
  /** User settings. */
  settings?: Settings;
  /** Of code-server. */
  version?: string;
  vsix?: string;
  /** What extensions are told. VS Code's own words stay English, since it has no language pack here. */
  language?: string;
  pixelRatio?: number;
}

export async function startSession(velog: ProxiedVelog, options: SessionOptions = {}): Promise<Session> {
  const { settings, version, language, pixelRatio } = options;
  const program = await getCodeServer(version);
  const executablePath = await getChromium();
  const vsix = options.vsix ?? (await getVsix());

  const cleanups: (() => Promise<void>)[] = [];
  const close = async () => {
    for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
  };
  try {
    const profile = await createProfile(velog, settings);
    cleanups.push(() => profile.remove());
    const server = await startCodeServer(program, profile, vsix);
    cleanups.push(() => server.stop());
    const chrome = await chromium.launch({ executablePath, args: BROWSER_FLAGS });
    cleanups.push(() => chrome.close());
    const browser = await chrome.newContext({
      viewport: { width: 1280, height: 800 },
      deviceScaleFactor: pixelRatio,
      locale: 'en-US',
      reducedMotion: 'reduce',
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    if (language) await browser.addInitScript(`globalThis._VSCODE_NLS_LANGUAGE = ${JSON.stringify(language)}`);
    browser.setDefaultTimeout(STEP_TIMEOUT);
    return { profile, server, browser, close };
  } catch (error) {
    await close();
    throw error;
  }
}
