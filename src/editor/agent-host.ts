import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Host } from '../agent/host';
import { McpEndpoint } from '../agent/mcp-endpoint';
import type { Context } from './commands/context';
import { pullPost } from './commands/pull';
import { saveFile } from './commands/save-draft';
import { jobOn } from './commands/subject';
import { currentPermissions } from './settings';
import { inert, notify } from './ui/notify';
import { askPerson, showUntilEnded } from './ui/with-caller';
import { reached } from './walkthrough';
import { currentWorkspace, unsavedTexts } from './workspace';

/** Serves MCP from the same blog, locks and dialogs as the commands. */
export function openEndpoint(context: Context, version: string, bearer: string): McpEndpoint {
  const { blog, session, views, log } = context;
  const host: Host = {
    blog,
    version,
    permissions: currentPermissions,
    folders: () => [...currentWorkspace().folders],
    unsaved: unsavedTexts,
    loadSignIn: () => session.load(),
    readFile: async (file, workspace, caller) =>
      (await jobOn(context, vscode.Uri.file(file), caller, workspace)).file.text(),
    async saveFile(file, workspace, caller) {
      const uri = vscode.Uri.file(file);
      const hasUnsavedEdits = unsavedTexts().has(uri.fsPath);
      const saved = await saveFile(context, uri, workspace, caller);
      const text = l10n.t(
        'The file has unsaved edits in the editor. That text was sent, not the text on disk, and velog_id and velog_rev are only in the editor until the person saves it.',
      );
      return hasUnsavedEdits ? { ...saved, notes: [...saved.notes, { text, isWarning: true }] } : saved;
    },
    async pullPost(request) {
      const unsaved = unsavedTexts();
      const pulled = await pullPost(context, request);
      const text = l10n.t(
        'The file has unsaved edits in the editor, so the pull is only there until the person saves it.',
      );
      return unsaved.has(pulled.file) ? { ...pulled, notes: [...pulled.notes, { text, isWarning: true }] } : pulled;
    },
    ask: askPerson,
    showWork,
    warn: (text) => notify('warning', text),
    compare: (...texts) => views.compare(...texts),
    onDone: () => reached('agent'),
    log: (line) => log.info(line),
  };
  return new McpEndpoint(host, bearer);
}

const showWork: Host['showWork'] = (name, cancel) => {
  const shown: ReturnType<Host['showWork']> = { report: () => undefined, end: () => undefined };
  const title = l10n.t('Velog, for an agent ({0})', name);
  const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  void vscode.window.withProgress(options, (progress, token) => {
    const ended = new Promise<void>((resolve) => (shown.end = resolve));
    token.onCancellationRequested(() => {
      cancel();
      void showUntilEnded(ended);
    });
    shown.report = (message) => progress.report({ message: inert(message) });
    return ended;
  });
  return shown;
};
