import path from 'node:path';
import { isUploadableName } from '../../markdown/file-names';
import { isDiagramFile } from '../../markdown/images/diagrams';
import { pathKey, PathMap } from '../disk/path-map';
import { textIn } from '../disk/text-in';
import { isInDotFolder, isMarkdownName, relativePath, type Workspace } from '../disk/workspace';
import type { PostFiles } from '../pull/post-files';
import type { Catalogue, Listing } from './catalogue';
import { stateOf, type FileFacts, type Standings, type SyncState } from './standings';

/** Keeps the state of every listed post, and reads again only the files that it is told have changed. */
export class Tracker {
  #byPost: Map<string, string[]> | undefined;
  #needsScan = true;
  #released = new Set<string>();
  readonly #touched = new Set<string>();
  readonly #current = new Set<string>();
  readonly #files = new Map<string, { file: string; facts: FileFacts | undefined } | undefined>();

  constructor(private readonly blog: { catalogue: Catalogue; standings: Standings; files: PostFiles }) {}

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

  async update(workspace: Workspace, unsaved: ReadonlyMap<string, string>): Promise<void> {
    const { catalogue, standings, files } = this.blog;
    const touched = [...this.#touched];
    this.#touched.clear();
    const owners = new PathMap(
      [...(this.#byPost ?? [])].flatMap(([id, paths]) => paths.map((file) => [file, id] as const)),
    );
    for (const file of touched) {
      this.#current.delete(pathKey(file));
      this.#needsScan ||= (await files.index.idOf(file, unsaved)) !== owners.get(file);
    }
    if (this.#needsScan) {
      this.#needsScan = false;
      this.#byPost = await files.index.scan(workspace, unsaved);
    }
    this.#released = await standings.releases.all();
    for (const { id } of catalogue.posts()) {
      const file = await files.ownAmong(id, this.#byPost?.get(id) ?? []);
      if (file === undefined) this.#files.set(id, undefined);
      else if (!this.#current.has(pathKey(file)) || this.#files.get(id)?.file !== file) {
        this.#current.add(pathKey(file));
        this.#files.set(id, {
          file,
          facts: await standings.factsOf(await textIn(file, unsaved), file, workspace, unsaved),
        });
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
