import * as l10n from '@vscode/l10n';
import { choose, type Caller } from '../../blog/caller';
import { accountLine, paragraphs } from '../../blog/wording';
import { currentPermissions } from '../settings';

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
