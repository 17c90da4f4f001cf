import { relativePath } from '../../disk/paths';
import { PictureMap } from '../../markdown/merge/picture-map';
import { addressesBySending } from '../../markdown/merge/projection';
import type { Post } from '../../velog/operations';
import { readPicture } from '../document/assets';
import { altOf, subjectIn } from '../document/diagram';
import type { Job } from '../document/job';
import { addressesIn, openUploadRecord, readDocument, type Document } from '../document/read-document';
import { lastTranslation } from '../document/translation';
import { remoteDigest } from '../model/post';
import { isUnedited } from '../model/rev';
import { brief } from '../model/wording';
import { explainsChange } from '../store/pending-writes';
import { fileKey } from '../store/sync-records';
import { isWithinReach } from '../workspace/confine';
import type { PostFile } from '../workspace/post-file';
import { applyMerge, mergeWith, sourceOf, type Merging } from './merge';

/** The post as it was at the file's last sync. An undo or Git can take a file back to any earlier one. */
async function baseOf({ records, history, pending }: Job, { rev }: Document, post: Post, file: PostFile) {
  const isBase = (version: Post | undefined) => version !== undefined && remoteDigest(version) === rev?.remote;
  const latest = (await records.get(post.id))?.stored;
  // The digest does not cover a series' name, which only the record still has.
  if (!rev || isBase(post)) return { base: rev && (isBase(latest) ? latest : post) };
  // A save whose reply was lost is no news from Velog.
  if (explainsChange(await pending.editBy(fileKey(file.key), post.id), post, rev.remote))
    return { base: post, isOwnEdit: true };
  if (isBase(latest)) return { base: latest };
  const [versions, copies] = [await history.versions(post.id), await history.fileCopies(post.id)];
  const earlier = [
    await history.base(post.id),
    ...versions.map((version) => version.post),
    ...copies.map(({ base }) => base),
  ];
  return { base: earlier.find(isBase) };
}

/** All that merging a post into its file takes. With `takesTheirs` the file's own changes are given up. */
export async function mergingOf(
  job: Job,
  document: Document,
  theirs: Post,
  file: PostFile,
  takesTheirs = false,
): Promise<Merging> {
  const { base, isOwnEdit } = await baseOf(job, document, theirs, file);
  const versions = base && !takesTheirs ? [theirs, base] : [theirs];
  const isAsSynced = isUnedited(document) && !isOwnEdit;
  return {
    ...{ file: document.post, base, theirs, isUnedited: isAsSynced, takesTheirs: takesTheirs || !base || isAsSynced },
    pictures: await pictureMapOf(job, document, versions, isOwnEdit ? undefined : base),
    translation: await lastTranslation(job, document, true),
  };
}

/** Shows the file beside what it would be if it said all that the post says. Resolves with whether they differ. */
export async function compareFile(job: Job, file: PostFile, post: Post): Promise<boolean> {
  const document = await readDocument(job, { text: await file.text(), file: file.path, now: post });
  const merging = await mergingOf(job, document, post, file, true);
  const { text } = applyMerge(merging, mergeWith(merging));
  await file.compare(brief(post.title), text);
  return text !== sourceOf(document.post);
}

/** Maps a file's pictures, and the other files that these versions of its post show, to their addresses. */
export async function pictureMapOf(
  job: Job,
  document: Document,
  versions: readonly Post[],
  base?: Post,
): Promise<PictureMap> {
  const { folder, workspace } = document.place;
  const sentAs = base && isUnedited(document) ? addressesBySending(document.post, base) : undefined;
  const record = await openUploadRecord(job, versions[0]?.user.id ?? '', document.place);
  const map = new PictureMap(document.around);
  // Two machines can each have uploaded a picture, and then the address that the post uses counts.
  const inUse = new Map<string, string>();
  const used = addressesIn(versions);
  for (const address of used) {
    const { hash, file } = record.originOf(address) ?? {};
    if (hash === undefined) continue;
    if (!inUse.has(hash)) inUse.set(hash, address);
    if (file === undefined || folder === undefined || !(await isWithinReach(file, workspace))) continue;
    const now = await readPicture(file, '', job);
    if ('hash' in now && now.hash === hash) map.addFile(relativePath(folder, file), address);
  }
  for (const [image, asset] of document.assets) {
    if ('fault' in asset) continue;
    const own = record.addressOf(asset.hash, asset.file);
    // A diagram may have been drawn again, and then it is the picture that the post has now.
    const isOwn = own !== undefined && used.has(own) && !asset.diagram;
    const sent = sentAs?.get(image);
    const address = isOwn ? own : (inUse.get(asset.hash) ?? sent?.address ?? own);
    const subject = asset.diagram && subjectIn(asset.diagram);
    const alt = subject && 'drawing' in subject ? altOf(subject.drawing) : undefined;
    if (address) map.add(image, { address, alt, more: (record.originOf(address) ?? sent)?.more });
  }
  return map;
}
