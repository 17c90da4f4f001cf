import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { choose, type Caller } from '../../blog/caller';
import { accountLine, paragraphs } from '../../blog/write/questions';
import { currentPermissions } from '../settings';

/** The explorer passes the file that was clicked, and then all that are selected. */
export function chosenUris(target: unknown, selection: unknown): vscode.Uri[] {
  const given: unknown[] = Array.isArray(selection) && selection.length > 1 ? selection : [target];
  return given.filter((uri) => uri instanceof vscode.Uri);
}

/** An agent can run commands, so a command must not be a way around a tool that is withheld. */
export async function confirmIfWithheld(
  tool: string,
  caller: Caller,
  message: string,
  username: string,
  button = l10n.t('Upload'),
) {
  const { readOnly, disabledTools } = currentPermissions();
  if (!readOnly && !disabledTools.includes(tool)) return;
  const why = l10n.t('You are asked because your settings keep agents from doing this, and an agent can run commands.');
  await choose(caller, { message, detail: paragraphs(why, accountLine(username)), buttons: [button] });
}
