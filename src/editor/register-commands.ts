import * as vscode from 'vscode';
import type { Session } from '../velog/session';
import type { Commands } from './commands';

export type { ExtensionContext } from 'vscode';

const NAMES: (keyof Commands)[] = ['signIn', 'signOut', 'newPost', 'saveDraft', 'uploadImage'];

/** The commands are a second bundle, with all the libraries, that is loaded when one is first run. */
export function registerCommands(context: vscode.ExtensionContext, session: Session): void {
  let loading: Promise<Commands> | undefined;
  const load = () => (loading ??= import('./commands').then(({ createCommands }) => createCommands(context, session)));
  for (const name of NAMES) {
    const run = async (...args: unknown[]) => (await load())[name](...args);
    context.subscriptions.push(vscode.commands.registerCommand(`velog.${name}`, run));
  }
}
