import path from 'node:path';
import * as z from 'zod/mini';
import { FileMemo } from '../../disk/file-memo';
import { parseJson, readText, textIn } from '../../disk/files';
import { pathKey } from '../../disk/path-map';
import { foldersUp } from '../../disk/paths';
import { plainSource } from '../../markdown/text';
import { sha256 } from '../model/digest';

export const MANIFEST = 'manifest.json';
export const BACKUP_FORMAT = 'velog-writer-backup';
export const MAX_MANIFEST_BYTES = 256 * 1024 * 1024;
/** It exists while a run is under way, and after one that was killed. */
export const UNFINISHED_BACKUP = '.velog/unfinished-backup';
export const JOURNAL = `${UNFINISHED_BACKUP}/journal`;

/** Whether a backup wrote this file. */
export const isBackedUp = ({ head }: { head: string }) => /^velog_visibility:/m.test(head);

/** Git on Windows changes line ends, and that is no edit. */
export const hashesOf = (text: string) => [sha256(text), sha256(plainSource(text))];

const Listing = z.object({
  format: z.literal(BACKUP_FORMAT),
  posts: z.array(z.object({ file: z.string(), sha256: z.string(), edited: z.optional(z.boolean()) })),
});

interface Backup {
  root: string;
  listed: Set<string>;
  /** The hashes of the posts that its finished runs wrote. */
  written: Set<string>;
}

const manifests = new FileMemo<Backup | undefined>();
const journals = new FileMemo<Set<string>>();
const hashes = new FileMemo<string[]>();

async function readBackup(root: string): Promise<Backup | undefined> {
  const json = parseJson(await readText(path.join(root, MANIFEST), MAX_MANIFEST_BYTES).catch(() => ''));
  const posts = Listing.safeParse(json).data?.posts;
  return (
    posts && {
      root,
      listed: new Set(posts.map(({ file }) => pathKey(path.join(root, file)))),
      written: new Set(posts.flatMap((post) => (post.edited ? [] : post.sha256))),
    }
  );
}

/** The backup whose folder this is. */
export const backupAt = (root: string) => manifests.of(path.join(root, MANIFEST), () => readBackup(root));

/** The backup that has this folder among its posts. */
export async function backupAround(folder: string): Promise<Backup | undefined> {
  for (const posts of foldersUp(folder).filter((above) => path.basename(above) === 'posts')) {
    const backup = await backupAt(path.dirname(posts));
    if (backup) return backup;
  }
  return undefined;
}

/** Whether a backup's manifest has this file, edited or not. */
export const isListedInBackup = async (file: string) =>
  (await backupAround(path.dirname(file)))?.listed.has(pathKey(file)) === true;

/** Whether a file lies in a backup and is still what a run wrote, so that nothing in it is the writer's own. */
export async function isUntouchedCopy(file: string, unsaved: ReadonlyMap<string, string>): Promise<boolean> {
  const backup = await backupAround(path.dirname(file));
  if (!backup) return false;
  const read = async () => hashesOf(await textIn(file, unsaved));
  const own = await (unsaved.has(file) ? read() : hashes.of(file, read));
  if (own.some((hash) => backup.written.has(hash))) return true;
  const journal = path.join(backup.root, JOURNAL);
  const announced = await journals.of(journal, async () => new Set((await textIn(journal)).split('\n')));
  return own.some((hash) => announced.has(hash));
}

/** The files that are not untouched copies. */
export async function writersOwn(files: readonly string[], unsaved: ReadonlyMap<string, string>): Promise<string[]> {
  const own: string[] = [];
  for (const file of files) if (!(await isUntouchedCopy(file, unsaved))) own.push(file);
  return own;
}
