import { realpath } from 'node:fs/promises';
import * as l10n from '@vscode/l10n';
import { confirmIfWithheld, type Job } from '../document/job';
import type { Question } from '../model/question';
import { isUnedited } from '../model/rev';
import { readThreads } from '../remote/comments';
import { UploadRecord } from '../store/upload-record';
import { agentFolder } from '../workspace/agent-paths';
import { confine } from '../workspace/confine';
import { Workspace } from '../workspace/workspace';
import { fileFactsOf } from './sync-status';

/** The core's rules and records, for the code that writes and verifies a backup. */
export const backupAccess = (job: Job) => ({
  unsaved: job.unsaved,
  /** Resolves with the folder that a caller has named, once they may use it. */
  async admit(folder: string, questionFor: (real: string) => Question): Promise<string> {
    if (job.caller.isAgent) return agentFolder(folder, job.workspace);
    await confine(job, folder, 'folder', questionFor);
    return folder;
  },
  confirmIfWithheld: (root: string) =>
    confirmIfWithheld(job, 'export_posts', l10n.t('Back up your blog into {0}?', root), 'back-up'),
  /** One run at a time in a folder. */
  lock: async <Result>(root: string, run: () => Promise<Result>) =>
    job.locks.run(`backup ${await realpath(root)}`, run, job.caller),
  uploadRecord: (accountId: string, root: string) => UploadRecord.at(accountId, root, job.state),
  readComments: (postId: string, count: number) => readThreads(job.client, postId, count, job.caller.signal),
  /** Whether a file's text is what it last sent to Velog. */
  async isSent(root: string, text: string, file: string): Promise<boolean> {
    const facts = await fileFactsOf({ ...job, workspace: new Workspace([root]) }, text, file);
    return facts !== undefined && isUnedited(facts);
  },
});
