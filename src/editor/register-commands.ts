import * as vscode from 'vscode';
import type { Session } from '../velog/session';
import type { Loaded } from './commands';

export type { ExtensionContext } from 'vscode';
export type Load = () => Promise<Loaded>;
type Name = keyof Loaded['commands'];

/** What the view, the status bar and the walkthrough run. The manifest lists all other commands. */
const UNLISTED: Name[] = ['open', 'postActions', 'loadMore', 'showCookie', 'tryDiagram', 'askAgent'];

/** The commands and the MCP server are a second bundle, with all the libraries, that is loaded on first use. */
export function lazyBundle(context: vscode.ExtensionContext, session: Session): Load {
  let loading: Promise<Loaded> | undefined;
  return () => (loading ??= import('./commands').then(({ load }) => load(context, session)));
}

export function registerCommands({ extension, subscriptions }: vscode.ExtensionContext, load: Load): void {
  const { contributes } = extension.packageJSON as { contributes: { commands: { command: string }[] } };
  const listed = contributes.commands.map(({ command }) => command.replace('velog.', '') as Name);
  for (const name of [...listed, ...UNLISTED]) {
    const run = async (target?: unknown, more?: unknown) => (await load()).commands[name](target, more);
    subscriptions.push(vscode.commands.registerCommand(`velog.${name}`, run));
  }
}

export function registerLenses({ subscriptions }: vscode.ExtensionContext, load: Load): void {
  // Only a post that mentions a diagram is worth loading the second bundle for.
  const provideCodeLenses = async (document: vscode.TextDocument) =>
    /mermaid|velog[-_]diagram/i.test(document.getText()) ? (await load()).diagramLenses(document) : [];
  subscriptions.push(vscode.languages.registerCodeLensProvider({ language: 'markdown' }, { provideCodeLenses }));
}
