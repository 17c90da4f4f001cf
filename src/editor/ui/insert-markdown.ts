import * as vscode from 'vscode';
import { isInProse } from '../../markdown/insertion';
import { isMarkdownFile } from '../post-documents';
import { previewedInFront } from '../previewed';

export function activeMarkdown(): vscode.TextDocument | undefined {
  const document = previewedInFront() ?? vscode.window.activeTextEditor?.document;
  return document && isMarkdownFile(document) ? document : undefined;
}

/** After the selection, never over it; and never into the front matter or code. */
export async function insertMarkdown(post: vscode.TextDocument | undefined, markdown: string): Promise<boolean> {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const editor = [activeTextEditor, ...visibleTextEditors].find((shown) => post && shown?.document === post);
  if (!editor) return false;
  const { document, selection } = editor;
  if (!isInProse(document.getText(), document.offsetAt(selection.end))) return false;
  return editor.edit((edit) => edit.insert(selection.end, markdown));
}
