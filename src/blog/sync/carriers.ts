import { isUntouchedCopy } from '../disk/backup-files';
import { isSameFile } from '../disk/files';
import { textIn } from '../disk/text-in';
import { isMarkdownName, type Workspace } from '../disk/workspace';
import { postIdIn } from './post-file';

export interface Search {
  workspace: Workspace;
  /** The text of files with unsaved edits, by path. */
  unsaved: ReadonlyMap<string, string>;
  /** The file that is being saved, which does not count. */
  self: string | undefined;
  likeliest: string | undefined;
  /** Says which untouched backup copies count, by their text. Without it, none does. */
  countsCopy?: (text: string) => boolean;
}

const READ_AT_ONCE = 8;

/** Whether a backup wrote this file. */
export const isBackedUp = ({ head }: { head: string }) => /^velog_visibility:/m.test(head);

export async function isOtherCarrier(file: string, id: string, search: Omit<Search, 'workspace' | 'likeliest'>) {
  const { unsaved, self, countsCopy } = search;
  const text = await textIn(file, unsaved);
  if (postIdIn(text) !== id || (self !== undefined && (await isSameFile(self, file)))) return false;
  return !(await isUntouchedCopy(file, unsaved)) || countsCopy?.(text) === true;
}

/** Another Markdown file whose front matter has this `velog_id`. */
export async function otherCarrier(id: string, { workspace, likeliest, ...search }: Search) {
  const carries = (file: string) => isOtherCarrier(file, id, search);
  if (likeliest !== undefined && (await carries(likeliest))) return likeliest;
  const files = (await workspace.files()).filter(isMarkdownName);
  for (let from = 0; from < files.length; from += READ_AT_ONCE) {
    const found = (await Promise.all(files.slice(from, from + READ_AT_ONCE).map(carries))).indexOf(true);
    if (found >= 0) return files[from + found];
  }
  return undefined;
}
