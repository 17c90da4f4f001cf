import { randomUUID } from 'node:crypto';
import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { Problem, type Documents, type FileName, type OpenFile } from '../blog';
import { PathMap } from '../disk/path-map';
import { isDiagramFile } from '../markdown/images/diagrams';
import { editDocument, isInFront, textOf } from './document-text';
import type { TextViews } from './ui/text-views';

/** The name "Untitled-1" is used again as soon as its document is closed. */
const untitledKeys = new WeakMap<vscode.TextDocument, string>();

/** The editor's documents, for the core. An agent's work leaves the person's editors where they are. */
export const documentsOf = (views: TextViews): Documents => ({
  folders: () =>
    (vscode.workspace.workspaceFolders ?? []).flatMap(({ uri }) => (uri.scheme === 'file' ? uri.fsPath : [])),
  unsaved: () =>
    new PathMap(
      vscode.workspace.textDocuments
        .filter(
          ({ isDirty, uri, languageId }) =>
            isDirty && uri.scheme === 'file' && (languageId === 'markdown' || isDiagramFile(uri.path)),
        )
        .map((document) => [document.uri.fsPath, document.getText()] as const),
    ),
  async open(file, { isAgent, isBulk }) {
    const document = await vscode.workspace.openTextDocument(vscode.Uri.file(file));
    if (!isAgent && !isBulk) await bringToFront(document);
    return openFileOf(document, views);
  },
});

/** How the core is told of a document. */
export async function fileNameOf(uri: vscode.Uri, views: TextViews): Promise<FileName> {
  if (uri.scheme === 'file') return uri.fsPath;
  const document = await vscode.workspace.openTextDocument(uri);
  if (!document.isUntitled || document.languageId !== 'markdown')
    throw new Problem('file.not-markdown', { what: l10n.t('Only a Markdown file can be a Velog post.') });
  await bringToFront(document);
  const key = untitledKeys.get(document) ?? randomUUID();
  untitledKeys.set(document, key);
  return { ...openFileOf(document, views), key, label: uri.path };
}

export const uriOf = (file: FileName) =>
  typeof file === 'string' ? vscode.Uri.file(file) : vscode.Uri.from({ scheme: 'untitled', path: file.label });

async function bringToFront(document: vscode.TextDocument): Promise<void> {
  if (isInFront(document)) return;
  const viewColumn = vscode.window.visibleTextEditors.find((editor) => editor.document === document)?.viewColumn;
  await vscode.window.showTextDocument(document, { viewColumn });
}

function openFileOf(document: vscode.TextDocument, views: TextViews): OpenFile {
  const { uri } = document;
  // A file may be closed while it is being sent.
  const current = async () => (document.isUntitled ? document : vscode.workspace.openTextDocument(uri));
  return {
    text: async () => textOf(await current()),
    edit: async (editing) => editDocument(await current(), editing),
    compare: (title, onVelog) => views.beside(uri, onVelog, l10n.t('{0} (on Velog ↔ this file)', title)),
  };
}
