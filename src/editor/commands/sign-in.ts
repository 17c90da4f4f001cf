import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { Problem, wantsNewLink } from '../../blog';
import type { Account } from '../../velog/session';
import { mayBeShown } from '../../velog/sign-in-text';
import { notify } from '../ui/notify';
import type { Context } from './context';
import { hideCookie } from './show-cookie';

/** Resolves with true once the person has signed in, and with false when they close the box. */
export async function signIn({ blog }: Context): Promise<boolean> {
  const box = vscode.window.createInputBox();
  const closed = new AbortController();
  const flow = blog.openSignInBox({ isTyped: true, signal: closed.signal });
  const cookie = { iconPath: new vscode.ThemeIcon('question'), tooltip: l10n.t('Sign in with a cookie instead') };
  const another = { iconPath: new vscode.ThemeIcon('mail'), tooltip: l10n.t('Send another link') };
  /** Enter in the empty box sends another link only after one has failed. */
  let offersAnother = false;
  const reset = () => {
    const isWaiting = flow.mailedTo !== undefined;
    box.placeholder = isWaiting
      ? l10n.t('Paste the link from the mail')
      : l10n.t('E-mail address, sign-in link or refresh_token cookie');
    box.prompt = flow.prompt;
    box.buttons = isWaiting ? [another, cookie] : [cookie];
    box.password = true;
    box.value = '';
  };
  box.title = l10n.t('Sign in to Velog');
  // The person leaves for their mail while the box is open.
  box.ignoreFocusOut = true;
  reset();

  const account = await new Promise<Account | undefined>((resolve, reject) => {
    const attempt = async (work: () => Promise<Account | undefined>) => {
      if (box.busy) return;
      box.busy = true;
      try {
        const signedIn = await work();
        if (signedIn) {
          resolve(signedIn);
          return;
        }
        [offersAnother, box.validationMessage] = [false, undefined];
        reset();
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        offersAnother = wantsNewLink(error) && flow.mailedTo !== undefined;
        const offer = offersAnother
          ? l10n.t('For another link, press Enter.')
          : l10n.t('For another link, type your e-mail address.');
        // A link works once, so it is not left there to be sent again.
        if (error.code.startsWith('link.')) reset();
        box.validationMessage = wantsNewLink(error) ? `${error.message} ${offer}` : error.message;
      } finally {
        box.busy = false;
      }
    };
    const sendAnother = () => attempt(() => flow.sendAnother()).catch(reject);
    box.onDidAccept(() => {
      if (box.value.trim() !== '') attempt(() => flow.take(box.value)).catch(reject);
      else if (offersAnother) void sendAnother();
    });
    box.onDidTriggerButton((button) =>
      button === another ? sendAnother() : vscode.commands.executeCommand('velog.showCookie'),
    );
    box.onDidChangeValue((value) => {
      if (box.password === mayBeShown(value, flow.mailedTo !== undefined)) box.password = !box.password;
      if (value !== '') box.validationMessage = undefined;
    });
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

/** Velog renews a token that is used. Where it does not, a new sign-in is the only way. */
export async function renewSignIn(context: Context): Promise<void> {
  await context.blog.renewSignIn();
  if (context.session.isLapsing()) await signIn(context);
  else notify('info', l10n.t('The sign-in has been renewed. Days left: {0}.', context.session.daysLeft() ?? 0));
}

export async function signOut({ session }: Context): Promise<void> {
  await session.signOut();
  notify('info', l10n.t('Signed out of Velog. The token has been removed from this editor.'));
}
