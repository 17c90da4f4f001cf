import * as l10n from '@vscode/l10n';
import type { Job } from '../document/job';
import { readDocument } from '../document/read-document';
import { isUnedited, type Digests } from '../model/rev';
import { listingOf, type Listing } from '../remote/post-cache';
import { postIdIn } from '../workspace/post-index';

export type SyncState = 'in-sync' | 'changed-here' | 'changed-there' | 'both' | 'conflicts' | 'no-file';

/** All of a file that its state depends on. */
export interface FileFacts extends Digests {
  id: string;
  hasConflicts: boolean;
}

/** With no `digest`, Velog has not been asked. */
export function stateOf(file: FileFacts | undefined, digest: string | undefined): SyncState {
  if (!file) return 'no-file';
  if (file.hasConflicts) return 'conflicts';
  const isChangedHere = !isUnedited(file);
  const isChangedThere = !file.rev || (digest !== undefined && digest !== file.rev.remote);
  return isChangedHere ? (isChangedThere ? 'both' : 'changed-here') : isChangedThere ? 'changed-there' : 'in-sync';
}

export interface SyncStatus {
  state: SyncState | 'deleted' | 'other-account';
  /** As this process last saw it, or else at its last sync. */
  post: Listing | undefined;
  /** This process has asked Velog about it. */
  isChecked: boolean;
  wasHidden: boolean;
}

/** Nothing, unless the text is a post's. */
export async function fileFactsOf(job: Job, text: string, file: string | undefined): Promise<FileFacts | undefined> {
  const id = postIdIn(text);
  if (!id) return undefined;
  const { rev, localDigest, earlierDigest, post } = await readDocument(job, { text, file, purpose: 'status' });
  return { id, rev, localDigest, earlierDigest, hasConflicts: post.hasConflicts };
}

/** How a file stands against its post, from what is known without asking Velog. */
export async function syncStatusOf(job: Job, text: string, path: string | undefined): Promise<SyncStatus | undefined> {
  const file = await fileFactsOf(job, text, path);
  return file && statusOf(job, file);
}

export async function statusOf(job: Job, file: FileFacts): Promise<SyncStatus> {
  const [seen, account] = [job.cache.get(file.id), job.client.signedIn];
  const stored = (await job.records.get(file.id))?.stored;
  const post = seen ?? (stored && listingOf(stored));
  const isForeign = stored && account && stored.user.id !== account.id;
  const state = isForeign ? 'other-account' : job.cache.isGone(file.id) ? 'deleted' : stateOf(file, seen?.digest);
  const wasHidden = post?.visibility === 'private' && (await job.releases.has(file.id));
  return { state, post, isChecked: seen !== undefined, wasHidden };
}

export const nameOfState = (state: SyncStatus['state']) =>
  ({
    'in-sync': l10n.t('in sync'),
    'changed-here': l10n.t('changed here'),
    'changed-there': l10n.t('changed on Velog'),
    both: l10n.t('changed here and on Velog'),
    conflicts: l10n.t('conflicts to resolve'),
    'no-file': l10n.t('no file'),
    deleted: l10n.t('deleted on Velog'),
    'other-account': l10n.t("another account's"),
  })[state];
