import * as vscode from 'vscode';
import type { Loaded } from './commands';
import type { Load } from './lazy-bundle';

export type { ExtensionContext } from 'vscode';
type Name = keyof Loaded['commands'];

/** What the view, the status bar, the walkthrough and the pages run. The manifest lists all other commands. */
const UNLISTED: Name[] = [
  'open',
  'postActions',
  'loadMore',
  'showCookie',
  'tryDiagram',
  'askAgent',
  'renewSignIn',
  'runTrial',
  'copyReport',
  'resumeChange',
  'fixFindings',
  'openComment',
];

export function registerCommands({ extension, subscriptions }: vscode.ExtensionContext, load: Load): void {
  const { contributes } = extension.packageJSON as { contributes: { commands: { command: string }[] } };
  const listed = contributes.commands.map(({ command }) => command.replace('velog.', '') as Name);
  for (const name of [...listed, ...UNLISTED]) {
    const run = async (target?: unknown, more?: unknown) => (await load()).commands[name](target, more);
    subscriptions.push(vscode.commands.registerCommand(`velog.${name}`, run));
  }
}
