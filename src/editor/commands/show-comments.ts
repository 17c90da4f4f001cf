import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { commentsPage } from '../ui/comments-page';
import { showPage } from '../ui/show-page';
import { withCaller } from '../ui/with-caller';
import type { Context } from './context';

export async function showComments(context: Context): Promise<void> {
  await context.blog.loadSignIn();
  const { threads, incompleteBecause } = await withCaller(context, (caller) => context.blog.listComments({ caller }));
  const html = commentsPage(threads, incompleteBecause, vscode.env.language);
  showPage({ kind: 'velog.comments', title: l10n.t('Velog: Comments'), html }, { enableFindWidget: true });
}
