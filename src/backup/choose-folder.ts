import { readdir } from 'node:fs/promises';
import path from 'node:path';
import * as l10n from '@vscode/l10n';
import { MANIFEST, type Blog, type Caller } from '../blog';
import { exists, textIn } from '../disk/files';
import { labelIn } from './post-text';

const SUBFOLDER = 'velog-backup';

/** The backup in a folder that was named: the folder itself, or the one that an earlier backup made in it. */
async function backupIn(picked: string): Promise<string> {
  const inner = path.join(picked, SUBFOLDER);
  return !(await exists(path.join(picked, MANIFEST))) && (await exists(path.join(inner, MANIFEST))) ? inner : picked;
}

/** People pick Documents, and do not mean to have posts scattered in it. */
async function placeForBackup(picked: string): Promise<string> {
  const root = await backupIn(picked);
  const names = (await readdir(root).catch(() => [])).filter((name) => !name.startsWith('.'));
  const posts = (await readdir(path.join(root, 'posts')).catch(() => [])).slice(0, 10);
  const wasBackup = (await Promise.all(posts.map((name) => textIn(path.join(root, 'posts', name))))).some(labelIn);
  return names.length === 0 || names.includes(MANIFEST) || wasBackup ? root : path.join(root, SUBFOLDER);
}

export interface FolderRequest {
  /** An agent may give it as relative to the workspace. */
  folder: string;
  /** The person chose it in a file picker, so it may lie anywhere. */
  wasPicked?: boolean;
  caller: Caller;
}

/** The backup's own folder, once the caller may use it. */
export async function rootFor(
  access: Access,
  { folder, wasPicked, caller }: FolderRequest,
  action: 'back-up' | 'verify',
) {
  if (wasPicked) return action === 'verify' ? backupIn(folder) : placeForBackup(folder);
  const message =
    action === 'verify'
      ? l10n.t('Read a backup outside the workspace, or in a hidden folder?')
      : l10n.t('Write your posts, private ones too, outside the workspace or into a hidden folder?');
  const admit = (named: string) =>
    access.admit(named, (detail) => ({ id: 'outside-folder', message, detail, choices: [action] }));
  // An agent's path is not looked at before it is known to be in reach.
  const root = await admit(await backupIn(caller.isAgent ? await admit(folder) : folder));
  if (action === 'back-up') await access.confirmIfWithheld(root);
  return root;
}

export type Access = ReturnType<Blog['backupAccess']>;
