import path from 'node:path';
import * as l10n from '@vscode/l10n';
import pMap from 'p-map';
import { textIn } from '../../disk/files';
import { isInside } from '../../disk/paths';
import { isMarkdownName } from '../../markdown/file-names';
import { readFrontMatter } from '../../markdown/front-matter/fields';
import { plainSource } from '../../markdown/text';
import { listed } from '../model/wording';
import { backupAt, MANIFEST } from '../workspace/backup-files';
import { isSavedPost } from '../workspace/post-index';
import { Workspace } from '../workspace/workspace';

const READ_AT_ONCE = 16;

/** What a Markdown file says of itself, for choosing among many. */
export interface MarkdownFile {
  file: string;
  isSaved: boolean;
  /** It is saved, or its front matter has a title or cannot be read. A README is not, nor is a stray note. */
  isPost: boolean;
  /** The folder that was searched for it. */
  foundIn?: string;
}

export const untitledText = (names: readonly string[]) =>
  l10n.t('Left out, with no title in their front matter: {0}. Add one, or name the file itself.', listed(names));

export async function describeFile(file: string): Promise<MarkdownFile> {
  const text = await textIn(file);
  const { fields, flaws } = readFrontMatter(plainSource(text));
  const isSaved = isSavedPost(text);
  // UTF-16 hides its front matter.
  const isUnreadable = flaws.length > 0 || text.includes('\0');
  return { file, isSaved, isPost: isSaved || Boolean(fields.title?.value) || isUnreadable };
}

/** The Markdown files in and below a folder, by name. A backup further down holds copies, and is left out. */
export async function markdownIn(folder: string): Promise<MarkdownFile[]> {
  const all = await new Workspace([folder]).files();
  const backups: string[] = [];
  for (const root of all.flatMap((file) => (path.basename(file) === MANIFEST ? path.dirname(file) : [])))
    if (root !== folder && (await backupAt(root))) backups.push(root);
  const files = all.filter((file) => isMarkdownName(file) && !backups.some((root) => isInside(root, file)));
  return pMap(files.sort(), async (file) => ({ ...(await describeFile(file)), foundIn: folder }), {
    concurrency: READ_AT_ONCE,
  });
}
