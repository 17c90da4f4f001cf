import { stat } from 'node:fs/promises';
import path from 'node:path';
import * as l10n from '@vscode/l10n';
import { describeFile, markdownIn, Problem, type MarkdownFile } from '../blog';
import { exists } from '../disk/files';
import { isInside, withHome } from '../disk/paths';
import { Spellings } from '../disk/spellings';
import { wrongUsage } from './command';
import { isTooWide, workspaceAround } from './workspace';

export interface Chosen extends MarkdownFile {
  workspace: string;
  /** The person named the file itself, and not a folder that holds it. */
  isNamed: boolean;
}

/** PowerShell and a client's settings leave `~` as it is. */
export const resolvePath = (typed: string) => path.resolve(withHome(typed));

/** From the working directory if it lies below that, so that it can be clicked and pasted. */
export function shownPath(file: string): string {
  const shown = isInside(process.cwd(), file) ? path.relative(process.cwd(), file) || '.' : file;
  return (shown.startsWith('-') ? `.${path.sep}${shown}` : shown).replace(/[\n\t]/g, ' ');
}

export const isFolder = async (place: string) => (await stat(place).catch(() => undefined))?.isDirectory() === true;

/** A name that came from a Mac may be in the other Unicode form than a keyboard types. */
export async function existingPath(typed: string): Promise<string> {
  const found = typed === '' ? [] : await new Spellings().at(resolvePath(typed));
  if (found.length === 1 && found[0] && (await exists(found[0]))) return found[0];
  const next = /[*?]/.test(typed) ? l10n.t('Name a folder in place of a pattern.') : undefined;
  throw new Problem('file.missing', { what: l10n.t('There is no file at "{0}".', typed), next });
}

/** Each file once, in the order given. A folder stands for the Markdown files in and below it. */
export async function filesAt(paths: readonly string[]): Promise<Chosen[]> {
  const chosen = new Map<string, Chosen>();
  // A pattern can name a thousand files of one folder.
  const workspaces = new Map<string, string>();
  for (const typed of paths) {
    const place = await existingPath(typed);
    const isNamed = !(await isFolder(place));
    const folder = isNamed ? path.dirname(place) : place;
    const workspace = workspaces.get(folder) ?? workspaceAround(folder);
    workspaces.set(folder, workspace);
    if (isNamed) {
      chosen.set(place, { ...(await describeFile(place)), workspace, isNamed });
      continue;
    }
    if (isTooWide(place))
      throw wrongUsage(l10n.t('{0} holds far more than a blog.', place), l10n.t('Name the folder of your posts.'));
    for (const found of await markdownIn(place))
      if (!chosen.has(found.file)) chosen.set(found.file, { ...found, workspace, isNamed });
  }
  return [...chosen.values()];
}

export async function fileAt(typed: string): Promise<{ file: string; workspace: string }> {
  const file = await existingPath(typed);
  if (await isFolder(file)) throw wrongUsage(l10n.t('{0} is a folder. Name one file.', typed));
  return { file, workspace: workspaceAround(path.dirname(file)) };
}
