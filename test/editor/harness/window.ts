import path from 'node:path';
import { askCompanion } from './ask-companion';
import { EXTENSION_ID, PROJECT_ROOT } from './get-vsix';
import { messagesOf } from './messages';
import { isRouteChecked } from './profile';
import { quickInputOf } from './quick-input';
import type { Session } from './session';
import { BOOT_TIMEOUT, pauseForToasts, waitFor } from './wait';

const THEMES = {
  light: { name: 'Light Modern', selector: '.monaco-workbench.vs' },
  'high-contrast': { name: 'Default High Contrast', selector: '.monaco-workbench.hc-black' },
  'high-contrast-light': { name: 'Default High Contrast Light', selector: '.monaco-workbench.hc-light' },
  dark: { name: 'Dark Modern', selector: '.monaco-workbench.vs-dark' },
};

export type EditorWindow = Awaited<ReturnType<typeof openWindow>>;

/** Opens a window on the workspace, and returns once the route is checked and the extension is active. */
export async function openWindow({ browser, server, profile }: Session, workspace: string) {
  const page = await browser.newPage();
  const { mailbox } = profile;
  const ask = <T>(action: string, argument?: unknown) => askCompanion<T>({ page, mailbox }, action, argument);
  const quickInput = quickInputOf(page);
  const statusBarText = async () =>
    (await page.locator('.statusbar-item:visible').allInnerTexts())
      .map((item) => item.trim())
      .filter(Boolean)
      .join(' | ');

  /** The Velog tools that VS Code's MCP client knows, without their prefix. */
  const toolNames = async () => (await ask<string[]>('toolNames')).map((name) => name.replace('mcp_velog_', ''));

  async function untilReady() {
    await page.locator('.monaco-workbench .statusbar').waitFor({ timeout: BOOT_TIMEOUT });
    await waitFor('the route check', () => isRouteChecked(profile), BOOT_TIMEOUT);
    const isActive = () => askCompanion<boolean>({ page, mailbox, timeout: BOOT_TIMEOUT }, 'isActive', EXTENSION_ID);
    await waitFor(`${EXTENSION_ID} to activate`, isActive, BOOT_TIMEOUT);
  }

  // Leaving a page with unsaved changes asks first.
  page.on('dialog', (question) => void question.accept().catch(() => undefined));
  await page.goto(server.urlFor(workspace).href, { timeout: BOOT_TIMEOUT });
  await untilReady();

  return {
    page,
    /** Any other action of the companion. */
    ask,
    ...quickInput,
    ...messagesOf(page),

    /** The visible items, joined by " | ". */
    statusBarText,

    /** Opens a file, given relative to the workspace, and puts the focus in it. */
    openFile: async (relativePath: string) => {
      await ask('open', path.resolve(workspace, relativePath));
    },

    /** Types at the cursor. Each line arrives whole, as from an input method, so brackets are not closed for it. */
    type: async (text: string) => {
      for (const [index, line] of text.split('\n').entries()) {
        if (index > 0) await page.keyboard.press('Enter');
        if (line) await page.keyboard.insertText(line);
      }
    },

    /** Playwright's key names, such as "ControlOrMeta+Z". */
    press: (keys: string) => page.keyboard.press(keys),

    /** The whole text of the active editor, with its own line ends. */
    editorText: async () => {
      const text = await ask<string | undefined>('editorText');
      if (text === undefined) throw new Error('No text editor is active.');
      return text;
    },

    isDirty: async () => (await ask<boolean | undefined>('isDirty')) ?? false,

    /** Closes every editor, discarding unsaved changes. */
    closeAllEditors: async () => {
      await waitFor('all editors to close', async () => !(await ask('closeOneEditor')));
    },

    clearNotifications: async () => {
      await ask('execute', 'notifications.clearAll');
      await page.locator('.notification-toast').first().waitFor({ state: 'detached' });
    },

    /** Clicks the button in the active editor's title bar whose label contains the text. */
    clickEditorAction: async (label: string) => {
      await pauseForToasts();
      await page.locator('.editor-group-container.active .editor-actions').getByRole('button', { name: label }).click();
    },

    /** How many editors have a button in their title bar whose label contains the text. */
    countEditorActions: (label: string) => page.locator('.editor-actions').getByRole('button', { name: label }).count(),

    /** Chooses from the context menu of a file, given relative to the workspace, or from the Velog menu in it. */
    explorerMenu: async (relativePath: string, item: string, alsoSelected: string[] = []) => {
      await pauseForToasts();
      await ask('reveal', path.resolve(workspace, relativePath));
      const row = (file: string, state = '') =>
        page.locator(`.explorer-folders-view .monaco-list-row${state}`).getByText(path.basename(file), { exact: true });
      for (const file of alsoSelected) await row(file).click({ modifiers: ['ControlOrMeta'] });
      await row(relativePath, '.selected').click({ button: 'right' });
      const labelled = (text: string) => page.locator('.monaco-menu .action-label').getByText(text, { exact: true });
      const entry = labelled(item);
      await labelled('Copy Path').waitFor();
      if (!(await entry.isVisible())) await labelled('Velog').hover();
      // A menu ignores clicks for a moment after it opens, but not keys.
      await entry.hover();
      await page.locator('.monaco-menu .action-item.focused').getByText(item, { exact: true }).waitFor();
      await page.keyboard.press('Enter');
      await entry.waitFor({ state: 'hidden' });
    },

    /** Changes a user setting. `undefined` removes it. */
    setSetting: async (key: string, value: unknown) => {
      await ask('setSetting', { key, value });
    },

    /** VS Code learns of the server a moment after activation, and until then has nothing to start. */
    startMcpServer: () =>
      waitFor('the MCP server to start', async () => {
        await ask('startServer', `${EXTENSION_ID}/Velog`);
        return (await toolNames()).length > 0;
      }),

    toolNames,

    toolSchema: (name: string) => ask<{ properties: object }>('toolSchema', `mcp_velog_${name}`),

    /** Resolves with what a model would read. VS Code first asks, in a dialog, about a tool that is not read-only. */
    invokeTool: (name: string, input: object = {}) => ask<string>('invokeTool', { name: `mcp_velog_${name}`, input }),

    /** Times calls from inside the extension host. They must need no confirmation. */
    timeTool: (name: string, inputs: object[]) =>
      askCompanion<{ ms: number; text: string; pictures: number }[]>(
        { page, mailbox, timeout: 10 * BOOT_TIMEOUT },
        'timeTool',
        { name: `mcp_velog_${name}`, inputs },
      ),

    /** The extension host's bytes in use, after a garbage collection. */
    hostMemory: () => ask<number>('memory'),

    /** What Problems lists, each as "line: message". */
    problems: () => ask<string[]>('problems'),

    /** To the end of a line of the active editor. */
    moveCursor: (line: number) => ask('moveCursor', line),

    /** The first line that the editor shows. */
    topLine: () => ask<number>('topLine'),
    scrollTo: (line: number) => ask('scrollTo', line),

    /** The page of the one webview that is open. */
    webview: page.frameLocator('iframe.webview').frameLocator('#active-frame'),
    /** The page of the last of several. */
    lastWebview: page.locator('iframe.webview:visible').last().contentFrame().frameLocator('#active-frame'),

    /** All that VS Code has stored in the browser, which is where code-server keeps a workspace's state. */
    browserStorage: async () => JSON.stringify(await browser.storageState({ indexedDB: true })),

    clipboard: () => page.evaluate(() => navigator.clipboard.readText()),

    /** Puts a picture on the browser's clipboard, as a screenshot tool does, and presses the keys that paste. */
    pasteImage: async (png: Buffer) => {
      await page.evaluate(
        async (bytes) => {
          const image = new Blob([new Uint8Array(bytes)], { type: 'image/png' });
          await navigator.clipboard.write([new ClipboardItem({ 'image/png': image })]);
        },
        [...png],
      );
      await page.keyboard.press('ControlOrMeta+V');
    },

    /** Saves the untitled document in front. */
    saveAs: async (file: string) => {
      await page.keyboard.press('ControlOrMeta+S');
      const input = page.locator('.quick-input-box input');
      await page.locator('.quick-input-widget .monaco-list-row').first().waitFor();
      // The box puts its own suggestion back whenever it has read a folder.
      await waitFor('the path to stay', async () => {
        await input.fill(file);
        await pauseForToasts();
        return (await input.inputValue()) === file;
      });
      await page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
      await page.locator('.tab.active:not(.dirty)', { hasText: path.basename(file) }).waitFor();
    },

    /** Signs in with a token that Velog accepts, and waits for an account in the status bar. */
    signIn: async (token: string) => {
      await ask('start', 'velog.signIn');
      await quickInput.fillInput(token);
      await waitFor('an account in the status bar', async () => /@\S/.test(await statusBarText()));
    },

    setTheme: async (kind: keyof typeof THEMES) => {
      await ask('setTheme', THEMES[kind].name);
      await page.locator(THEMES[kind].selector).waitFor();
    },

    /** Saves test/output/<name>.png and returns its path. */
    screenshot: async (name: string) => {
      const file = path.join(PROJECT_ROOT, 'test', 'output', `${name}.png`);
      await page.screenshot({ path: file });
      return file;
    },

    /** Reloads as the editor's own command does, which lets it store its state first. */
    reload: async () => {
      await Promise.all([page.waitForEvent('load', { timeout: BOOT_TIMEOUT }), ask('reload')]);
      await untilReady();
    },
  };
}
