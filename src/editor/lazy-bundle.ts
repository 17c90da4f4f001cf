import { readdir } from 'node:fs/promises';
import * as vscode from 'vscode';
import type { Session } from '../velog/session';
import type { Loaded } from './commands';

export type Load = () => Promise<Loaded>;

/** The commands and the MCP server are a second bundle, with all the libraries, that is loaded on first use. */
export function lazyBundle(context: vscode.ExtensionContext, session: Session): Load {
  let loading: Promise<Loaded> | undefined;
  return () => (loading ??= import('./commands').then(({ load }) => load(context, session)));
}

/** The core moves what release 0.1.0 stored here, and other editors should not have to wait for a command to do that. */
export function loadForFormerState({ globalStorageUri }: vscode.ExtensionContext, load: Load): void {
  readdir(globalStorageUri.fsPath).then(
    (names) => void (names.some((name) => name !== 'relay') && load()),
    () => undefined,
  );
}
