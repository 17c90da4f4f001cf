import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { mcpApi } from '../newer-api';
import { notify } from '../ui/notify';
import type { Context } from './context';

const OPEN_CHAT = 'workbench.action.chat.open';

export async function getStarted(extensionId: string): Promise<void> {
  const open = () => vscode.commands.executeCommand('workbench.action.openWalkthrough', `${extensionId}#start`);
  await open();
  // VS Code reads extensions' walkthroughs only once a window has asked for one, and meanwhile shows its own.
  await open();
}

export async function tryDiagram({ preview }: Context): Promise<void> {
  const content = [
    l10n.t('Change a title or add a line, and the picture follows.'),
    '',
    '```velog-diagram',
    `title: ${l10n.t('The path of a request')}`,
    'nodes:',
    `  - { id: web, title: ${l10n.t('Browser')}, icon: browser }`,
    '  - { id: api, title: API, icon: server }',
    '  - { id: cache, title: Redis, icon: cache }',
    '  - { id: db, title: MySQL, icon: database }',
    'edges:',
    '  - { from: web, to: api, label: HTTPS }',
    '  - { from: api, to: cache }',
    '  - { from: api, to: db }',
    '```',
    '',
  ].join('\n');
  const document = await vscode.workspace.openTextDocument({ language: 'markdown', content });
  await vscode.window.showTextDocument(document);
  await preview.open(document, 0);
}

/** Fills the chat box, and leaves the sending to the person. */
export async function askAgent(): Promise<void> {
  if (!mcpApi()) {
    notify('info', l10n.t('This editor lets no extension add tools to its chat. Everything else works without them.'));
    return;
  }
  const isOff = vscode.workspace.getConfiguration('chat').get('disableAIFeatures') === true;
  if (isOff || !(await vscode.commands.getCommands()).includes(OPEN_CHAT)) {
    const run = () => vscode.commands.executeCommand('workbench.action.openSettings', 'chat.disableAIFeatures');
    const text = l10n.t('Chat is off in this editor, so there is no agent to ask. Everything else works without one.');
    notify('info', text, [{ title: l10n.t('Open Settings'), run }]);
    return;
  }
  const query = l10n.t('Draft a Velog post about my latest change to this project, with one diagram.');
  await vscode.commands.executeCommand(OPEN_CHAT, { query, isPartialQuery: true, mode: 'agent' });
}
