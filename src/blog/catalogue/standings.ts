import type { Workspace } from '../disk/workspace';
import type { Releases } from '../store/releases';
import type { SyncRecords } from '../store/sync-records';
import { postIdIn } from '../sync/post-file';
import { isUnedited, type Rev } from '../sync/rev';
import type { Surveyor } from '../sync/surveyor';
import { listingOf, type Catalogue, type Listing } from './catalogue';

export type SyncState = 'in-sync' | 'changed-here' | 'changed-there' | 'both' | 'conflicts' | 'no-file';

/** All of a file that its state depends on. */
export interface FileFacts {
  id: string;
  rev: Rev | undefined;
  localDigest: string;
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

export interface Standing {
  state: SyncState | 'deleted' | 'other-account';
  /** As it was last seen in this window, or else at its last sync. */
  post: Listing | undefined;
  /** Velog has been asked about it in this window. */
  isChecked: boolean;
  wasHidden: boolean;
}

/** How files stand against their posts, from what is known without asking Velog. */
export class Standings {
  constructor(
    private readonly surveyor: Surveyor,
    private readonly records: SyncRecords,
    private readonly catalogue: Catalogue,
    readonly releases: Releases,
  ) {}

  async factsOf(
    text: string,
    file: string | undefined,
    workspace: Workspace,
    unsaved: ReadonlyMap<string, string>,
  ): Promise<FileFacts | undefined> {
    const id = postIdIn(text);
    if (!id) return undefined;
    const { rev, localDigest, post } = await this.surveyor.survey(
      text,
      this.surveyor.placeOf(file, workspace, unsaved),
    );
    return { id, rev, localDigest, hasConflicts: post.hasConflicts };
  }

  async of(file: FileFacts, accountId: string | undefined): Promise<Standing> {
    const seen = this.catalogue.get(file.id);
    const stored = (await this.records.get(file.id))?.stored;
    const post = seen ?? (stored && listingOf(stored));
    const isForeign = stored && accountId !== undefined && stored.user.id !== accountId;
    const state = isForeign
      ? 'other-account'
      : this.catalogue.isGone(file.id)
        ? 'deleted'
        : stateOf(file, seen?.digest);
    const wasHidden = post?.visibility === 'private' && (await this.releases.has(file.id));
    return { state, post, isChecked: seen !== undefined, wasHidden };
  }
}
