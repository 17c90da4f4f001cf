import * as vscode from 'vscode';
import type { Note } from '../../blog';

export interface Action {
  title: string;
  run(): unknown;
}

/** A notification turns `[text](command:…)` into a link that runs a command. A title or file name must not. */
export const inert = (text: string) => text.replaceAll('](', ']\u200b(');

/** A result with the notes that go with it. */
export function notifyWith(headline: string, notes: readonly Note[], actions: Action[] = [], isWarning = false): void {
  const level = isWarning || notes.some((note) => note.isWarning) ? 'warning' : 'info';
  notify(level, [headline, ...notes.map(({ text }) => text)].join(' '), actions);
}

/** Shows a notification, and does not wait for it. */
export function notify(level: 'info' | 'warning' | 'error', text: string, actions: Action[] = []): void {
  const { showInformationMessage, showWarningMessage, showErrorMessage } = vscode.window;
  const show = { info: showInformationMessage, warning: showWarningMessage, error: showErrorMessage }[level];
  void show(inert(text), ...actions.map(({ title }) => title)).then((clicked) =>
    actions.find(({ title }) => title === clicked)?.run(),
  );
}
