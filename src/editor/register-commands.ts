import * as vscode from 'vscode';
import type { Session } from '../velog/session';
import type { Loaded } from './commands';

export type { ExtensionContext } from 'vscode';
export type Load = () => Promise<Loaded>;

const NAMES = [
  'signIn',
  'signOut',
  'newPost',
  'saveDraft',
  ...(['publish', 'unpublish', 'pull', 'diff', 'restore', 'search'] as const),
  ...(['open', 'openOnVelog', 'insertLink', 'postActions', 'refresh', 'loadMore'] as const),
  'uploadImage',
  'preview',
  'previewDiagram',
  'createCover',
  ...(['backup', 'verifyBackup', 'stats'] as const),
  'showPermissions',
] as const;

/** The commands and the MCP server are a second bundle, with all the libraries, that is loaded on first use. */
export function lazyBundle(context: vscode.ExtensionContext, session: Session): Load {
  let loading: Promise<Loaded> | undefined;
  return () => (loading ??= import('./commands').then(({ load }) => load(context, session)));
}

export function registerCommands({ subscriptions }: vscode.ExtensionContext, load: Load): void {
  for (const name of NAMES) {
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
