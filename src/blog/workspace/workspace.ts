import { readdir, realpath } from 'node:fs/promises';
import path from 'node:path';
import { exists } from '../../disk/files';
import { isInside, relativePath } from '../../disk/paths';
import { folded } from '../../disk/spellings';
import { groupBy } from '../../group-by';

const MAX_LISTED_FILES = 200_000;

/** The open folders, as they are for the length of one job. */
export class Workspace {
  #realFolders: Promise<string[]> | undefined;
  #files: Promise<string[]> | undefined;

  /** `extraFolders` count as inside, but are never searched and get no upload record. */
  constructor(
    readonly folders: readonly string[],
    readonly extraFolders: readonly string[] = [],
  ) {}

  /** The innermost open folder that holds a path, as it is spelt. */
  folderOf(file: string): string | undefined {
    return innermost(this.folders, file);
  }

  /** Where a file that exists really is. `inside` is its path within a folder of ours, if links do not lead out. */
  async locate(file: string): Promise<{ real: string; inside: string | undefined }> {
    const real = await realpath(file);
    const folder = innermost(await this.#real(), real);
    return { real, inside: folder === undefined ? undefined : relativePath(folder, real) };
  }

  /** The same for a path that may not exist yet, judged by its nearest folder that does. */
  async locateNew(file: string): ReturnType<Workspace['locate']> {
    const parent = path.dirname(file);
    if (parent === file || (await exists(file))) return this.locate(file);
    const { real, inside } = await this.locateNew(parent);
    const name = path.basename(file);
    return { real: path.join(real, name), inside: inside === undefined ? undefined : path.posix.join(inside, name) };
  }

  /** Judges by spelling alone, without touching the path, which could name another machine. */
  async seemsInside(file: string): Promise<boolean> {
    return innermost([...this.folders, ...this.extraFolders, ...(await this.#real())], file) !== undefined;
  }

  #real(): Promise<string[]> {
    const folders = [...this.folders, ...this.extraFolders];
    return (this.#realFolders ??= Promise.all(folders.map((folder) => realpath(folder).catch(() => folder))));
  }

  /** How a path is shown to the writer. */
  label(file: string): string {
    const folder = this.folderOf(file);
    if (folder === undefined) return file;
    return relativePath(this.folders.length > 1 ? path.dirname(folder) : folder, file);
  }

  /** The writer's files, shallowest first in each folder: not those in dot-folders, in `node_modules` or behind a linked folder. */
  files(): Promise<string[]> {
    return (this.#files ??= listFiles(this.folders));
  }
}

const innermost = (folders: readonly string[], file: string) =>
  folders.filter((folder) => isInside(folder, file)).sort((a, b) => b.length - a.length)[0];

async function listFiles(roots: readonly string[]): Promise<string[]> {
  const files: string[] = [];
  const folders = new Set(roots);
  for (const folder of folders) {
    if (files.length + folders.size > MAX_LISTED_FILES) break;
    for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
      const file = path.join(folder, entry.name);
      if (!entry.isDirectory()) files.push(file);
      else if (!entry.name.startsWith('.') && entry.name !== 'node_modules') folders.add(file);
    }
  }
  return files;
}

export const groupByName = (files: readonly string[]) => groupBy(files, (file) => folded(path.basename(file)));
