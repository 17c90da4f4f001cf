import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { choose } from '../../blog/caller';
import { accountLine, brief, paragraphs } from '../../blog/wording';
import { isPost } from '../checks/is-post';
import { quietly } from '../ui/with-caller';
import { chosenUris } from './arguments';
import type { Context } from './context';
import { saveDraft } from './save-draft';
import { fileFor } from './subject';

/** The explorer's Save as Draft. Its menu cannot tell a post from a README, so this asks about all that are not posts. */
export async function saveSelected(context: Context, target?: unknown, selection?: unknown): Promise<void> {
  const others: string[] = [];
  const uri = await fileFor(context, target);
  for (const each of chosenUris(uri, selection)) {
    const document = await Promise.resolve(vscode.workspace.openTextDocument(each)).catch(() => undefined);
    if (!document || !isPost(context, document)) others.push(vscode.workspace.asRelativePath(each));
  }
  if (others.length > 0) {
    await context.session.load();
    const question = {
      message:
        others.length === 1
          ? l10n.t('Make a Velog draft of this file?')
          : l10n.t('Make Velog drafts of these {0} files?', others.length),
      detail: paragraphs(
        brief(others.join(', '), 600),
        l10n.t(
          'Only you can see a draft, but its images are public to anyone with their address, and can never be deleted.',
        ),
        accountLine(context.blog.account().username),
      ),
      buttons: [l10n.t('Upload')],
    };
    await quietly(context, (caller) => choose(caller, question));
  }
  await saveDraft(context, uri, selection);
}
