import * as l10n from '@vscode/l10n';
import type { Host } from '../model/host';
import { choose, type Choice } from '../model/question';
import { accountLine, paragraphs } from '../model/wording';
import type { Remote } from '../remote/own-post';
import type { Lock } from '../store/locks';
import { fileKey } from '../store/sync-records';
import type { Scope } from '../workspace/confine';
import type { PostFile } from '../workspace/post-file';

/** One piece of work for one caller, with the workspace as it is at the start. */
export interface Job extends Remote, Scope {
  host: Host;
  /** Real paths out of bounds that the person has agreed to send. */
  allowedFiles: Set<string>;
  /** The posts that files with no `velog_id` are about to adopt, so that links to them have their addresses. */
  adoptedIds?: ReadonlyMap<string, string>;
}

/** An agent can run commands, so a command must not be a way around a tool that is withheld. */
export async function confirmIfWithheld({ host, caller, client }: Job, tool: string, message: string, choice: Choice) {
  const { readOnly, disabledTools } = host.settings();
  if (caller.isAgent || (!readOnly && !disabledTools.includes(tool))) return;
  const why = l10n.t('You are asked because your settings keep agents from doing this, and an agent can run commands.');
  const detail = paragraphs(why, accountLine(client.account().username));
  await choose(caller, { id: 'withheld', message, detail, choices: [choice] });
}

/** A file has one save, pull or restore at a time, across all processes. */
export const withFileLock = <Result>({ locks, caller }: Job, file: PostFile, work: (lock: Lock) => Promise<Result>) =>
  locks.run(fileKey(file.key), work, caller);
