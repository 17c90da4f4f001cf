import { randomUUID } from 'node:crypto';
import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { Problem } from '../blog/problem';
import { admitPostFile, type Admission } from '../blog/sync/admit';
import type { PostFile } from '../blog/sync/post-file';
import { editDocument, isInFront, textOf } from './document-text';
import type { TextViews } from './ui/text-views';

/** The name "Untitled-1" is used again as soon as its document is closed. */
const untitledKeys = new WeakMap<vscode.TextDocument, string>();

/** Presents a Markdown document to the blog. An agent's work leaves the person's editors where they are. */
export async function openPostFile(uri: vscode.Uri, admission: Admission, views: TextViews): Promise<PostFile> {
  const path = uri.scheme === 'file' ? uri.fsPath : undefined;
  const realPath = path === undefined ? undefined : await admitPostFile(path, admission);
  const document = await vscode.workspace.openTextDocument(uri);
  if (path === undefined && !(document.isUntitled && document.languageId === 'markdown')) {
    throw new Problem('file.not-markdown', { what: l10n.t('Only a Markdown file can be a Velog post.') });
  }
  if (!admission.caller.agent && !isInFront(document)) {
    const viewColumn = vscode.window.visibleTextEditors.find((editor) => editor.document === document)?.viewColumn;
    await vscode.window.showTextDocument(document, { viewColumn });
  }
  const key = realPath?.normalize('NFC') ?? untitledKeys.get(document) ?? randomUUID();
  untitledKeys.set(document, key);
  // A file may be closed while it is being sent.
  const current = async () => (document.isUntitled ? document : vscode.workspace.openTextDocument(uri));
  return {
    path,
    key,
    label: path === undefined ? uri.path : admission.workspace.label(path),
    text: async () => textOf(await current()),
    edit: async (editing) => editDocument(await current(), editing),
    compare: (title, onVelog) => views.beside(uri, onVelog, l10n.t('{0} (on Velog ↔ this file)', title)),
  };
}
