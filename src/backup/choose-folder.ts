import { readdir } from 'node:fs/promises';
import path from 'node:path';
import * as l10n from '@vscode/l10n';
import { choose, type Caller } from '../blog/caller';
import { exists } from '../blog/disk/files';
import { textIn } from '../blog/disk/text-in';
import { isInDotFolder, type Workspace } from '../blog/disk/workspace';
import { MANIFEST } from './manifest';
import { labelIn } from './post-text';

const SUBFOLDER = 'velog-backup';

/** The backup in a folder that was named: the folder itself, or the one that an earlier backup made in it. */
export async function backupIn(picked: string): Promise<string> {
  const inner = path.join(picked, SUBFOLDER);
  return !(await exists(path.join(picked, MANIFEST))) && (await exists(path.join(inner, MANIFEST))) ? inner : picked;
}

/** People pick Documents, and do not mean to have posts scattered in it. */
export async function placeForBackup(picked: string): Promise<string> {
  const root = await backupIn(picked);
  const names = (await readdir(root).catch(() => [])).filter((name) => !name.startsWith('.'));
  const posts = (await readdir(path.join(root, 'posts')).catch(() => [])).slice(0, 10);
  const wasBackup = (await Promise.all(posts.map((name) => textIn(path.join(root, 'posts', name), new Map())))).some(
    labelIn,
  );
  return names.length === 0 || names.includes(MANIFEST) || wasBackup ? root : path.join(root, SUBFOLDER);
}

/** A command cannot tell who ran it, so a folder that is passed to one is held to an agent's bounds, or confirmed. */
export async function confirmFolder(
  root: string,
  workspace: Workspace,
  caller: Caller,
  action: 'back up' | 'verify',
): Promise<void> {
  const { real, inside } = await workspace.locateNew(root);
  if (inside !== undefined && !isInDotFolder(`${inside}/`)) return;
  await choose(caller, {
    message:
      action === 'verify'
        ? l10n.t('Read a backup outside the workspace, or in a hidden folder?')
        : l10n.t('Write your posts, private ones too, outside the workspace or into a hidden folder?'),
    detail: real,
    buttons: [action === 'verify' ? l10n.t('Verify') : l10n.t('Back Up')],
  });
}
