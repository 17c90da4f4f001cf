import * as vscode from 'vscode';
import { registerIconCompletions } from '../diagram/register-icon-completions';
import type { Load } from '../lazy-bundle';
import { CHECK_SETTINGS, MARKDOWN_FILES, mayBePost, newPostsIn } from '../post-documents';

/** Loads the rest of the extension once a post's file is in front, or completions are asked for in front matter. */
export function registerChecks({ subscriptions, workspaceState }: vscode.ExtensionContext, load: Load): void {
  const loadForPost = () => {
    if (vscode.window.visibleTextEditors.some(({ document }) => mayBePost(document, workspaceState))) void load();
  };
  const completions: vscode.CompletionItemProvider = {
    async provideCompletionItems(document, position, _, { triggerCharacter }) {
      const above = document.getText(new vscode.Range(0, 0, position.line, 0));
      const isInHead = /^\s*(---|\+\+\+)/.test(above) && !/\S[^]*?\n(---|\+\+\+)/y.test(above.trimStart());
      if (!isInHead || (triggerCharacter !== undefined && !mayBePost(document, workspaceState))) return undefined;
      return (await load()).complete(document, position);
    },
  };
  subscriptions.push(
    vscode.window.onDidChangeVisibleTextEditors(loadForPost),
    vscode.workspace.onDidChangeTextDocument(({ document }) => mayBePost(document, workspaceState) && load()),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(CHECK_SETTINGS) && loadForPost()),
    vscode.languages.registerCompletionItemProvider(MARKDOWN_FILES, completions, '[', ',', ' '),
    registerIconCompletions(load),
  );
  loadForPost();
  // An untitled post has to be followed even behind another tab, since it can be saved or closed there.
  if (newPostsIn(workspaceState).some((address) => address.startsWith('untitled:'))) void load();
}
