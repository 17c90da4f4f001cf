import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { openBlog } from './open-blog';

const json = (file: string): Record<string, string> => JSON.parse(readFileSync(file, 'utf8'));

describe.for([
  { language: 'en', named: json('package.nls.json'), bundle: {} },
  { language: 'ko', named: json('package.nls.ko.json'), bundle: json('media/l10n/bundle.l10n.ko.json') },
])('a new user, in $language', ({ language, named, bundle }) => {
  const blog = openBlog({ isSignedIn: false, language, files: { 'notes.md': 'Words', 'notes.txt': 'Words' } });
  const said = (message: string, argument = '') => (bundle[message] ?? message).replace('{0}', argument);
  const title = (name: string) => `Velog: ${named[`command.${name}`]}`;
  const offered = async (...names: string[]) => {
    const shown: string[] = [];
    for (const name of names) if (await blog.editor.isInPalette(title(name))) shown.push(name);
    return shown;
  };

  test('is told nothing at start-up, and is offered only the commands that apply', async () => {
    const { editor } = blog;
    expect(await editor.page.locator('.notification-toast').count()).toBe(0);
    const names = ['signIn', 'signOut', 'saveDraft', 'unpublish', 'diff', 'restore'];
    await editor.openFile('notes.txt');
    expect(await offered(...names)).toEqual(['signIn']);
    await editor.openFile('notes.md');
    expect(await offered(...names)).toEqual(['signIn', 'saveDraft']);
  });

  test('follows the walkthrough, whose steps tick themselves off on success', async () => {
    const { editor, velog } = blog;
    // VS Code shows a step's drawing only in a wide editor.
    await editor.ask('execute', 'workbench.action.closeSidebar');
    const step = (id: string) => editor.page.locator(`.getting-started-step[data-step-id$="#${id}"]`);
    const ticked = () => editor.page.locator('.getting-started-step .codicon.complete').count();
    async function begin(id: string, done: number) {
      await editor.closeAllEditors();
      await editor.clearNotifications();
      await editor.runCommand(title('getStarted'));
      await step(id).waitFor();
      await expect.poll(ticked).toBe(done);
      if ((await step(id).getAttribute('aria-expanded')) !== 'true') await step(id).locator('.step-title').click();
      await editor.webview.locator('svg').waitFor();
      await editor.screenshot(`walkthrough-${language}-${id}`);
      await step(id).locator('.monaco-button').click();
    }

    await begin('signIn', 0);
    await editor.page.locator('.quick-input-widget .codicon-question').click();
    await editor.page.getByRole('tab', { name: said('Where is the cookie?') }).waitFor();
    await editor.lastWebview.locator('li').first().waitFor();
    await editor.screenshot(`walkthrough-${language}-cookie`);
    await editor.page.locator('.quick-input-box input').press('Escape');
    await begin('signIn', 0);
    await editor.fillInput(velog.users[0].email);
    await expect.poll(editor.inputMessage).toContain(velog.users[0].email);
    await editor.screenshot(`walkthrough-${language}-mailed`);
    await editor.fillInput(velog.mails[0].link);
    await editor.notification(said('Signed in to Velog as @{0}.', 'mina'));

    await begin('draft', 1);
    await expect.poll(() => editor.editorText().catch(() => '')).toContain('title:');
    await editor.type('Hello');
    await editor.press('Control+End');
    await editor.type('Words');
    await editor.clickEditorAction(named['command.saveDraft']);
    const { text } = await editor.notification(said('Saved the draft "{0}".', 'Hello'));
    expect(text).toContain(said('The file is not saved on this computer yet.'));
    await editor.screenshot(`walkthrough-${language}-saved`);
    expect(velog.posts).toMatchObject([{ title: 'Hello', is_temp: true, is_private: true }]);
    expect(await offered('signOut', 'diff')).toEqual(['signOut', 'diff']);

    await begin('diagram', 2);
    await editor.webview.getByRole('button', { name: said('Save PNG'), disabled: false }).waitFor();
    await editor.screenshot(`walkthrough-${language}-drawn`);

    await begin('agent', 3);
    await editor.notification(
      said('Chat is off in this editor, so there is no agent to ask. Everything else works without one.'),
    );
    expect(await ticked()).toBe(3);

    await editor.closeAllEditors();
    await editor.runCommand(title('checkConnection'));
    await editor.page.getByRole('tab', { name: said('Velog: Connection') }).waitFor();
    await editor.lastWebview.getByText(said('No check failed.')).waitFor();
    await editor.screenshot(`walkthrough-${language}-connection`);
    await editor.startMcpServer();
    await editor.invokeTool('list_drafts');

    await editor.setSetting('chat.disableAIFeatures', false);
    await begin('agent', 4);
    await editor.page.locator('.interactive-input-editor').getByText('Velog').waitFor();
  });
});
