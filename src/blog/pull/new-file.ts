import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Post } from '../../velog/operations';
import { errorCode } from '../disk/files';
import { freeName } from '../disk/names';
import { folded, groupByName } from '../disk/spellings';
import type { Workspace } from '../disk/workspace';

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
