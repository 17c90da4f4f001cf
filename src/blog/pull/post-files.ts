import * as l10n from '@vscode/l10n';
import type { VelogClient } from '../../velog/client';
import type { Post } from '../../velog/operations';
import type { Caller } from '../caller';
import type { Catalogue } from '../catalogue/catalogue';
import type { FileIndex } from '../catalogue/file-index';
import { isUntouchedCopy } from '../disk/backup-files';
import { pathKey } from '../disk/path-map';
import type { Workspace } from '../disk/workspace';
import { explained, Problem } from '../problem';
import type { Queue } from '../queue';
import type { SyncRecords } from '../store/sync-records';
import { requirePostId, type FileJob, type PostFile } from '../sync/post-file';
import { missingPost, otherAccount } from '../write/ownership';
import type { Comparer } from './comparer';
import { folderForNewFile, freeFileFor } from './new-file';
import type { Pulled, Puller } from './puller';

export interface PostPull extends Omit<FileJob, 'file'> {
  id: string;
  /** Default: the post's file, or a new one. The caller has checked that it may be written. */
  target?: { file: string; exists: boolean };
  open(file: string): Promise<PostFile>;
}

/** The way from Velog to the workspace: pulling and comparing. It writes nothing to Velog. */
export class PostFiles {
  constructor(
    private readonly client: VelogClient,
    private readonly records: SyncRecords,
    private readonly catalogue: Catalogue,
    private readonly puller: Puller,
    private readonly comparer: Comparer,
    /** Shared with saves, so that a file has one job at a time. */
    private readonly turns: Queue,
    readonly index: FileIndex,
  ) {}

  /** One of the account's own posts, as it is now. */
  read(id: string, signal: AbortSignal): Promise<Post> {
    return explained(undefined, async () => {
      const account = this.client.account();
      const synced = (await this.records.get(id))?.stored;
      // Velog shows another account's draft as missing, so only the record can tell whose it is.
      if (synced && synced.user.id !== account.id) throw otherAccount(synced, account);
      const post = await this.client.post(account, id, signal);
      if (!post) {
        this.catalogue.lose(id);
        const next = l10n.t('Save as Draft can make a new post from its file.');
        throw new Problem('post.missing', { what: missingPost(account, synced), next });
      }
      if (post.user.id !== account.id) throw otherAccount(post, account);
      this.catalogue.see(post);
      return post;
    });
  }

  pull(job: FileJob, id?: string): Promise<Pulled> {
    return this.turns.run(
      () => explained(undefined, async () => this.puller.pull(await this.#postOf(job, id), job)),
      job.file.key,
    );
  }

  /** Pulls a post into its file, and makes one if it has none. Two such pulls of a post make one file. */
  pullPost(request: PostPull): Promise<Pulled & { file: string }> {
    const { id, target, workspace, unsaved, caller } = request;
    return this.turns.run(async () => {
      const byPost = await this.index.scan(workspace, unsaved);
      const own = await this.ownAmong(id, byPost.get(id) ?? [], unsaved);
      const existing = target ? target.exists && target.file : own;
      if (existing)
        return { file: existing, ...(await this.pull({ ...request, file: await request.open(existing) }, id)) };

      const post = await this.#check(id, caller);
      const folder = target ? undefined : await folderForNewFile([...byPost.values()].flat(), workspace, unsaved);
      const file = target?.file ?? (folder && (await freeFileFor(post, folder, workspace)));
      if (!file) throw new Problem('file.none', { what: l10n.t('Open a folder first, to have a place for the file.') });
      const pulled = await this.puller.create(post, file, workspace);
      if (own && !(await isUntouchedCopy(own, unsaved)))
        pulled.notes.push({ text: l10n.t('{0} is a file of this post too.', workspace.label(own)), isWarning: true });
      return { file, ...pulled };
    }, `post:${id}`);
  }

  /** Resolves with whether there is a difference to see. */
  compare(job: FileJob): Promise<boolean> {
    return explained(undefined, async () => this.comparer.compare(await this.#postOf(job), job));
  }

  async fileOf(id: string, workspace: Workspace, unsaved: FileJob['unsaved']): Promise<string | undefined> {
    return this.ownAmong(id, (await this.index.scan(workspace, unsaved)).get(id) ?? [], unsaved);
  }

  /** A copy that was made as a template carries the id too. A backup's untouched copy comes last. */
  async ownAmong(id: string, files: readonly string[], unsaved: FileJob['unsaved'] = new Map()) {
    if (files.length <= 1) return files[0];
    const synced = pathKey((await this.records.get(id))?.path ?? '');
    const likeliestFirst = [...files.filter((file) => pathKey(file) === synced), ...files];
    for (const file of likeliestFirst) if (!(await isUntouchedCopy(file, unsaved))) return file;
    return likeliestFirst[0];
  }

  async #postOf({ file, caller }: FileJob, id?: string): Promise<Post> {
    return this.#check(id ?? (await requirePostId(file)), caller);
  }

  #check(id: string, caller: Caller): Promise<Post> {
    caller.report(l10n.t('Checking with Velog…'));
    return this.read(id, caller.signal);
  }
}
