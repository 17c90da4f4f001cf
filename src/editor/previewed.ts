import * as vscode from 'vscode';

const documents = new Map<string, () => vscode.TextDocument | undefined>();

/** While a panel of this type has the focus, commands are about the document that it shows. */
export function standsFor(viewType: string, document: () => vscode.TextDocument | undefined): vscode.Disposable {
  documents.set(viewType, document);
  return new vscode.Disposable(() => documents.delete(viewType));
}

export function previewedInFront(): vscode.TextDocument | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  if (!(input instanceof vscode.TabInputWebview)) return undefined;
  // A tab's type has a prefix of VS Code's own.
  const document = [...documents].find(([viewType]) => input.viewType.endsWith(viewType))?.[1]();
  return document?.isUntitled && document.isClosed ? undefined : document;
}
