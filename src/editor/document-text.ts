import { isUtf8 } from 'node:buffer';
import { setTimeout } from 'node:timers/promises';
import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { fileProblem } from '../blog/sync/prepare';
import { syncKeyEdits, type SyncKeys } from '../markdown/front-matter/sync-keys';
import { applyEdits, lineFinder, type TextEdit } from '../markdown/text';

export function isInFront({ uri }: vscode.TextDocument): boolean {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  return input instanceof vscode.TabInputText && input.uri.toString() === uri.toString();
}

async function onDisk({ uri, encoding }: vscode.TextDocument) {
  const bytes = await vscode.workspace.fs.readFile(uri);
  return { bytes, text: await vscode.workspace.decode(bytes, { encoding }) };
}

/** With no unsaved edits that is the text on disk, which the editor shows only a moment after another program wrote it. */
export async function textOf(document: vscode.TextDocument): Promise<string> {
  if (document.isUntitled) return document.getText();
  const disk = await onDisk(document);
  const text = document.isDirty ? document.getText() : disk.text;
  // Saving a file that was opened in the wrong encoding would destroy its words, on Velog and on disk.
  if (text.includes('\uFFFD') && document.encoding.startsWith('utf8') && !isUtf8(disk.bytes)) {
    const message = l10n.t('The file is not UTF-8. Run "Change File Encoding", and reopen it with the right one.');
    throw fileProblem([{ line: lineFinder(text, 1)(text.indexOf('\uFFFD')), message }]);
  }
  return text;
}

/**
 * An ordinary save runs formatters, and the one that does not acts only on the editor in front.
 * So a file that is not in front, and has no unsaved edits, is changed on disk; its editor follows, and can undo that.
 */
export async function writeKeys(document: vscode.TextDocument, keys: SyncKeys): Promise<boolean> {
  // An edit is turned down when a key was pressed while it was on its way.
  for (let attempt = 0; attempt < 20 && !document.isClosed; attempt++) {
    if (!document.isUntitled && !document.isDirty && !(isInFront(document) && (await catchesUp(document)))) {
      if (await writeOnDisk(document, keys)) return true;
    }
    const changes = syncKeyEdits(document.getText(), keys);
    if (!changes) return false;
    if (changes.length === 0) return true;
    const hadUnsavedEdits = document.isDirty || document.isUntitled;
    if (await applyTextEdits(document, changes)) return hadUnsavedEdits || saveUnformatted(document, keys.rev);
    await setTimeout(50);
  }
  return false;
}

/** As one step that can be undone. */
export async function applyTextEdits(document: vscode.TextDocument, changes: readonly TextEdit[]): Promise<boolean> {
  const edit = new vscode.WorkspaceEdit();
  for (const { from, to, text } of changes) {
    edit.replace(document.uri, new vscode.Range(document.positionAt(from), document.positionAt(to)), text);
  }
  return vscode.workspace.applyEdit(edit);
}

async function catchesUp(document: vscode.TextDocument): Promise<boolean> {
  const plain = (text: string) => text.replace(/\r\n?/g, '\n');
  for (let pauses = 0; pauses < 20; pauses++) {
    const { text } = await onDisk(document);
    if (document.isDirty || plain(document.getText()) === plain(text)) return true;
    await setTimeout(100);
  }
  return false;
}

async function writeOnDisk(document: vscode.TextDocument, keys: SyncKeys): Promise<boolean> {
  const { bytes, text } = await onDisk(document);
  const changes = syncKeyEdits(text, keys);
  if (!changes?.length) return changes !== undefined;
  const encode = (content: string) => vscode.workspace.encode(content, { encoding: document.encoding });
  const [same, changed] = [await encode(text), await encode(applyEdits(text, changes))];
  if (Buffer.compare(same, bytes) !== 0 || document.isDirty) return false;
  await vscode.workspace.fs.writeFile(document.uri, changed);
  return true;
}

/** A read-only editor reports a save that it has not made, so the disk is checked for the `added` text. */
export async function saveUnformatted(document: vscode.TextDocument, added: string): Promise<boolean> {
  const isSaved = async () => (await onDisk(document)).text.includes(added);
  if (isInFront(document)) await vscode.commands.executeCommand('workbench.action.files.saveWithoutFormatting');
  return (await isSaved()) || ((await document.save()) && isSaved());
}
