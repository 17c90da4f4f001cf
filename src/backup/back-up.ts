import { mkdir, readFile } from 'node:fs/promises';
import * as l10n from '@vscode/l10n';
import { explain, MANIFEST, Problem, readEveryPost, type Blog, type Head } from '../blog';
import { errorCode } from '../disk/files';
import { isInside } from '../disk/paths';
import { plainSource } from '../markdown/text';
import { VelogError } from '../velog/error';
import type { Whole } from '../velog/reading';
import { rootFor, type Access, type FolderRequest } from './choose-folder';
import { BackupComments } from './comments';
import { BackupFolder } from './folder';
import { BackupImages } from './images';
import { manifestText, readManifest, type Manifest } from './manifest';
import { postTextOf } from './post-text';
import { BackupPosts, type Outcome } from './posts';

export interface BackupRequest extends FolderRequest {
  /** Default: the signed-in account. */
  username?: string;
  limit?: number;
}

export type BackedUp = Awaited<ReturnType<typeof run>>;

/** Where a backup would go, and whose blog it would hold. It writes nothing. */
export async function planBackup(blog: Blog, request: BackupRequest) {
  const access = blog.backupAccess(request.caller);
  const root = await rootFor(access, request, 'back-up');
  const reader = blog.reader(request.caller.signal);
  const head = await reader.head(reader.username(request.username));
  if (head.hasExpired && head.owner.id === blog.signedIn?.id)
    throw explain(new VelogError('expired'), l10n.t('Nothing was changed.'));
  return { access, root, head };
}

/** Writes a blog into a folder, or brings an earlier backup there up to date. It deletes nothing, and sends nothing. */
export async function backUp(blog: Blog, request: BackupRequest): Promise<BackedUp> {
  const { access, root, head } = await planBackup(blog, request);
  try {
    await mkdir(root, { recursive: true });
    return await access.lock(root, () => run(blog, access, { ...request, folder: root }, head));
  } catch (error) {
    const code = errorCode(error);
    if (code === undefined || error instanceof Problem || !/^E[A-Z]+$/.test(code)) throw error;
    // The state folder is written too.
    const { path: failed = root } = error as NodeJS.ErrnoException;
    if (!isInside(root, failed) && !isInside(failed, root)) throw explain(error);
    throw new Problem('backup.disk', {
      what: l10n.t('The backup could not be written to {0} ({1}).', root, code),
      state: l10n.t('The files that were finished are whole.'),
      next: l10n.t('Check that it is a folder that can be written and has room, and back up again to go on.'),
    });
  }
}

function requireSameBlog(earlier: Manifest, { account, scope }: Pick<Manifest, 'account' | 'scope'>): void {
  const state = l10n.t('Nothing was changed.');
  if (earlier.account.id !== account.id) {
    const what = l10n.t("This folder holds a backup of @{0}'s blog.", earlier.account.username);
    throw new Problem('backup.other-blog', { what, state, next: l10n.t('Choose another folder.') });
  }
  if (earlier.scope === 'all' && scope === 'public') {
    const what = l10n.t('This backup has drafts and private posts, so it needs the sign-in of @{0}.', account.username);
    throw new Problem('velog.signed-out', { what, state });
  }
}

async function run(blog: Blog, access: Access, { folder: root, limit, caller }: BackupRequest, head: Head) {
  const owner = { account: head.owner, scope: head.viewer?.id === head.owner.id ? 'all' : 'public' } as const;
  const { signal } = caller;
  const folder = await BackupFolder.open(root);
  const earlier = await readManifest(root);
  if (earlier) requireSameBlog(earlier, owner);
  const journal = await folder.begin();
  const record = await access.uploadRecord(owner.account.id, root);
  const images = new BackupImages(folder, earlier?.images ?? [], record, journal, (address) =>
    blog.download(address, signal),
  );
  const isSent = (text: string, file: string) => access.isSent(root, text, file);
  const onWritten = async (post: Whole) => (owner.scope === 'all' ? blog.history.keepBase(post) : undefined);
  const onReplacing = async (id: string, text: string) =>
    owner.scope === 'all' ? blog.history.keepBackedUp(id, text, Date.now()) : undefined;
  const known = { entries: earlier?.posts ?? [], journal, unsaved: access.unsaved, isSent, onReplacing, onWritten };
  const posts = new BackupPosts(folder, images, known);
  const comments = new BackupComments(folder, earlier?.comments ?? [], access.readComments);
  await posts.findFiles();
  await images.adopt();

  const save = async (reasons: string[], isWhole = false) => {
    const manifest: Manifest = {
      ...owner,
      complete: reasons.length === 0,
      incomplete_because: reasons.length > 0 ? reasons : undefined,
      posts: [...posts.entries.values()].filter(({ file, deleted }) => !deleted || folder.has(file)),
      images: images.entries((address) => !isWhole || images.shown.has(address)),
      comments: comments.entries.length > 0 ? comments.entries : undefined,
    };
    const text = manifestText(manifest);
    await images.save();
    const before = await readFile(folder.at(MANIFEST), 'utf8').catch(() => '');
    if (plainSource(before) !== text) await folder.write(MANIFEST, text, () => Promise.resolve(true));
    return manifest;
  };
  const stopped = [l10n.t('It was stopped before it finished.')];
  if (!earlier) await save(stopped);

  const listing = await readEveryPost(blog.reader(signal), {
    ...{ head, withDrafts: owner.scope === 'all', limit },
    async take(page) {
      const report = () => {
        const [done, total] = [posts.outcomes.size, Math.max(head.count ?? 0, posts.outcomes.size)];
        caller.report(l10n.t('{0} of {1} posts, {2} new images', done, total, images.downloaded), { done, total });
      };
      const postTexts = page.map(postTextOf);
      const addresses = postTexts.flatMap(({ downloads }) => downloads);
      await images.fetch(addresses, report);
      await posts.put(postTexts, signal);
      await comments.put(page);
      report();
    },
  }).catch(async (error: unknown) => {
    // The journal stays, since it may know of posts that this run did not reach.
    await save(stopped);
    throw error;
  });

  const isWhole = listing.incompleteBecause === undefined;
  if (isWhole) await posts.markDeleted(listing.ids);
  const filesThat = (wanted: Outcome) =>
    [...posts.outcomes]
      .flatMap(([id, outcome]) => (outcome === wanted ? (posts.entries.get(id)?.file ?? []) : []))
      .sort();
  const outdated = filesThat('outdated');
  const damaged = [...filesThat('damaged'), ...images.changed].sort();
  const reasons = [
    listing.incompleteBecause,
    images.failures.size > 0 && l10n.t('Images that could not be downloaded: {0}.', images.failures.size),
    comments.failures > 0 && l10n.t('Posts whose comments could not be read: {0}.', comments.failures),
    outdated.length > 0 && l10n.t('Edited files that lack a later change on Velog: {0}. Pull them.', outdated.length),
    damaged.length > 0 && l10n.t('Files that seem damaged: {0}. Delete them, and back up again.', damaged.length),
  ].filter((reason) => typeof reason === 'string');
  const manifest = await save(reasons, isWhole);
  if (isWhole || journal.size <= 1) await folder.end();
  return {
    ...{ root, manifest, hasExpired: listing.hasExpired, outdated, damaged },
    ...{ written: filesThat('written').length, unchanged: filesThat('unchanged').length, edited: filesThat('edited') },
    downloaded: images.downloaded,
    missingImages: [...images.missing].sort(),
    failedImages: [...images.failures].map(([url, reason]) => ({ url, reason })),
  };
}
