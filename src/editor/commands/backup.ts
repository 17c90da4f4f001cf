import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { backUp } from '../../backup/back-up';
import { backupReport, verdictReport } from '../../backup/reports';
import { verifyBackup } from '../../backup/verify';
import { Problem } from '../../blog';
import { notify, type Action } from '../ui/notify';
import { withCaller } from '../ui/with-caller';
import type { Context } from './context';

const LAST_FOLDER = 'backup.lastFolder';

export async function backup(context: Context, given?: unknown): Promise<void> {
  const { blog, views, memory } = context;
  await blog.loadSignIn();
  const { username } = blog.account();
  const title = l10n.t('Back up @{0}, with drafts and private posts, into this folder', username);
  const chosen = await folderFrom(context, given, title, l10n.t('Back Up'));
  if (chosen === undefined) return;
  const done = await withCaller(context, (caller) =>
    backUp(blog, { folder: chosen, wasPicked: given === undefined, caller }),
  );
  const { root } = done;
  await memory.update(LAST_FOLDER, root);
  const { headline, text } = backupReport(done);
  const uri = vscode.Uri.file(root);
  const actions: Action[] = [{ title: l10n.t('Show Report'), run: () => views.show(l10n.t('Backup report'), text) }];
  if (done.hasExpired)
    actions.unshift({ title: l10n.t('Sign In'), run: () => vscode.commands.executeCommand('velog.signIn') });
  if (blog.workspace().folderOf(root) === undefined) {
    actions.push({
      title: l10n.t('Open Folder'),
      run: () => vscode.commands.executeCommand('vscode.openFolder', uri, { forceNewWindow: true }),
    });
  }
  notify(done.manifest.complete && done.missingImages.length === 0 ? 'info' : 'warning', headline, actions);
}

export async function verify(context: Context, given?: unknown): Promise<void> {
  await context.blog.loadSignIn();
  const chosen = await folderFrom(context, given, l10n.t('Verify the backup in this folder'), l10n.t('Verify'));
  if (chosen === undefined) return;
  const request = { folder: chosen, wasPicked: given === undefined };
  const verdict = await withCaller(context, (caller) => verifyBackup(context.blog, { ...request, caller }));
  const { headline, text } = verdictReport(verdict);
  const run = () => context.views.show(l10n.t('Verification report'), text);
  if (verdict.status === 'faulty') await run();
  notify(verdict.status === 'faulty' ? 'error' : 'info', headline, [{ title: l10n.t('Show Report'), run }]);
}

async function folderFrom(
  { memory }: Context,
  given: unknown,
  title: string,
  openLabel: string,
): Promise<string | undefined> {
  const last = memory.get<string>(LAST_FOLDER);
  const options = {
    title,
    openLabel,
    canSelectFolders: true,
    canSelectFiles: false,
    defaultUri: last ? vscode.Uri.file(last) : undefined,
  };
  const uri = given === undefined ? (await vscode.window.showOpenDialog(options))?.[0] : given;
  if (uri === undefined) return undefined;
  if (uri instanceof vscode.Uri && uri.scheme === 'file') return uri.fsPath;
  throw new Problem('file.none', { what: l10n.t('A backup is a folder on disk.') });
}
