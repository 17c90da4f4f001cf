import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { Problem } from '../../blog';
import type { Account } from '../../velog/session';
import { notify } from '../ui/notify';
import type { Context } from './context';
import { hideCookie } from './show-cookie';

/** Resolves with true once the person has signed in, and with false when they close the box. */
export async function signIn({ blog }: Context): Promise<boolean> {
  const box = vscode.window.createInputBox();
  const closed = new AbortController();
  box.title = l10n.t('Sign in to Velog');
  box.placeholder = l10n.t('Paste the refresh_token cookie');
  box.prompt = l10n.t(
    'In a browser that is signed in to velog.io, open the developer tools (F12), then Application (or Storage) › Cookies, and copy the value of refresh_token.',
  );
  box.password = true;
  box.buttons = [{ iconPath: new vscode.ThemeIcon('question'), tooltip: l10n.t('Where is the cookie?') }];
  box.onDidTriggerButton(() => vscode.commands.executeCommand('velog.showCookie'));
  // The person leaves for their browser while the box is open.
  box.ignoreFocusOut = true;

  const account = await new Promise<Account | undefined>((resolve, reject) => {
    const check = async () => {
      if (box.busy || box.value.trim() === '') return;
      box.busy = true;
      try {
        resolve(await blog.signIn(box.value, closed.signal));
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        box.validationMessage = error.message;
      } finally {
        box.busy = false;
      }
    };
    box.onDidAccept(() => check().catch(reject));
    box.onDidChangeValue(() => (box.validationMessage = undefined));
    box.onDidHide(() => {
      resolve(undefined);
      closed.abort();
    });
    box.show();
  }).finally(() => box.dispose());

  if (!account) return false;
  hideCookie();
  notify('info', l10n.t('Signed in to Velog as @{0}.', account.username));
  return true;
}

export async function signOut({ session }: Context): Promise<void> {
  await session.signOut();
  notify('info', l10n.t('Signed out of Velog. The token has been removed from this editor.'));
}
