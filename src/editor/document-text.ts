import { isUtf8 } from 'node:buffer';
import { setTimeout } from 'node:timers/promises';
import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { fileProblem, Problem, type Editing } from '../blog';
import { applyEdits, lineFinder, plainSource, type TextEdit } from '../markdown/text';
import { codecOf, type Codec } from './newer-api';

export function isInFront({ uri }: vscode.TextDocument): boolean {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  return input instanceof vscode.TabInputText && input.uri.toString() === uri.toString();
}

/** An editor that does not tell a document's encoding can be served with UTF-8 only. */
const UTF8: Codec = {
  encoding: 'utf8',
  decode: (bytes) => Promise.resolve(new TextDecoder().decode(bytes)),
  encode: (text) => Promise.resolve(Buffer.from(text)),
};

async function onDisk(document: vscode.TextDocument) {
  const bytes = await vscode.workspace.fs.readFile(document.uri);
  return { bytes, text: await (codecOf(document) ?? UTF8).decode(bytes) };
}

/** With no unsaved edits that is the text on disk, which the editor shows only a moment after another program wrote it. */
export async function textOf(document: vscode.TextDocument): Promise<string> {
  if (document.isUntitled) return document.getText();
  const disk = await onDisk(document);
  const text = document.isDirty ? document.getText() : disk.text;
  const codec = codecOf(document);
  const setting = vscode.workspace.getConfiguration('files', document).get('encoding', 'utf8');
  if (!codec && !(isUtf8(disk.bytes) && setting.startsWith('utf8'))) {
    const message = l10n.t(
      'This editor can send only UTF-8 files. Run "Change File Encoding" to save it as UTF-8, and keep files.encoding at utf8.',
    );
    throw fileProblem([{ line: 1, message }]);
  }
  // Saving a file that was opened in the wrong encoding would destroy its words, on Velog and on disk.
  if (text.includes('\uFFFD') && codec?.encoding.startsWith('utf8') && !isUtf8(disk.bytes)) {
    const message = l10n.t('The file is not UTF-8. Run "Change File Encoding", and reopen it with the right one.');
    throw fileProblem([{ line: lineFinder(text, 1)(text.indexOf('\uFFFD')), message }]);
  }
  return text;
}

/**
 * An ordinary save runs formatters, and the one that does not acts only on the editor in front.
 * So a file that is not in front, and has no unsaved edits, is changed on disk; its editor follows, and can undo that.
 */
export async function editDocument(document: vscode.TextDocument, editing: Editing): Promise<boolean> {
  await requireEncodable(codecOf(document) ?? UTF8, editing(await textOf(document)) ?? []);
  // An edit is turned down when a key was pressed while it was on its way.
  for (let attempt = 0; attempt < 20 && !document.isClosed; attempt++) {
    if (!document.isUntitled && !document.isDirty && !(isInFront(document) && (await catchesUp(document)))) {
      const outcome = await writeOnDisk(document, editing);
      if (outcome !== 'needs-editor') return outcome === 'done';
    }
    const before = document.getText();
    const changes = editing(before);
    if (!changes) return false;
    if (changes.length === 0) return true;
    const hadUnsavedEdits = document.isDirty || document.isUntitled;
    if (await applyTextEdits(document, changes)) return hadUnsavedEdits || saveUnformatted(document, before);
    await setTimeout(50);
  }
  return false;
}

/** An older encoding would store a question mark for each character that it lacks. */
async function requireEncodable({ encoding, encode, decode }: Codec, changes: readonly TextEdit[]): Promise<void> {
  if (encoding.startsWith('utf')) return;
  const added = changes.map(({ text }) => text).join('');
  if ((await decode(await encode(added))) === added) return;
  throw new Problem('file.encoding', {
    what: l10n.t("The file's encoding ({0}) cannot hold some of the new text.", encoding),
    state: l10n.t('It was not replaced.'),
    next: l10n.t('Run "Change File Encoding", and save it as UTF-8.'),
  });
}

/** As one step that can be undone. */
async function applyTextEdits(document: vscode.TextDocument, changes: readonly TextEdit[]): Promise<boolean> {
  const edit = new vscode.WorkspaceEdit();
  for (const { from, to, text } of changes) {
    edit.replace(document.uri, new vscode.Range(document.positionAt(from), document.positionAt(to)), text);
  }
  return vscode.workspace.applyEdit(edit);
}

async function catchesUp(document: vscode.TextDocument): Promise<boolean> {
  for (let pauses = 0; pauses < 20; pauses++) {
    const { text } = await onDisk(document);
    if (document.isDirty || plainSource(document.getText()) === plainSource(text)) return true;
    await setTimeout(100);
  }
  return false;
}

async function writeOnDisk(document: vscode.TextDocument, editing: Editing) {
  const { bytes, text } = await onDisk(document);
  const changes = editing(text);
  if (!changes?.length) return changes ? 'done' : 'refused';
  const { encode } = codecOf(document) ?? UTF8;
  const [same, changed] = [await encode(text), await encode(applyEdits(text, changes))];
  if (Buffer.compare(same, bytes) !== 0 || document.isDirty) return 'needs-editor';
  await vscode.workspace.fs.writeFile(document.uri, changed);
  return 'done';
}

/** A read-only editor reports a save that it has not made, so the disk is checked to be no longer `before`. */
async function saveUnformatted(document: vscode.TextDocument, before: string): Promise<boolean> {
  const isSaved = async () => plainSource((await onDisk(document)).text) !== plainSource(before);
  if (isInFront(document)) await vscode.commands.executeCommand('workbench.action.files.saveWithoutFormatting');
  return (await isSaved()) || ((await document.save()) && isSaved());
}
