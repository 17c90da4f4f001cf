import * as l10n from '@vscode/l10n';
import pMap from 'p-map';
import { textIn } from '../../disk/files';
import type { Job } from '../document/job';
import { Problem } from '../model/problem';
import { fileFactsOf, statusOf, type SyncStatus } from '../pull/sync-status';
import { readOwnPost } from '../remote/own-post';

/** Up to this many posts are cheaper to ask for one by one than to look for in the lists. */
const FEW = 3;
const READ_AT_ONCE = 16;

/** How each file stands against Velog now, in about one request for 50 posts. Nothing, for a file that has no post. */
export async function statusOfFiles(
  job: Job,
  { files }: { files: readonly string[] },
): Promise<(SyncStatus | undefined)[]> {
  const { cache, caller } = job;
  job.client.account();
  const read = async (file: string) => fileFactsOf(job, await textIn(file, job.unsaved), file);
  const facts = await pMap(files, read, { concurrency: READ_AT_ONCE });
  const ids = [...new Set(facts.flatMap((file) => file?.id ?? []))];
  const unseen = () => ids.filter((id) => !cache.get(id));

  cache.reset();
  if (ids.length > FEW) await cache.load();
  for (const section of ['drafts', 'published'] as const) {
    while (unseen().length > FEW && cache.hasMore(section)) {
      const count = { done: ids.length - unseen().length, total: ids.length };
      caller.report(l10n.t('Read {0} of {1} posts', count.done, count.total), count);
      await cache.loadMore(section, caller.signal);
    }
  }
  const [left, foreign] = [unseen(), new Set<string>()];
  for (const id of left) {
    if (left.length > FEW) cache.lose(id);
    else
      await readOwnPost(job, id, caller.signal).catch((error: unknown) => {
        if (!(error instanceof Problem && error.code.startsWith('post.'))) throw error;
        if (error.code === 'post.not-yours') foreign.add(id);
      });
  }
  const statusNow = async (file: (typeof facts)[number]) =>
    file && { ...(await statusOf(job, file)), ...(foreign.has(file.id) && { state: 'other-account' as const }) };
  return pMap(facts, statusNow, { concurrency: READ_AT_ONCE });
}
