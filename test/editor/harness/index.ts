import type { ProxiedVelog, Settings } from './profile';
import { startSession, type SessionOptions } from './session';
import { openWindow, type EditorWindow } from './window';

export type { EditorWindow };

export interface LaunchOptions extends SessionOptions {
  /** The fake Velog. All of the extension host's traffic goes to its proxy. */
  velog: ProxiedVelog;
  /** The folder to open, trusted. */
  workspace: string;
}

export interface Editor extends EditorWindow {
  /** User data, with `logs` and `User` inside. Removed by `close`. */
  profileDir: string;
  /** Another window on the same browser storage, and by default the same workspace. End it with `page.close()`. */
  newWindow: (folder?: string) => Promise<EditorWindow>;
  close: () => Promise<void>;
}

/** Suggestions would turn a typed Enter into something else. */
const PLAIN_TYPING: Settings = {
  'editor.quickSuggestions': { other: 'off', comments: 'off', strings: 'off' },
  'editor.suggestOnTriggerCharacters': false,
  'editor.autoIndent': 'none',
};

/** Installs the packaged extension into a fresh profile of a real VS Code, and opens it in headless Chromium. */
export async function launchEditor({ velog, workspace, ...options }: LaunchOptions): Promise<Editor> {
  const session = await startSession(velog, { ...options, settings: { ...PLAIN_TYPING, ...options.settings } });
  try {
    return {
      ...(await openWindow(session, workspace)),
      profileDir: session.profile.dir,
      newWindow: (folder = workspace) => openWindow(session, folder),
      close: () => session.close(),
    };
  } catch (error) {
    await session.close();
    throw error;
  }
}
