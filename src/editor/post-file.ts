import { isUtf8 } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { admitPostFile, type Admission } from '../blog/sync/admit';
import type { PostFile } from '../blog/sync/file-saver';
import { fileProblem } from '../blog/sync/prepare';
import { Problem } from '../blog/problem';
import { syncKeyEdits, type SyncKeys } from '../markdown/front-matter/sync-keys';
import { lineFinder } from '../markdown/text';

/** The name "Untitled-1" is used again as soon as its document is closed. */
const untitledKeys = new WeakMap<vscode.TextDocument, string>();

/** Shows a Markdown document and presents it to the blog. */
export async function openPostFile(uri: vscode.Uri, admission: Admission): Promise<PostFile> {
  const path = uri.scheme === 'file' ? uri.fsPath : undefined;
  const realPath = path === undefined ? undefined : await admitPostFile(path, admission);
  const document = await vscode.workspace.openTextDocument(uri);
  if (path === undefined && !(document.isUntitled && document.languageId === 'markdown')) {
    throw new Problem('file.not-markdown', { what: l10n.t('Only a Markdown file can be saved to Velog.') });
  }
  if (!isInFront(document)) {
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
    writeKeys: async (keys) => writeKeys(await current(), keys),
  };
}

export const unsavedTexts = () =>
  new Map(
    vscode.workspace.textDocuments
      .filter(({ isDirty, uri, languageId }) => isDirty && uri.scheme === 'file' && languageId === 'markdown')
      .map((document) => [document.uri.fsPath, document.getText()]),
  );

function isInFront({ uri }: vscode.TextDocument): boolean {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  return input instanceof vscode.TabInputText && input.uri.toString() === uri.toString();
}

async function textOf(document: vscode.TextDocument): Promise<string> {
  if (document.isUntitled) return document.getText();
  const bytes = await vscode.workspace.fs.readFile(document.uri);
  await caughtUp(document, bytes);
  const text = document.getText();
  // Saving a file that was opened in the wrong encoding would destroy its words, on Velog and on disk.
  if (text.includes('\uFFFD') && document.encoding.startsWith('utf8') && !isUtf8(bytes)) {
    const message = l10n.t('The file is not UTF-8. Run "Change File Encoding", and reopen it with the right one.');
    throw fileProblem([{ line: lineFinder(text, 1)(text.indexOf('\uFFFD')), message }]);
  }
  return text;
}

/** The editor takes a moment to show what another program has just written. */
async function caughtUp(document: vscode.TextDocument, bytes: Uint8Array): Promise<void> {
  if (document.isDirty) return;
  const plain = (text: string) => text.replace(/\r\n?/g, '\n');
  const onDisk = plain(await vscode.workspace.decode(bytes, { encoding: document.encoding }));
  const isBehind = () => !document.isDirty && plain(document.getText()) !== onDisk;
  for (let pauses = 0; pauses < 30 && isBehind(); pauses++) await setTimeout(100);
}

async function writeKeys(document: vscode.TextDocument, keys: SyncKeys): Promise<boolean> {
  // An edit is turned down when a key was pressed while it was on its way.
  for (let attempt = 0; attempt < 20 && !document.isClosed; attempt++) {
    const changes = syncKeyEdits(document.getText(), keys);
    if (!changes) return false;
    if (changes.length === 0) return true;
    const hadUnsavedEdits = document.isDirty || document.isUntitled;
    const edit = new vscode.WorkspaceEdit();
    for (const { from, to, text } of changes) {
      edit.replace(document.uri, new vscode.Range(document.positionAt(from), document.positionAt(to)), text);
    }
    if (await vscode.workspace.applyEdit(edit)) return hadUnsavedEdits || saveAsItIs(document);
    await setTimeout(50);
  }
  return false;
}

/** An ordinary save runs formatters. The only save that does not acts on the editor in front. */
async function saveAsItIs(document: vscode.TextDocument): Promise<boolean> {
  if (!isInFront(document)) return document.save();
  const { version } = document;
  await vscode.commands.executeCommand('workbench.action.files.saveWithoutFormatting');
  return !document.isDirty || document.version !== version || document.save();
}
