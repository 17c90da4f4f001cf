import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import type { SyncStatus } from '../../blog';
import type { Changes } from '../checks/changes';
import type { Context } from '../commands/context';
import { debounced } from '../debounce';
import { logFailure } from '../ui/report-failure';
import { activeUri } from '../workspace';
import { hiddenAdvice, stateWords, visibilityName } from './wording';

/** Nothing, unless the document is a post's file. */
export async function statusOf({ blog }: Context, uri: vscode.Uri | undefined): Promise<SyncStatus | undefined> {
  const document = vscode.workspace.textDocuments.find((open) => open.uri.toString() === uri?.toString());
  const isOnDisk = document?.uri.scheme === 'file';
  if (document?.languageId !== 'markdown' || !(isOnDisk || document.isUntitled)) return undefined;
  const file = isOnDisk ? document.uri.fsPath : undefined;
  return blog.syncStatus({ text: document.getText(), file });
}

export const summaryOf = ({ post, state, wasHidden, isChecked }: SyncStatus) =>
  [
    post && state !== 'deleted' && visibilityName(post.visibility, wasHidden),
    state === 'in-sync' && !isChecked ? l10n.t('no changes here') : stateWords(state).name,
  ]
    .filter(Boolean)
    .join(' · ');

/** Shows the active file's state in the status bar. It never asks Velog. */
export function followActiveFile(context: Context, changes: Changes): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('post', vscode.StatusBarAlignment.Left, -1);
  item.name = l10n.t('Velog Post');
  item.command = 'velog.postActions';
  const show = async () => {
    const status = await statusOf(context, activeUri());
    if (!status) {
      item.hide();
      return;
    }
    const { state, wasHidden, isChecked } = status;
    const needsCare = wasHidden || ['both', 'conflicts', 'deleted'].includes(state);
    item.text = `$(${wasHidden ? 'warning' : stateWords(state).icon}) ${summaryOf(status)}`;
    item.backgroundColor = needsCare ? new vscode.ThemeColor('statusBarItem.warningBackground') : undefined;
    item.tooltip = [
      wasHidden && hiddenAdvice(),
      isChecked ? l10n.t('As last seen on Velog.') : l10n.t("As of this file's last sync."),
      l10n.t('Click to check with Velog and choose what to do.'),
    ]
      .filter(Boolean)
      .join(' ');
    item.show();
  };
  const update = debounced(200, show, (error) => logFailure(context, error));
  update.trigger();
  return vscode.Disposable.from(
    item,
    update,
    changes.onDidChange(update.trigger),
    vscode.window.tabGroups.onDidChangeTabGroups(update.trigger),
    vscode.window.onDidChangeActiveTextEditor(update.trigger),
    vscode.window.onDidChangeWindowState(update.trigger),
    vscode.workspace.onDidChangeTextDocument(({ document }) => document.languageId === 'markdown' && update.trigger()),
  );
}
