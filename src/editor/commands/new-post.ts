import * as vscode from 'vscode';
import { newPostText } from '../../markdown/new-post';
import type { Context } from './context';

export async function newPost({ newPosts }: Context): Promise<void> {
  const document = await vscode.workspace.openTextDocument({ language: 'markdown', content: newPostText() });
  newPosts.add(document.uri);
  const cursor = document.lineAt(1).range.end;
  await vscode.window.showTextDocument(document, { selection: new vscode.Range(cursor, cursor) });
}
