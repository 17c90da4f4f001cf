import path from 'node:path';
import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { brief, filesOf } from '../../blog';
import { portableStem } from '../../disk/names';
import { imagesAt } from '../../markdown/images/reference';
import type { Exportable } from '../diagram/preview';
import { notify } from '../ui/notify';
import { withCaller } from '../ui/with-caller';
import type { Context } from './context';

/** The panel's Save PNG button. */
export async function savePicture({ blog }: Context, picture: Exportable): Promise<void> {
  const { label, origin } = picture;
  const folder = origin?.scheme === 'file' ? path.dirname(origin.fsPath) : blog.workspace().folders[0];
  const name = portableStem(label);
  const defaultUri = folder === undefined ? undefined : vscode.Uri.file(path.join(folder, `diagram-${name}.png`));
  const uri = await vscode.window.showSaveDialog({ defaultUri, filters: { PNG: ['png'] } });
  if (!uri) return;
  const files = filesOf(picture, uri.path).map(({ png, file }) => ({ png, uri: uri.with({ path: file }) }));
  for (const file of files) await vscode.workspace.fs.writeFile(file.uri, file.png);
  notify('info', l10n.t('Saved {0}.', files.map((file) => vscode.workspace.asRelativePath(file.uri)).join(', ')));
}

/** The panel's Upload button. */
export async function uploadPicture(context: Context, picture: Exportable): Promise<void> {
  await context.blog.loadSignIn();
  const addresses = await withCaller(context, (caller) => context.blog.uploadDrawing({ picture, caller }));
  await vscode.env.clipboard.writeText(imagesAt(addresses, picture.label));
  notify('info', l10n.t('Uploaded {0}. The Markdown is on the clipboard.', `"${brief(picture.label)}"`));
}
