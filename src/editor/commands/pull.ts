import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { isSavedPost, pullHeadline, type Pulled } from '../../blog';
import { textOf } from '../document-text';
import { fileNameOf, uriOf } from '../documents';
import { pickPost } from '../posts/picker';
import { notify, notifyWith } from '../ui/notify';
import { quietly, withCaller } from '../ui/with-caller';
import { activeUri } from '../workspace';
import type { Context } from './context';
import { fileFor, postIdOf, requireFile, showingFlaws } from './subject';

export async function pull(context: Context, target?: unknown): Promise<void> {
  const { blog, views } = context;
  await blog.loadSignIn();
  blog.account();
  const isPicked = target === undefined && !postIdOf(target) && !(await isPostInFront());
  const postId = isPicked ? (await pickPost(context, { title: l10n.t('Pull a post') }))?.post.id : postIdOf(target);
  if (isPicked && !postId) return;
  const subject = postId ? { postId } : target;
  if (postId && !(await fileFor(context, subject))) {
    const pulled = await withCaller(context, (caller) => blog.pull({ id: postId, caller }));
    return announcePull(context, uriOf(pulled.file), pulled);
  }
  const uri = await requireFile(context, subject);
  const file = await fileNameOf(uri, views);
  const pulled = await showingFlaws(
    context,
    uri,
    withCaller(context, (caller) => blog.pull({ file, caller })),
  );
  if (pulled) await announcePull(context, uri, pulled);
}

async function isPostInFront(): Promise<boolean> {
  const uri = activeUri();
  const document = uri && (await vscode.workspace.openTextDocument(uri));
  return document?.languageId === 'markdown' && isSavedPost(await textOf(document));
}

export async function announcePull({ views }: Context, uri: vscode.Uri, pulled: Pulled) {
  const { conflicts, notes } = pulled;
  const headline = pullHeadline(pulled, vscode.workspace.asRelativePath(uri));
  const line = conflicts[0] && conflicts[0] - 1;
  await views.closeComparisons(uri);
  await vscode.window.showTextDocument(uri, { selection: line ? new vscode.Range(line, 0, line, 0) : undefined });
  if (conflicts.length > 0) {
    const run = () => vscode.commands.executeCommand('merge-conflict.next');
    notifyWith(headline, notes, [{ title: l10n.t('Next Conflict'), run }], true);
    return;
  }
  // A notification with no button is cut to one line.
  const run = () => vscode.commands.executeCommand('velog.diff', uri);
  notifyWith(headline, notes, notes.length > 0 ? [{ title: l10n.t('Compare with Velog'), run }] : []);
}

export async function compare(context: Context, target?: unknown): Promise<void> {
  await context.blog.loadSignIn();
  const file = await fileNameOf(await requireFile(context, target), context.views);
  const differs = await quietly(context, (caller) => context.blog.compare({ file, caller }));
  if (!differs) notify('info', l10n.t('The file says the same as Velog.'));
}
