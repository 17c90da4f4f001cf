import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Post } from '../../velog/operations';
import { backupAround, backupAt, writersOwn } from '../disk/backup-files';
import { errorCode } from '../disk/files';
import { freeName } from '../disk/names';
import { folded, groupByName } from '../disk/spellings';
import type { Workspace } from '../disk/workspace';

/** The folder that holds most of the writer's own posts. An untouched backup gets files only if nothing else is open. */
export async function folderForNewFile(
  postFiles: readonly string[],
  workspace: Workspace,
  unsaved: ReadonlyMap<string, string>,
): Promise<string | undefined> {
  const usual = usualFolder(await writersOwn(postFiles, unsaved));
  if (usual !== undefined) return usual;
  for (const folder of workspace.folders) {
    if (!(await backupAt(folder)) && !(await backupAround(folder))) return folder;
  }
  return usualFolder(postFiles) ?? workspace.folders[0];
}

function usualFolder(files: readonly string[]): string | undefined {
  const counts = new Map<string, number>();
  for (const folder of files.map((file) => path.dirname(file))) counts.set(folder, (counts.get(folder) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]).find(([, count]) => count > 1 || counts.size === 1)?.[0];
}

/** A name from the post's slug that no file in the folder has, in any letter case. */
export async function freeFileFor(post: Post, folder: string, workspace: Workspace): Promise<string> {
  const taken = groupByName((await workspace.files()).filter((file) => path.dirname(file) === folder));
  return path.join(
    folder,
    freeName(post, (name) => taken.has(folded(name))),
  );
}

/** Resolves with false, and writes nothing, when something is there already. */
export async function createFile(file: string, text: string): Promise<boolean> {
  await mkdir(path.dirname(file), { recursive: true });
  return writeFile(file, text, { flag: 'wx', flush: true }).then(
    () => true,
    (error: unknown) => {
      if (errorCode(error) === 'EEXIST') return false;
      throw error;
    },
  );
}
