import * as vscode from 'vscode';
import { findBlock } from '../../markdown/front-matter/block';

export function activePost(): vscode.TextDocument | undefined {
  const document = vscode.window.activeTextEditor?.document;
  return document?.languageId === 'markdown' && (document.isUntitled || document.uri.scheme === 'file')
    ? document
    : undefined;
}

/** After the selection, never over it; and never where it would break the front matter. */
export async function insertMarkdown(post: vscode.TextDocument | undefined, markdown: string): Promise<boolean> {
  const editor = vscode.window.visibleTextEditors.find(({ document }) => document === post);
  if (!editor) return false;
  const { document, selection } = editor;
  const text = document.getText();
  const block = findBlock(text);
  if (block === 'unclosed') return false;
  if (block && selection.end.line <= document.positionAt(block.bodyOffset - 1).line) return false;
  return editor.edit((edit) => edit.insert(selection.end, markdown));
}
