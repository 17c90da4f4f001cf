import { mkdir } from 'node:fs/promises';
import { UPLOAD_LIMITS } from '../../velog/rules';
import { AGENT_CREATIONS } from '../model/agent-limits';
import type { Host } from '../model/host';
import { CommentStore } from './comments';
import { History } from './history';
import { migrate } from './migrate';
import { PendingWrites } from './pending-writes';
import { Plans } from './plans';
import { RateLimiter } from './rate-limiter';
import { Releases } from './releases';
import { Snapshots } from './snapshots';
import { StateFolder } from './state-folder';
import { SyncRecords } from './sync-records';

export type Stores = ReturnType<typeof openStores>;

export function openStores({ storage: { folder, formerFolder }, clock }: Pick<Host, 'storage' | 'clock'>) {
  const state = new StateFolder(folder, async (locks) => {
    // It holds drafts and private posts.
    await mkdir(folder, { recursive: true, mode: 0o700 });
    if (formerFolder !== undefined) await migrate(formerFolder, folder, locks);
  });
  return {
    state,
    locks: state.locks,
    records: new SyncRecords(state),
    history: new History(state),
    releases: new Releases(state),
    snapshots: new Snapshots(state, clock),
    comments: new CommentStore(state),
    plans: new Plans(state, clock),
    pending: new PendingWrites(state),
    uploadRate: new RateLimiter(state, 'upload-times', UPLOAD_LIMITS, clock),
    creationRate: new RateLimiter(state, 'agent-creation-times', [AGENT_CREATIONS], clock),
  };
}
