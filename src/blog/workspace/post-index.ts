import pMap from 'p-map';
import { FileMemo } from '../../disk/file-memo';
import { isSameFile, textIn } from '../../disk/files';
import { groupBy } from '../../group-by';
import { isMarkdownName } from '../../markdown/file-names';
import { readFrontMatter } from '../../markdown/front-matter/fields';
import { mentionsPostId } from '../../markdown/post-id';
import { plainSource } from '../../markdown/text';
import { isUntouchedCopy } from './backup-files';
import type { Scope } from './confine';

const READ_AT_ONCE = 16;

const ids = new FileMemo<string | undefined>();

/** Conflict markers can break the front matter around it, so they are passed over. */
export function postIdIn(text: string): string | undefined {
  if (!mentionsPostId(text)) return undefined;
  const source = plainSource(text).replace(/^<{7} .*\n(?:.*\n){0,40}?={7}\n|^>{7} .*\n/gm, '');
  return readFrontMatter(source).fields.id?.value || undefined;
}

/** Whether a file has been saved as a post, even if its id cannot be read just now. */
export const isSavedPost = (text: string) =>
  /^\s*(---|\+\+\+)[^]{0,5000}^velog_id\s*[:=]/my.test(text) || postIdIn(text) !== undefined;

/** A file is read again only when it has changed. */
export function postIdOfFile(file: string, unsaved: Scope['unsaved']): Promise<string | undefined> {
  const read = async () => postIdIn(await textIn(file, unsaved));
  return unsaved.has(file) ? read() : ids.of(file, read);
}

/** The Markdown files that have each `velog_id`, shallowest first. */
export async function filesByPost({ workspace, unsaved }: Omit<Scope, 'caller'>): Promise<Map<string, string[]>> {
  const files = (await workspace.files()).filter(isMarkdownName);
  const found = await pMap(files, (file) => postIdOfFile(file, unsaved), { concurrency: READ_AT_ONCE });
  return groupBy(files, (_, index) => found[index] ?? []);
}

/** Whether a file is another one of that post than `self`. A backup's untouched copy counts only by `countsCopy`. */
export async function isOtherFileOf(
  id: string,
  file: string,
  { self, unsaved, countsCopy }: { self?: string; unsaved: Scope['unsaved']; countsCopy?: (text: string) => boolean },
): Promise<boolean> {
  if ((await postIdOfFile(file, unsaved)) !== id || (self !== undefined && (await isSameFile(self, file))))
    return false;
  return !(await isUntouchedCopy(file, unsaved)) || countsCopy?.(await textIn(file, unsaved)) === true;
}
