import * as vscode from 'vscode';
import { hasPostId } from './post-documents';

/** Tells the menus whether the file in front is a post's, without waiting for the second bundle. */
export function followPostContext({ subscriptions }: vscode.ExtensionContext): void {
  let wasPost = false;
  const update = () => {
    const document = vscode.window.activeTextEditor?.document;
    const isPost = document !== undefined && hasPostId(document);
    if (isPost !== wasPost) void vscode.commands.executeCommand('setContext', 'velog.isPost', isPost);
    wasPost = isPost;
  };
  subscriptions.push(
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.workspace.onDidChangeTextDocument(update),
  );
  update();
}
