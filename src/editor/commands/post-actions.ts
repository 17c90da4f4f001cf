import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { needsSignIn, postIdIn, Problem } from '../../blog';
import { plainLabel } from '../posts/items';
import { statusOf, summaryOf } from '../posts/status-item';
import { messageOf } from '../ui/report-failure';
import { quietly } from '../ui/with-caller';
import type { Context } from './context';
import { requireFile } from './subject';

/** Behind the status bar: checks the active file against Velog, and offers what fits. */
export async function postActions(context: Context): Promise<void> {
  const uri = await requireFile(context, undefined);
  const postId = postIdIn((await vscode.workspace.openTextDocument(uri)).getText());
  if (!postId) return;
  await context.blog.loadSignIn();
  const failure = await quietly(context, ({ signal }) => context.blog.readPost(postId, signal)).then(
    () => undefined,
    (error: unknown) => {
      if (!(error instanceof Problem) || needsSignIn(error)) throw error;
      return messageOf(error);
    },
  );
  const status = await statusOf(context, uri);
  if (!status) return;
  const { state, post } = status;
  const isThere = state !== 'deleted' && state !== 'other-account';
  const isBehind = state === 'changed-there' || state === 'both';
  const offer = (isFitting: boolean, icon: string, name: string, command: string, target: unknown = uri) =>
    isFitting ? [{ label: `$(${icon}) ${name}`, run: () => vscode.commands.executeCommand(command, target) }] : [];
  const save = post?.visibility === 'draft' || !isThere ? l10n.t('Save as Draft') : l10n.t('Update on Velog');
  const items = [
    ...offer(isThere && isBehind, 'cloud-download', l10n.t('Pull'), 'velog.pull'),
    ...offer(['changed-here', 'both', 'deleted'].includes(state), 'cloud-upload', save, 'velog.saveDraft'),
    ...offer(isThere, 'diff', l10n.t('Compare with Velog'), 'velog.diff'),
    ...offer(isThere && post?.visibility !== 'public', 'globe', l10n.t('Publish…'), 'velog.publish'),
    ...offer(isThere && post?.visibility !== 'draft', 'eye-closed', l10n.t('Unpublish…'), 'velog.unpublish'),
    ...offer(true, 'history', l10n.t('Restore Earlier Version…'), 'velog.restore'),
    ...offer(isThere && status.isChecked, 'link-external', l10n.t('Open on Velog'), 'velog.openOnVelog', { postId }),
  ];
  const title = post && plainLabel(post.title);
  await (await vscode.window.showQuickPick(items, { title, placeHolder: failure ?? summaryOf(status) }))?.run();
}
