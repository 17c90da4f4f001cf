import * as l10n from '@vscode/l10n';
import type { Saved } from '../model/draft';
import type { FileName } from '../model/host';
import { explained, PullWanted } from '../model/problem';
import { choose } from '../model/question';
import { accountLine, brief, paragraphs } from '../model/wording';
import { pull, type PulledInto } from '../pull/pull-post';
import type { PushJob } from '../push/job';
import { saveFile, type FileSave } from '../push/save-file';
import { each } from './each';

export interface FilesSave extends Omit<FileSave, 'file'> {
  files: readonly FileName[];
  /** The names of those that nothing marks as posts, where one stray click could have chosen them. */
  notPosts?: readonly string[];
}

/** Each file gets a job that sees what the one before did. */
export async function saveFiles(newJob: () => PushJob, { files, notPosts = [], ...options }: FilesSave) {
  const { caller, client } = newJob();
  const { username } = client.account();
  if (notPosts.length > 0) {
    const message =
      notPosts.length === 1
        ? l10n.t('Make a Velog draft of this file?')
        : l10n.t('Make Velog drafts of these {0} files?', notPosts.length);
    const detail = paragraphs(
      brief(notPosts.join(', '), 600),
      l10n.t(
        'Only you can see a draft, but its images are public to anyone with their address, and can never be deleted.',
      ),
      accountLine(username),
    );
    await choose(caller, { id: 'not-a-post', message, detail, choices: ['upload'] });
  }
  return each(files, (file) => saveOrPull(newJob, { ...options, file }));
}

/** Saves a file, or pulls it where the person chooses that. */
export async function saveOrPull(
  newJob: () => PushJob,
  request: FileSave,
): Promise<{ saved: Saved } | { pulled: PulledInto }> {
  try {
    return { saved: await explained(l10n.t('The post was not saved.'), () => saveFile(newJob(), request)) };
  } catch (error) {
    if (!(error instanceof PullWanted)) throw error;
    return { pulled: await explained(undefined, () => pull(newJob(), { file: request.file })) };
  }
}
