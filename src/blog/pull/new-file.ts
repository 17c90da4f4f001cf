import path from 'node:path';
import { freeName } from '../../disk/names';
import { folded } from '../../disk/spellings';
import { groupBy } from '../../group-by';
import type { Post } from '../../velog/operations';
import { backupAround, backupAt, writersOwn } from '../workspace/backup-files';
import { groupByName, type Workspace } from '../workspace/workspace';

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
  const folders = [...groupBy(files, (file) => path.dirname(file))].sort((a, b) => b[1].length - a[1].length);
  return folders.find(([, inIt]) => inIt.length > 1 || folders.length === 1)?.[0];
}

/** A name from the post's slug that no file in the folder has, in any letter case. */
export async function freeFileFor(post: Post, folder: string, workspace: Workspace): Promise<string> {
  const taken = groupByName((await workspace.files()).filter((file) => path.dirname(file) === folder));
  return path.join(
    folder,
    freeName(post, (name) => taken.has(folded(name))),
  );
}
