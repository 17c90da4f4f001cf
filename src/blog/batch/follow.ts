import * as l10n from '@vscode/l10n';
import { exists } from '../../disk/files';
import { syncKeyEdits } from '../../markdown/front-matter/sync-keys';
import type { Post } from '../../velog/operations';
import { withFileLock, type Job } from '../document/job';
import { remoteDigest } from '../model/post';
import { Declined, explain, Problem, wasAborted } from '../model/problem';
import { formatRev, parseRev, UNFINISHED } from '../model/rev';
import { pullFile } from '../pull/pull';
import { ownAmong } from '../pull/pull-post';
import type { Plan } from '../store/plans';
import { isUntouchedCopy } from '../workspace/backup-files';
import { openPostFile, type PostFile } from '../workspace/post-file';
import { postIdOfFile } from '../workspace/post-index';

/** Brings a post's file level with what a plan has made of it. Resolves with a warning if it could not. */
export async function followInFile(
  job: Job,
  plan: Pick<Plan, 'undoes'>,
  before: Post,
  post: Post,
  files: readonly string[],
) {
  const { records, unsaved, workspace, caller, host } = job;
  if (remoteDigest(before) === remoteDigest(post) && before.series?.name === post.series?.name) return undefined;
  const [own, synced] = [await ownAmong(job, post.id, files), (await records.get(post.id))?.path];
  const isSynced = synced !== undefined && (await exists(synced)) && (await postIdOfFile(synced, unsaved)) === post.id;
  // A backup stays as it was made.
  const path = own !== undefined && !(await isUntouchedCopy(own, unsaved)) ? own : isSynced ? synced : undefined;
  if (path === undefined) return undefined;
  const name = workspace.folderOf(path) === undefined && caller.isAgent ? '…' : workspace.label(path);
  const warning = l10n.t('Its file ({0}) was left as it is. Pull it to get the change.', name);
  if (caller.isAgent && host.settings().disabledTools.includes('pull_post')) return warning;
  try {
    const file = { ...(await openPostFile(job, path)), compare: () => Promise.resolve() };
    if (plan.undoes?.kind === 'files') await markUnsent(job, file, before, post);
    else if ((await pullFile(job, file, { written: post })).conflicts.length > 0) return warning;
    return undefined;
  } catch (error) {
    if (error instanceof Declined || wasAborted(error) || explain(error) instanceof Problem) return warning;
    throw error;
  }
}

/** Taking back a file's save must not take the words out of the file. It becomes one with changes to send. */
async function markUnsent(job: Job, file: PostFile, before: Post, stored: Post): Promise<void> {
  await withFileLock(job, file, async () => {
    const record = await job.records.get(stored.id);
    if (!record || parseRev(record.rev)?.remote !== remoteDigest(before)) return;
    const rev = formatRev({ remote: remoteDigest(stored), local: UNFINISHED });
    const isWritten = await file.edit((text) =>
      text.includes(record.rev) ? syncKeyEdits(text, { id: stored.id, rev }) : undefined,
    );
    if (isWritten) await job.records.put({ ...record, stored, rev });
  });
}
