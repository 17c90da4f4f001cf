import path from 'node:path';
import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { choose } from '../../blog/caller';
import { portableStem } from '../../blog/disk/names';
import { accountLine, brief, paragraphs } from '../../blog/wording';
import { escapeAlt } from '../../markdown/images/reference';
import type { Exportable } from '../diagram/preview';
import { notify } from '../ui/notify';
import { withCaller } from '../ui/with-caller';
import { currentWorkspace } from '../workspace';
import type { Context } from './context';

/** The panel's Save PNG button. */
export async function savePicture(_: Context, { png, label, origin }: Exportable): Promise<void> {
  const folder = origin?.scheme === 'file' ? path.dirname(origin.fsPath) : currentWorkspace().folders[0];
  const name = portableStem(label);
  const defaultUri = folder === undefined ? undefined : vscode.Uri.file(path.join(folder, `diagram-${name}.png`));
  const uri = await vscode.window.showSaveDialog({ defaultUri, filters: { PNG: ['png'] } });
  if (!uri) return;
  await vscode.workspace.fs.writeFile(uri, png);
  notify('info', l10n.t('Saved {0}.', vscode.workspace.asRelativePath(uri)));
}

/** The panel's Upload button. A page's word that it was clicked is no consent, so a dialog asks. */
export async function uploadPicture(context: Context, picture: Exportable): Promise<void> {
  await context.session.load();
  const { username } = context.blog.account();
  const address = await withCaller(context, async (caller) => {
    await choose(caller, {
      message: l10n.t('Upload "{0}" to Velog?', brief(picture.label)),
      detail: paragraphs(
        l10n.t('Anyone with its address can see an uploaded image, and it can never be deleted.'),
        l10n.t('A diagram in a post needs no upload: saving the post does that.'),
        accountLine(username),
      ),
      buttons: [l10n.t('Upload')],
    });
    return context.blog.uploadDrawing(picture, { workspace: currentWorkspace(), caller });
  });
  await vscode.env.clipboard.writeText(`![${escapeAlt(picture.label)}](${address})`);
  notify('info', l10n.t('Uploaded {0}. The Markdown is on the clipboard.', `"${brief(picture.label)}"`));
}
