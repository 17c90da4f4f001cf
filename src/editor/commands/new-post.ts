import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Context } from './context';

const TITLE = 'title: ';

export async function newPost({ newPosts }: Context): Promise<void> {
  const hint = l10n.t('You can also add: {0}', 'description, slug, series, thumbnail');
  const content = ['---', TITLE, 'tags: []', `# ${hint}`, '---', '', ''].join('\n');
  const document = await vscode.workspace.openTextDocument({ language: 'markdown', content });
  newPosts.add(document.uri);
  const cursor = new vscode.Position(1, TITLE.length);
  await vscode.window.showTextDocument(document, { selection: new vscode.Range(cursor, cursor) });
}
