import path from 'node:path';
import { fileURLToPath } from 'node:url';
import * as l10n from '@vscode/l10n';
import { isPortableName } from '../../disk/names';
import { withHome } from '../../disk/paths';
import { Spellings } from '../../disk/spellings';
import { isMarkdownName } from '../../markdown/file-names';
import type { Permissions } from '../model/host';
import { hostNames } from '../model/host-names';
import { Problem } from '../model/problem';
import { confine, isWithinReach, outOfBounds } from './confine';
import type { Workspace } from './workspace';

/** A relative folder would mean another place in each workspace, and so is ignored. */
export const extraFoldersOf = ({ extraFolders }: Permissions) =>
  extraFolders.map(withHome).flatMap((folder) => (path.isAbsolute(folder) ? [path.resolve(folder)] : []));

function meaningsOf(typed: string, workspace: Workspace): string[] {
  const given = withHome(/^file:\/\/\//i.test(typed) ? fileURLToPath(typed) : typed.replaceAll('\\', '/'));
  return path.isAbsolute(given)
    ? [path.resolve(given)]
    : // With several folders open, VS Code starts a relative path with the folder's name.
      workspace.folders.flatMap((folder) => [
        path.resolve(folder, given),
        ...(given.startsWith(`${path.basename(folder)}/`) ? [path.resolve(folder, '..', given)] : []),
      ]);
}

/** The file that an agent's path names, if it really lies in the workspace or an extra folder. */
export async function agentFile(typed: string, workspace: Workspace): Promise<string> {
  if (workspace.folders.length + workspace.extraFolders.length === 0) {
    throw new Problem('file.none', { what: hostNames.noFolder() });
  }
  const spellings = new Spellings();
  const found = new Set<string>();
  let isInBounds = false;
  for (const candidate of meaningsOf(typed, workspace)) {
    if (!(await workspace.seemsInside(candidate))) continue;
    isInBounds = true;
    for (const file of await spellings.at(candidate)) found.add(file);
  }
  const [file, other] = found;
  if (file === undefined) {
    if (!isInBounds) throw outOfBounds(typed);
    throw new Problem('file.missing', { what: l10n.t('There is no file at "{0}".', typed) });
  }
  if (other !== undefined) {
    const what = l10n.t('"{0}" could be any of these files: {1}. Write its exact path.', typed, [...found].join(', '));
    throw new Problem('file.ambiguous', { what });
  }
  if (!(await isWithinReach(file, workspace))) throw outOfBounds(typed);
  return file;
}

/** Where an agent wants a file or a folder to be, which may not exist yet. */
async function agentPlace(typed: string, workspace: Workspace, kind: 'file' | 'folder') {
  const found = await agentFile(typed, workspace).catch((error: unknown) => {
    if (error instanceof Problem && error.code === 'file.missing') return undefined;
    throw error;
  });
  const meanings = meaningsOf(typed, workspace);
  const file = found ?? meanings.find((one) => isNamedFolder(typed, one, workspace)) ?? meanings[0] ?? '';
  if (!(await workspace.seemsInside(file))) throw outOfBounds(typed);
  const { inside = '' } = await confine({ workspace }, file, kind);
  if (found === undefined && !inside.split('/').every(isPortableName)) {
    throw new Problem('file.name', { what: l10n.t('"{0}" has a sign or a name that Windows reserves.', typed) });
  }
  return { file, exists: found !== undefined };
}

export const agentFolder = async (typed: string, workspace: Workspace) =>
  (await agentPlace(typed, workspace, 'folder')).file;

export async function agentTarget(typed: string, workspace: Workspace): Promise<{ file: string; exists: boolean }> {
  const place = await agentPlace(typed, workspace, 'file');
  if (isMarkdownName(place.file)) return place;
  throw new Problem('file.not-markdown', { what: l10n.t("A post's file name ends in .md.") });
}

/** Whether a path was meant as VS Code shows it with several folders open: starting with one's name. */
const isNamedFolder = (typed: string, file: string, workspace: Workspace) =>
  workspace.label(file) === path.posix.normalize(typed.replaceAll('\\', '/')).normalize('NFC');
