import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Caller } from '../../blog/caller';
import type { Workspace } from '../../blog/disk/workspace';
import { Problem } from '../../blog/problem';
import type { SavedFile } from '../../blog/sync/file-saver';
import { asText, inputOf, visibilityOf } from '../../blog/write/content';
import { linkTo } from '../../blog/write/link';
import { brief } from '../../blog/write/questions';
import { openPostFile, unsavedTexts } from '../post-file';
import { notify, type Action } from '../ui/notify';
import { isCancellation, needsSignIn, reportFailure, showFlaws } from '../ui/report-failure';
import { currentWorkspace, withCaller } from '../ui/with-caller';
import { chosenUris, confirmIfWithheld } from './arguments';
import type { Context } from './context';

export async function saveDraft(context: Context, target?: unknown, selection?: unknown): Promise<void> {
  const uris = chosenUris(target ?? vscode.window.activeTextEditor?.document.uri, selection);
  if (uris.length === 0) {
    throw new Problem('file.none', { what: l10n.t('Open the Markdown file that you want to save to Velog.') });
  }
  await context.session.load();
  const { username } = context.blog.account();
  const saved: SavedFile[] = [];
  const failures: { uri: vscode.Uri; error: unknown }[] = [];
  await withCaller(context, async (caller) => {
    for (const uri of uris) {
      const workspace = currentWorkspace();
      try {
        await confirmIfWithheld(
          'save_file',
          caller,
          l10n.t('Save {0} to Velog?', workspace.label(uri.fsPath)),
          username,
        );
        saved.push(await saveFile(context, uri, workspace, caller));
      } catch (error) {
        failures.push({ uri, error });
        if (needsSignIn(error) || isCancellation(error)) break;
      }
    }
  });

  // VS Code shows only the first few of a burst of notifications, so those that matter most come first.
  const isBatch = uris.length > 1;
  if (isBatch) {
    const summary = l10n.t('{0} of {1} files are saved on Velog.', saved.length, uris.length);
    notify(saved.length < uris.length ? 'warning' : 'info', summary);
  }
  for (const { uri, error } of failures) {
    const name = isBatch ? vscode.workspace.asRelativePath(uri) : undefined;
    const rest = needsSignIn(error) ? uris.slice(uris.indexOf(uri)) : [uri];
    if (error instanceof Problem && error.flaws.length > 0) showFlaws(context, uri, error, name);
    else reportFailure(context, error, async () => vscode.commands.executeCommand('velog.saveDraft', uri, rest), name);
  }
  for (const each of saved) if (!isBatch || each.overwrote || each.notes.length > 0) announce(context, each);
}

/** What Save as Draft and an agent's `save_file` both do. */
export async function saveFile(context: Context, uri: vscode.Uri, workspace: Workspace, caller: Caller) {
  const { blog, marks, allowedFiles } = context;
  const file = await openPostFile(uri, { workspace, caller, username: blog.account().username, allowedFiles });
  marks.clear(uri);
  return blog.saveFile({ file, workspace, unsaved: unsavedTexts(), caller });
}

function announce({ views }: Context, { action, post, before, overwrote, notes }: SavedFile): void {
  const visibility = visibilityOf(post);
  const title = brief(post.title);
  const headline =
    action === 'unchanged'
      ? l10n.t('"{0}" is already up to date on Velog.', title)
      : {
          draft: l10n.t('Saved the draft "{0}".', title),
          private: l10n.t('Updated the private post "{0}".', title),
          public: l10n.t('Updated the public post "{0}".', title),
        }[visibility];
  const address = linkTo(post);
  const label = visibility === 'draft' ? l10n.t('Open Draft') : l10n.t('Open Post');
  const actions: Action[] = [
    { title: label, run: () => vscode.env.openExternal(vscode.Uri.parse(address)) },
    { title: l10n.t('Copy Link'), run: () => vscode.env.clipboard.writeText(address) },
  ];
  if (overwrote && before) {
    const text = asText(inputOf(before), before.series?.name);
    actions.push({ title: l10n.t('Show Replaced Version'), run: () => views.show(l10n.t('Replaced version'), text) });
  }
  const level = notes.some(({ isWarning }) => isWarning) ? 'warning' : 'info';
  notify(level, [headline, ...notes.map(({ text }) => text)].join(' '), actions);
}
