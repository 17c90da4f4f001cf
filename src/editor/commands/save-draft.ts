import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Caller } from '../../blog/caller';
import type { Workspace } from '../../blog/disk/workspace';
import { endsBatch, needsSignIn } from '../../blog/ends-batch';
import { Declined, Problem, PullWanted } from '../../blog/problem';
import type { SavedFile } from '../../blog/sync/file-saver';
import { openPostFile } from '../open-post-file';
import { announceSave, notingLateCancel } from '../ui/announce-save';
import { notify } from '../ui/notify';
import { reportFailure, showFlaws } from '../ui/report-failure';
import { withCaller } from '../ui/with-caller';
import { reached } from '../walkthrough';
import { currentWorkspace, unsavedTexts } from '../workspace';
import { chosenUris } from './arguments';
import type { Context } from './context';
import { pull } from './pull';
import { fileFor } from './subject';
import { confirmIfWithheld } from './withheld';

export async function saveDraft(context: Context, target?: unknown, selection?: unknown): Promise<void> {
  const uris = chosenUris(await fileFor(context, target), selection);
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
        if (endsBatch(error)) break;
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
    if (error instanceof PullWanted) await pull(context, uri);
    else if (error instanceof Problem && error.flaws.length > 0) showFlaws(context, uri, error, name);
    else reportFailure(context, error, async () => vscode.commands.executeCommand('velog.saveDraft', uri, rest), name);
  }
  for (const each of saved)
    if (!isBatch || each.overwrote || each.notes.length > 0)
      announceSave(context.views, each, isBatch ? undefined : uris[0]);
}

/** What Save as Draft, Publish and an agent's `save_file` all do. */
export async function saveFile(
  context: Context,
  uri: vscode.Uri,
  workspace: Workspace,
  caller: Caller,
  publishes = false,
) {
  const { blog, marks, views, allowedFiles } = context;
  const file = await openPostFile(uri, { workspace, caller, sender: blog.account().username, allowedFiles }, views);
  marks.clear(uri);
  const request = { file, workspace, unsaved: unsavedTexts(), caller, publishes };
  const saved = await blog.saveFile(request).catch((error: unknown) => {
    if (error instanceof Declined) marks.show(uri, error.flaws);
    throw error;
  });
  reached('draft');
  return notingLateCancel(saved, caller);
}
