import * as vscode from 'vscode';
import { plainSource } from '../../markdown/text';
import { isMarkdownFile } from '../post-documents';

/**
 * Calls back when an untitled document ends, with the file that it was saved as, if any.
 * VS Code has no event for that: it gives a file the same text, and then closes the untitled one.
 */
export function onUntitledClosed(
  listener: (untitled: vscode.Uri, saved: vscode.TextDocument | undefined) => void,
): vscode.Disposable {
  const copies = new WeakMap<vscode.TextDocument, vscode.TextDocument>();
  const noteCopy = (file: vscode.TextDocument) => {
    if (file.isUntitled || !isMarkdownFile(file)) return;
    for (const open of vscode.workspace.textDocuments) {
      const text = open.isUntitled && open.lineCount === file.lineCount && plainSource(open.getText());
      if (text && text === plainSource(file.getText())) copies.set(open, file);
    }
  };
  return vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument(({ document }) => noteCopy(document)),
    // A change of language is reported as a closing too.
    vscode.workspace.onDidCloseTextDocument((document) => {
      if (document.isUntitled && document.isClosed) listener(document.uri, copies.get(document));
    }),
  );
}
