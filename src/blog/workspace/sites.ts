import path from 'node:path';
import { exists } from '../../disk/files';
import { foldersUp } from '../../disk/paths';

/** Hexo has `_config.yml` and `_posts` too, but keeps its posts under `source`. */
export async function isInJekyllSite(folder: string | undefined, top: string | undefined): Promise<boolean> {
  if (folder === undefined) return false;
  const folders = foldersUp(folder, top);
  if (/[\\/]source[\\/]_(posts|drafts)([\\/]|$)/.test(folder)) return false;
  if (folders.some((each) => /^_(posts|drafts)$/.test(path.basename(each)))) return true;
  const has = (root: string, ...names: string[]) =>
    Promise.all(names.map((name) => exists(path.join(root, name)))).then((found) => found.includes(true));
  for (const root of folders) {
    if (await has(root, '_config.yml', '_config.yaml')) return !(await has(root, 'scaffolds', 'source/_posts'));
  }
  return false;
}
