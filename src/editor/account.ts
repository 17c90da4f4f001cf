import * as vscode from 'vscode';
import { Session } from '../velog/session';

const SECRET = 'velog.signIn';
const WARNED_OF = 'lapseWarnedOf';

/** Keeps the sign-in in SecretStorage, follows other windows, and shows the account in the status bar. */
export function followAccount({ secrets, subscriptions, globalState }: vscode.ExtensionContext): Session {
  const item = vscode.window.createStatusBarItem('account', vscode.StatusBarAlignment.Left);
  item.name = vscode.l10n.t('Velog Account');
  const show = () => showAccount(item, session);
  const session = new Session({
    read: () => secrets.get(SECRET),
    write: (value) => secrets.store(SECRET, value),
    clear: () => secrets.delete(SECRET),
  });
  session.listeners.add(show).add(() => warnOfLapse(session, globalState));
  // A locked keychain fails here quietly. The next command loads again, and reports it.
  const load = () => void session.load().catch(show);
  subscriptions.push(item, secrets.onDidChange(load), vscode.window.onDidChangeActiveTextEditor(show));
  load();
  return session;
}

/** Once for each token. The status bar goes on showing it. */
function warnOfLapse(session: Session, memory: vscode.Memento): void {
  if (!session.isLapsing() || memory.get(WARNED_OF) === session.expiresAt) return;
  void memory.update(WARNED_OF, session.expiresAt);
  const { l10n } = vscode;
  const message = l10n.t('Your Velog sign-in will expire soon. Days left: {0}.', session.daysLeft() ?? 0);
  void vscode.window
    .showWarningMessage(message, l10n.t('Stay Signed In'))
    .then((clicked) => clicked && vscode.commands.executeCommand('velog.renewSignIn'));
}

function showAccount(item: vscode.StatusBarItem, session: Session): void {
  const [{ l10n }, { account, expired }, isLapsing] = [vscode, session, session.isLapsing()];
  item.backgroundColor = expired || isLapsing ? new vscode.ThemeColor('statusBarItem.warningBackground') : undefined;
  item.command = 'velog.signIn';
  if (!account) {
    item.text = `$(account) ${l10n.t('Sign in to Velog')}`;
    item.tooltip = undefined;
  } else if (expired) {
    item.text = `$(warning) ${l10n.t('Velog: @{0} (sign-in expired)', account.username)}`;
    item.tooltip = l10n.t('Sign in again');
  } else if (isLapsing) {
    item.text = `$(warning) ${l10n.t('Velog: @{0} (days left: {1})', account.username, session.daysLeft() ?? 0)}`;
    item.tooltip = l10n.t('Stay Signed In');
    item.command = 'velog.renewSignIn';
  } else {
    item.text = `$(account) ${l10n.t('Velog: @{0}', account.username)}`;
    item.tooltip = l10n.t('Show Velog commands');
    item.command = { title: item.tooltip, command: 'workbench.action.quickOpen', arguments: ['>Velog: '] };
  }
  if (account || vscode.window.activeTextEditor?.document.languageId === 'markdown') item.show();
  else item.hide();
}
