import * as vscode from 'vscode';

export interface Action {
  title: string;
  run(): unknown;
}

/** A notification turns `[text](command:…)` into a link that runs a command. A title or file name must not. */
export const inert = (text: string) => text.replaceAll('](', ']\u200b(');

/** Shows a notification, and does not wait for it. */
export function notify(level: 'info' | 'warning' | 'error', text: string, actions: Action[] = []): void {
  const { showInformationMessage, showWarningMessage, showErrorMessage } = vscode.window;
  const show = { info: showInformationMessage, warning: showWarningMessage, error: showErrorMessage }[level];
  void show(inert(text), ...actions.map(({ title }) => title)).then((clicked) =>
    actions.find(({ title }) => title === clicked)?.run(),
  );
}
