import path from 'node:path';
import { textIn } from '../../disk/files';
import { pathKey, PathMap } from '../../disk/path-map';
import { isInDotFolder, relativePath } from '../../disk/paths';
import { isMarkdownName, isUploadableName } from '../../markdown/file-names';
import { isDiagramFile } from '../../markdown/images/diagrams';
import type { Job } from '../document/job';
import type { Listing } from '../remote/post-cache';
import { filesByPost, postIdOfFile } from '../workspace/post-index';
import type { Workspace } from '../workspace/workspace';
import { ownAmong } from './pull-post';
import { fileFactsOf, stateOf, type FileFacts, type SyncState } from './sync-status';

/** Keeps the state of every listed post, and reads again only the files that it is told have changed. */
export class StatusTracker {
  #byPost: Map<string, string[]> | undefined;
  #needsScan = true;
  #released = new Set<string>();
  readonly #touched = new Set<string>();
  readonly #current = new Set<string>();
  readonly #files = new Map<string, { file: string; facts: FileFacts | undefined } | undefined>();

  constructor(private readonly newJob: () => Job) {}

  /** Returns whether it can matter. A name that came or went may be a folder's, with posts or pictures in it. */
  touch(file: string, workspace: Workspace, cameOrWent = false): boolean {
    const relative = relativePath(workspace.folderOf(file) ?? path.dirname(file), file);
    if (isInDotFolder(relative) || /(^|\/)node_modules(\/|$)/.test(relative)) return false;
    if (isMarkdownName(file)) this.#touched.add(file);
    else if (isUploadableName(file) || isDiagramFile(file)) this.#current.clear();
    else if (cameOrWent) this.reset();
    else return false;
    return true;
  }

  reset(): void {
    this.#needsScan = true;
    this.#current.clear();
  }

  async update(): Promise<void> {
    const job = this.newJob();
    const { unsaved } = job;
    const touched = [...this.#touched];
    this.#touched.clear();
    const owners = new PathMap(
      [...(this.#byPost ?? [])].flatMap(([id, paths]) => paths.map((file) => [file, id] as const)),
    );
    for (const file of touched) {
      this.#current.delete(pathKey(file));
      this.#needsScan ||= (await postIdOfFile(file, unsaved)) !== owners.get(file);
    }
    if (this.#needsScan) {
      this.#needsScan = false;
      this.#byPost = await filesByPost(job);
    }
    this.#released = new Set(await job.releases.names());
    for (const { id } of job.cache.posts()) {
      const file = await ownAmong(job, id, this.#byPost?.get(id) ?? []);
      if (file === undefined) this.#files.set(id, undefined);
      else if (!this.#current.has(pathKey(file)) || this.#files.get(id)?.file !== file) {
        this.#current.add(pathKey(file));
        this.#files.set(id, { file, facts: await fileFactsOf(job, await textIn(file, unsaved), file) });
      }
    }
  }

  /** `state` is absent until an update has reached the post. */
  of({ id, digest, visibility }: Listing): { state?: SyncState; file?: string; wasHidden: boolean } {
    const known = this.#files.get(id);
    const state = this.#files.has(id) ? stateOf(known?.facts, digest) : undefined;
    return { state, file: known?.file, wasHidden: visibility === 'private' && this.#released.has(id) };
  }
}
