import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Caller, Question } from '../../blog/caller';
import type { Context } from '../commands/context';
import { inert } from './notify';

export const askPerson = async ({ message, detail, buttons }: Question) =>
  vscode.window.showWarningMessage(message, { modal: true, detail }, ...buttons);

/** Runs work for the person at the editor, with cancellable progress and modal dialogs. */
export async function withCaller<Result>(
  { views }: Context,
  work: (caller: Caller) => Promise<Result>,
  location = vscode.ProgressLocation.Notification,
) {
  const options = { location, title: l10n.t('Velog'), cancellable: true };
  return vscode.window.withProgress(options, (progress, token) => {
    const cancellation = new AbortController();
    token.onCancellationRequested(() => cancellation.abort());
    return work({
      signal: cancellation.signal,
      report: (message) => progress.report({ message: inert(message) }),
      ask: askPerson,
      compare: (title, onVelog, toSend) => views.compare(title, onVelog, toSend),
    });
  });
}

/** For a step that takes a moment, whose progress belongs in the status bar. */
export const quietly = <Result>(context: Context, work: (caller: Caller) => Promise<Result>) =>
  withCaller(context, work, vscode.ProgressLocation.Window);
