import * as vscode from 'vscode';
import { Session } from '../velog/session';

const SECRET = 'velog.signIn';

/** Keeps the sign-in in SecretStorage, follows other windows, and shows the account in the status bar. */
export function followAccount({ secrets, subscriptions }: vscode.ExtensionContext): Session {
  const item = vscode.window.createStatusBarItem('account', vscode.StatusBarAlignment.Left);
  item.name = vscode.l10n.t('Velog Account');
  const show = () => showAccount(item, session);
  const session = new Session({
    read: () => secrets.get(SECRET),
    write: (value) => secrets.store(SECRET, value),
    clear: () => secrets.delete(SECRET),
  });
  session.listeners.add(show);
  // A locked keychain fails here quietly. The next command loads again, and reports it.
  const load = () => void session.load().catch(show);
  subscriptions.push(item, secrets.onDidChange(load), vscode.window.onDidChangeActiveTextEditor(show));
  load();
  return session;
}

function showAccount(item: vscode.StatusBarItem, { account, expired }: Session): void {
  const { l10n } = vscode;
  item.backgroundColor = expired ? new vscode.ThemeColor('statusBarItem.warningBackground') : undefined;
  item.command = 'velog.signIn';
  if (!account) {
    item.text = `$(account) ${l10n.t('Sign in to Velog')}`;
    item.tooltip = undefined;
  } else if (expired) {
    item.text = `$(warning) ${l10n.t('Velog: @{0} (sign-in expired)', account.username)}`;
    item.tooltip = l10n.t('Sign in again');
  } else {
    item.text = `$(account) ${l10n.t('Velog: @{0}', account.username)}`;
    item.tooltip = l10n.t('Show Velog commands');
    item.command = { title: item.tooltip, command: 'workbench.action.quickOpen', arguments: ['>Velog: '] };
  }
  if (account || vscode.window.activeTextEditor?.document.languageId === 'markdown') item.show();
  else item.hide();
}
