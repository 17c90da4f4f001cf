import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Caller } from '../../blog/caller';
import type { PostPull } from '../../blog/pull/post-files';
import type { Pulled } from '../../blog/pull/puller';
import { brief } from '../../blog/wording';
import { isSavedPost } from '../checks/is-post';
import { textOf } from '../document-text';
import { pickPost } from '../posts/picker';
import { notify, notifyWith } from '../ui/notify';
import { quietly, withCaller } from '../ui/with-caller';
import { activeUri, currentWorkspace, unsavedTexts } from '../workspace';
import type { Context } from './context';
import { fileFor, jobOn, postIdOf, requireFile, showingFlaws } from './subject';
import { confirmIfWithheld } from './withheld';

export async function pull(context: Context, target?: unknown): Promise<void> {
  const { blog, session } = context;
  await session.load();
  const { username } = blog.account();
  const confirm = (caller: Caller) =>
    confirmIfWithheld(
      'pull_post',
      caller,
      l10n.t('Pull this post from Velog into its file?'),
      username,
      l10n.t('Pull'),
    );

  const isPicked = target === undefined && !postIdOf(target) && !(await isPostInFront());
  const postId = isPicked ? (await pickPost(context, { title: l10n.t('Pull a post') }))?.post.id : postIdOf(target);
  if (isPicked && !postId) return;
  const subject = postId ? { postId } : target;
  if (postId && !(await fileFor(context, subject))) {
    const { file, ...pulled } = await withCaller(context, async (caller) => {
      await confirm(caller);
      return pullPost(context, { id: postId, workspace: currentWorkspace(), caller });
    });
    return announce(context, vscode.Uri.file(file), pulled);
  }
  const uri = await requireFile(context, subject);
  const pulling = withCaller(context, async (caller) => {
    const job = await jobOn(context, uri, caller);
    await confirm(caller);
    return blog.files.pull(job);
  });
  const pulled = await showingFlaws(context, uri, pulling);
  if (pulled) await announce(context, uri, pulled);
}

/** What Pull and an agent's `pull_post` both do for a post. */
export const pullPost = (context: Context, request: Omit<PostPull, 'open' | 'unsaved'>) =>
  context.blog.files.pullPost({
    ...request,
    unsaved: unsavedTexts(),
    open: async (file) => (await jobOn(context, vscode.Uri.file(file), request.caller, request.workspace)).file,
  });

async function isPostInFront(): Promise<boolean> {
  const uri = activeUri();
  const document = uri && (await vscode.workspace.openTextDocument(uri));
  return document?.languageId === 'markdown' && isSavedPost(await textOf(document));
}

async function announce({ views }: Context, uri: vscode.Uri, { action, post, conflicts, notes }: Pulled) {
  const [title, name] = [brief(post.title), vscode.workspace.asRelativePath(uri)];
  const line = conflicts[0] && conflicts[0] - 1;
  await views.closeComparisons(uri);
  await vscode.window.showTextDocument(uri, { selection: line ? new vscode.Range(line, 0, line, 0) : undefined });
  if (conflicts.length > 0) {
    const headline = l10n.t(
      'Pulled "{0}". Both sides changed the same lines, so resolve the conflicts (line {1}) before you save it to Velog.',
      title,
      brief(conflicts.join(', '), 40),
    );
    const run = () => vscode.commands.executeCommand('merge-conflict.next');
    notifyWith(headline, notes, [{ title: l10n.t('Next Conflict'), run }], true);
    return;
  }
  const headline = {
    created: l10n.t('Pulled "{0}" into the new file {1}.', title, name),
    updated: l10n.t('Pulled the changes to "{0}".', title),
    unchanged: l10n.t('"{0}" has nothing new on Velog.', title),
  }[action];
  // A notification with no button is cut to one line.
  const run = () => vscode.commands.executeCommand('velog.diff', uri);
  notifyWith(headline, notes, notes.length > 0 ? [{ title: l10n.t('Compare with Velog'), run }] : []);
}

export async function compare(context: Context, target?: unknown): Promise<void> {
  await context.session.load();
  const uri = await requireFile(context, target);
  const differs = await quietly(context, async (caller) =>
    context.blog.files.compare(await jobOn(context, uri, caller)),
  );
  if (!differs) notify('info', l10n.t('The file says the same as Velog.'));
}
