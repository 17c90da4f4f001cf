import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { Compared, isCancellation, needsSignIn, Problem, wasAborted } from '../../blog';
import { maskTokens } from '../../velog/token';
import type { Context } from '../commands/context';
import { signIn } from '../commands/sign-in';
import { notify } from './notify';

/** VS Code cuts a notification off at 1,000 characters. */
const LONGEST_NOTIFICATION = 950;
/** A native dialog does not scroll. */
const MOST_FLAWS_IN_A_DIALOG = 30;

export const messageOf = (error: unknown) => maskTokens(error instanceof Error ? error.message : String(error));

export const logFailure = ({ log }: Context, error: unknown) =>
  log.error(maskTokens(error instanceof Error ? (error.stack ?? error.message) : String(error)));

const naming = (name: string | undefined, message: string) => (name ? l10n.t('{0}: {1}', name, message) : message);

/** Tells the person why a command stopped. `name` is the file, when there were several. */
export function reportFailure(context: Context, error: unknown, retry: () => Promise<unknown>, name?: string): void {
  if (error instanceof Compared) {
    notify('info', error.message, [{ title: l10n.t('Continue…'), run: retry }]);
  }
  if (wasAborted(error)) notify('info', l10n.t('Cancelled. Nothing more was sent to Velog.'));
  if (isCancellation(error)) return;
  const { log } = context;
  const showLog = { title: l10n.t('Show Log'), run: () => log.show(true) };
  if (!(error instanceof Problem)) {
    logFailure(context, error);
    notify('error', l10n.t('Velog Writer could not finish: {0}', messageOf(error)), [showLog]);
    return;
  }
  log.warn(`${error.code}: ${error.message}`);
  if (needsSignIn(error)) {
    const run = () =>
      signIn(context).then(
        (isSignedIn) => isSignedIn && retry(),
        (failure: unknown) => reportFailure(context, failure, retry),
      );
    notify('warning', error.message, [{ title: l10n.t('Sign In'), run }]);
  } else {
    const check = {
      title: l10n.t('Check Connection'),
      run: () => vscode.commands.executeCommand('velog.checkConnection'),
    };
    const isOnTheWay = /^velog\.(changed|empty-reply|strange-reply|unreachable|timeout)$/.test(error.code);
    notify('error', naming(name, error.message), isOnTheWay ? [check, showLog] : [showLog]);
  }
}

/** One message with every problem and its line. */
export function showFlaws({ marks, log }: Context, uri: vscode.Uri, problem: Problem, name?: string): void {
  const { flaws } = problem;
  const message = naming(name, problem.message);
  marks.show(uri, flaws);
  const lines = flaws.map((flaw) => `• ${l10n.t('Line {0}: {1}', flaw.line, flaw.message)}`);
  const whole = [message, ...lines].join('\n');
  log.warn(whole);
  const title = l10n.t('Show Problems');
  const run = () => vscode.commands.executeCommand('workbench.panel.markers.view.focus');
  if (whole.length <= LONGEST_NOTIFICATION) {
    notify('error', whole, [{ title, run }]);
    return;
  }
  const rest = lines.splice(MOST_FLAWS_IN_A_DIALOG);
  if (rest.length > 0) {
    const numbers = flaws.slice(MOST_FLAWS_IN_A_DIALOG).map(({ line }) => line);
    lines.unshift(
      l10n.t('Show Problems lists these and {0} more, on lines {1}.', rest.length, [...new Set(numbers)].join(', ')),
    );
  }
  void vscode.window
    .showErrorMessage(message, { modal: true, detail: lines.join('\n') }, title)
    .then((clicked) => clicked && run());
}
