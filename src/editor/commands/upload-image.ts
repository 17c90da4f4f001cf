import path from 'node:path';
import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { Problem } from '../../blog/problem';
import { escapeAlt } from '../../markdown/images/reference';
import { notify } from '../ui/notify';
import { currentWorkspace, withCaller } from '../ui/with-caller';
import type { Context } from './context';

export async function uploadImage(context: Context, given?: unknown): Promise<void> {
  const { blog, session } = context;
  await session.load();
  blog.account();
  const active = vscode.window.activeTextEditor?.document;
  const post = active?.languageId === 'markdown' ? active : undefined;
  const wasPicked = given === undefined;
  const uri = wasPicked ? await pickImage() : given;
  if (uri === undefined) return;
  if (!(uri instanceof vscode.Uri) || uri.scheme !== 'file') {
    throw new Problem('file.none', { what: l10n.t('Only an image file on disk can be uploaded.') });
  }

  const upload = { file: uri.fsPath, wasPicked, workspace: currentWorkspace() };
  const address = await withCaller(context, (caller) => blog.uploadImage({ ...upload, caller }));
  const { base, name } = path.parse(uri.fsPath.normalize('NFC'));
  const markdown = `![${escapeAlt(name)}](${address})`;
  const editor = vscode.window.visibleTextEditors.find(({ document }) => document === post);
  // After the selection, never over it.
  if (await editor?.edit((edit) => edit.insert(editor.selection.end, markdown))) {
    notify('info', l10n.t('Uploaded "{0}" and inserted it.', base));
  } else {
    await vscode.env.clipboard.writeText(markdown);
    notify('info', l10n.t('Uploaded "{0}". Its Markdown is on the clipboard.', base));
  }
}

async function pickImage(): Promise<vscode.Uri | undefined> {
  const extensions = ['png', 'jpg', 'jpeg', 'jfif', 'gif', 'webp'];
  const picked = await vscode.window.showOpenDialog({
    title: l10n.t('Upload an image (public, and it cannot be deleted)'),
    openLabel: l10n.t('Upload'),
    filters: { [l10n.t('Images')]: [...extensions, ...extensions.map((extension) => extension.toUpperCase())] },
  });
  return picked?.[0];
}
