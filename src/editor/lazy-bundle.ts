import * as vscode from 'vscode';
import type { Session } from '../velog/session';
import type { Loaded } from './commands';

export type Load = () => Promise<Loaded>;

/** The commands and the MCP server are a second bundle, with all the libraries, that is loaded on first use. */
export function lazyBundle(context: vscode.ExtensionContext, session: Session): Load {
  let loading: Promise<Loaded> | undefined;
  return () => (loading ??= import('./commands').then(({ load }) => load(context, session)));
}
