import { setTimeout } from 'node:timers/promises';
import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { choiceLabels, type Caller, type Choice, type Question } from '../../blog';
import type { Context } from '../commands/context';
import { inert } from './notify';
import { reviewInEditor } from './review';
import type { TextViews } from './text-views';

/** Work that can be stopped has stopped by then. */
const STOPPING_MS = 200;

/** A review lasts until its question is settled, or its work is cancelled. */
export async function askPerson(
  views: TextViews,
  { message, detail, choices }: Question,
  signal: AbortSignal,
): Promise<Choice | undefined> {
  const buttons = choices.map((choice) => ({ choice, title: choiceLabels()[choice] }));
  const answer = (await vscode.window.showWarningMessage(message, { modal: true, detail }, ...buttons))?.choice;
  if (answer === 'review' && !signal.aborted) signal.addEventListener('abort', () => void views.closeReview());
  else if (choices.includes('review')) await views.closeReview();
  return answer;
}

/** Runs work for the person at the editor, with cancellable progress and modal dialogs. */
export async function withCaller<Result>(
  { views }: Context,
  work: (caller: Caller) => Promise<Result>,
  location = vscode.ProgressLocation.Notification,
) {
  const options = { location, title: l10n.t('Velog'), cancellable: true };
  return vscode.window.withProgress(options, (progress, token) => {
    const cancellation = new AbortController();
    const working = work({
      signal: cancellation.signal,
      report: (message) => progress.report({ message: inert(message) }),
      ask: (question) => askPerson(views, question, cancellation.signal),
      compare: (title, onVelog, toSend) => views.compare(title, onVelog, toSend),
      review: reviewInEditor(views, progress),
    });
    token.onCancellationRequested(() => {
      cancellation.abort();
      void showUntilEnded(working);
    });
    return working;
  });
}

/** VS Code takes the progress away at a click on Cancel, but a write or an upload that is on its way goes on. */
export async function showUntilEnded(working: Promise<unknown>): Promise<void> {
  const ended = Promise.allSettled([working]);
  if (await Promise.race([ended, setTimeout(STOPPING_MS)])) return;
  // A notification with no button is cut to one line.
  const title = l10n.t('Velog: Too late to cancel this step. Waiting…');
  await vscode.window.withProgress({ location: vscode.ProgressLocation.Notification, title }, () => ended);
}

/** For a step that takes a moment, whose progress belongs in the status bar. */
export const quietly = <Result>(context: Context, work: (caller: Caller) => Promise<Result>) =>
  withCaller(context, work, vscode.ProgressLocation.Window);
