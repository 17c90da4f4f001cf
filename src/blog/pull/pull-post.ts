import * as l10n from '@vscode/l10n';
import { pathKey } from '../../disk/path-map';
import { confirmIfWithheld, type Job } from '../document/job';
import type { FileName } from '../model/host';
import { Problem } from '../model/problem';
import { agentFolder, agentTarget } from '../workspace/agent-paths';
import { isUntouchedCopy } from '../workspace/backup-files';
import { openPostFile } from '../workspace/post-file';
import { filesByPost } from '../workspace/post-index';
import { folderForNewFile, freeFileFor } from './new-file';
import { createPostFile, pullFile, readForPull, type Pulled } from './pull';

export type PulledInto = Pulled & { file: FileName; label: string };

/** A file, or a post with the path of the file to pull it into. By default that is the post's own, or a new one in `folder`. */
type PullRequest = ({ file: FileName } | { id: string; path?: string; folder?: string }) & { isDryRun?: boolean };

export async function pull(job: Job, request: PullRequest): Promise<PulledInto> {
  const confirm = () => confirmIfWithheld(job, 'pull_post', l10n.t('Pull this post from Velog into its file?'), 'pull');
  const into = async (name: FileName, id?: string) => {
    const file = await openPostFile(job, name);
    await confirm();
    const pulled = await pullFile(job, file, { id, isDryRun: request.isDryRun });
    const text = l10n.t(
      'The file has unsaved edits in the editor, so the pull is only there until the person saves it.',
    );
    if (job.caller.isAgent && job.unsaved.has(file.path ?? '')) pulled.notes.push({ text, isWarning: true });
    return { ...pulled, file: file.path ?? name, label: file.label };
  };
  if ('file' in request) return into(request.file);

  const { workspace, unsaved, caller } = job;
  const { id } = request;
  const intoOwnOrNew = async () => {
    const target = request.path === undefined ? undefined : await agentTarget(request.path, workspace);
    const byPost = await filesByPost(job);
    const own = await ownAmong(job, id, byPost.get(id) ?? []);
    const existing = target ? target.exists && target.file : own;
    if (existing) return into(existing, id);
    await confirm();
    const post = await readForPull(job, id);
    const given = request.folder && (await agentFolder(request.folder, workspace));
    const folder = target
      ? undefined
      : (given ?? (await folderForNewFile([...byPost.values()].flat(), workspace, unsaved)));
    const file = target?.file ?? (folder && (await freeFileFor(post, folder, workspace)));
    if (!file) throw new Problem('file.none', { what: l10n.t('Open a folder first, to have a place for the file.') });
    const pulled: Pulled = request.isDryRun
      ? { action: 'created', post, conflicts: [], notes: [] }
      : await createPostFile(job, post, file);
    if (own && !(await isUntouchedCopy(own, unsaved)))
      pulled.notes.push({ text: l10n.t('{0} is a file of this post too.', workspace.label(own)), isWarning: true });
    return { ...pulled, file, label: workspace.label(file) };
  };
  // Two pulls of a post make one file.
  return job.locks.run(`post ${id}`, intoOwnOrNew, caller);
}

export const fileOf = async (job: Job, id: string) => ownAmong(job, id, (await filesByPost(job)).get(id) ?? []);

/** A copy that was made as a template has the id too. A backup's untouched copy comes last. */
export async function ownAmong({ records, unsaved }: Job, id: string, files: readonly string[]) {
  if (files.length <= 1) return files[0];
  const synced = pathKey((await records.get(id))?.path ?? '');
  const likeliestFirst = [...files.filter((file) => pathKey(file) === synced), ...files];
  for (const file of likeliestFirst) if (!(await isUntouchedCopy(file, unsaved))) return file;
  return likeliestFirst[0];
}
