// Runs inside the extension host, in code-server and in desktop VS Code. A modal dialog throws there.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import * as vscode from 'vscode';
import manifest from '../../package.json';
import { waitFor } from '../editor/harness/wait';
import type { SuiteInput } from './prepare';

const COMMANDS = [
  'velog.signIn',
  'velog.signOut',
  'velog.newPost',
  'velog.saveDraft',
  'velog.uploadImage',
  'velog.previewDiagram',
  'velog.createCover',
  'velog.showPermissions',
];

const isLoaded = (extension: vscode.Extension<unknown>, bundle: string) =>
  require.resolve(path.join(extension.extensionPath, 'dist', bundle)) in require.cache;

function product() {
  const extension = vscode.extensions.getExtension(`${manifest.publisher}.${manifest.name}`);
  assert.ok(extension, 'The extension is not installed.');
  return extension;
}

/** In order: each check may rely on those before it, and the first failure ends the run. */
const checks: Record<string, (input: SuiteInput) => Promise<void>> = {
  'the route leads to the fake Velog': async () => {
    assert.equal((await fetch('https://probe.invalid/', { redirect: 'manual' })).status, 200);
  },

  'activation sends no request and leaves the commands unloaded': async ({ requestCountUrl }) => {
    await product().activate();
    assert.equal(await (await fetch(requestCountUrl)).text(), '0');
    assert.equal(isLoaded(product(), 'extension.js'), true);
    assert.equal(isLoaded(product(), 'commands.js'), false);
  },

  'every command is registered': async () => {
    const registered = await vscode.commands.getCommands();
    assert.deepEqual(
      COMMANDS.filter((command) => !registered.includes(command)),
      [],
    );
  },

  'New Post opens an untitled Markdown document with a title key': async () => {
    await vscode.commands.executeCommand('velog.newPost');
    const document = await waitFor('the new post', () => vscode.window.activeTextEditor?.document);
    assert.equal(document.isUntitled, true);
    assert.equal(document.languageId, 'markdown');
    assert.match(document.getText(), /^---\r?\n(.*\r?\n)*?title:/);
    assert.equal(isLoaded(product(), 'commands.js'), true);
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  },

  'Save as Draft writes velog_id into the file': async ({ token, post }) => {
    // A browser does not let a command paste, so there the runner types the token.
    if (vscode.env.uiKind === vscode.UIKind.Web) await vscode.commands.executeCommand('velog.signIn');
    else await signInByPasting(token);
    await vscode.commands.executeCommand('velog.saveDraft', vscode.Uri.file(post));
    assert.match(await readFile(post, 'utf8'), /^velog_id: \S+/m);
  },
};

/** The API cannot type into another extension's input box, nor see it open: this pastes until the command ends. */
async function signInByPasting(token: string) {
  const clipboard = await vscode.env.clipboard.readText();
  await vscode.env.clipboard.writeText(token);
  let hasEnded = false;
  const signingIn = Promise.resolve(vscode.commands.executeCommand('velog.signIn')).finally(() => (hasEnded = true));
  await waitFor('Sign In to take the token', async () => {
    await vscode.commands.executeCommand('workbench.action.focusQuickOpen');
    await vscode.commands.executeCommand('editor.action.selectAll');
    await vscode.commands.executeCommand('editor.action.clipboardPasteAction');
    await vscode.commands.executeCommand('workbench.action.acceptSelectedQuickOpenItem');
    return hasEnded;
  });
  await signingIn;
  await vscode.env.clipboard.writeText(clipboard);
}

export async function run() {
  const input: SuiteInput = JSON.parse(await readFile(path.join(__dirname, 'input.json'), 'utf8'));
  for (const [name, check] of Object.entries(checks)) {
    try {
      await check(input);
    } catch (error) {
      console.error(`failed: ${name}\n${String(error)}`);
      throw error;
    }
    console.log(`passed: ${name}`);
  }
}
