import { stat } from 'node:fs/promises';
import type { Job } from '../document/job';
import { agentFile } from '../workspace/agent-paths';
import { confine } from '../workspace/confine';
import { markdownIn } from './markdown-in';
import type { FileToPlan } from './plan-files';

/** The posts that an agent's paths stand for: a file itself, and a folder those in and below it. */
export async function filesForAgent(job: Job, { paths }: { paths: readonly string[] }): Promise<FileToPlan[]> {
  const files = new Map<string, FileToPlan>();
  for (const typed of paths) {
    const place = await agentFile(typed, job.workspace);
    const isFolder = (await stat(place)).isDirectory();
    await confine(job, place, isFolder ? 'folder' : 'file');
    const found = isFolder ? await markdownIn(place) : [{ file: place, isPost: true, foundIn: undefined }];
    for (const { file, isPost, foundIn } of found) if (isPost) files.set(file, { file, foundIn, skipsDraft: true });
  }
  return [...files.values()];
}
