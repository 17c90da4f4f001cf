import { realpath } from 'node:fs/promises';
import * as l10n from '@vscode/l10n';
import { createFile } from '../../disk/files';
import { syncKeyEdits } from '../../markdown/front-matter/sync-keys';
import { HeldText } from '../../markdown/held';
import { withTitle } from '../../markdown/merge/title';
import { withKeptKeys } from '../../markdown/merge/typed-on-velog';
import { applyEdits, plainSource } from '../../markdown/text';
import type { Post } from '../../velog/operations';
import { withFileLock, type Job } from '../document/job';
import { keysInPost } from '../document/on-velog';
import { readDocument, type Document } from '../document/read-document';
import type { Note } from '../model/draft';
import { remoteDigest } from '../model/post';
import { Declined, fileProblem, Problem } from '../model/problem';
import { formatRev, isUnedited, UNFINISHED } from '../model/rev';
import { brief } from '../model/wording';
import { readOwnPost } from '../remote/own-post';
import { lookupKeysOf } from '../store/sync-records';
import { isBackedUp } from '../workspace/backup-files';
import { changeText, requirePostId, type PostFile } from '../workspace/post-file';
import { isOtherFileOf } from '../workspace/post-index';
import { mergingOf, pictureMapOf } from './compare';
import { applyMerge, dropsSyntax, mergeWith, sourceOf } from './merge';
import { missingNotes, pullNotes } from './notes';
import { confirmBlindPull, confirmWipe, isWipe } from './questions';

export interface Pulled {
  action: 'created' | 'updated' | 'unchanged';
  post: Post;
  /** The first line of each conflict that was left in the file. */
  conflicts: number[];
  notes: Note[];
}

/**
 * Brings what changed on Velog into a file. It sends nothing. With `id`, the file has to be that post's.
 * `written` is its post as a plan has just left it. Nobody is looking at the file then, so it gets no conflicts and
 * loses none of its own syntax.
 */
export function pullFile(
  job: Job,
  file: PostFile,
  { id, isDryRun, written }: { id?: string; isDryRun?: boolean; written?: Post },
): Promise<Pulled> {
  return withFileLock(job, file, async (lock) => {
    const { caller, records, history } = job;
    const post = written ?? (await readForPull(job, id ?? (await requirePostId(file))));
    const text = await file.text();
    const document = await readDocument(job, { text, file: file.path, now: post });
    // With a flaw such as an unclosed comment, it is not known which words are private.
    if (document.post.flaws.length > 0) throw fileProblem(document.post.flaws, l10n.t('Nothing was pulled.'));
    if (document.id !== post.id) throw notThisPost(file.label);

    const { merging, merge, keptWiped } = await decide(job, document, post, file);
    if (written && dropsSyntax(merging, merge)) throw new Declined();
    const { text: merged, retired } = applyMerge(merging, merge);
    const isChanged = merged !== plainSource(text);
    const after = await withSyncKeys(job, merged, file.path, post, merge.isLevel);
    const conflicts = after.post.hasConflicts ? after.post.flaws.map(({ line }) => line) : [];
    const notes = pullNotes({
      merge,
      base: merging.base,
      post,
      retired,
      keptWiped,
      hasConflicts: conflicts.length > 0,
    });
    if (isChanged) notes.push(...missingNotes(after));
    const pulled: Pulled = { action: isChanged ? 'updated' : 'unchanged', post, conflicts, notes };
    if (isDryRun || (written && conflicts.length > 0)) return pulled;

    await lock.confirm();
    if (isChanged) {
      const copy = { text, base: merging.base, replacedAt: job.host.clock.now() };
      await history.keepFile(post.id, copy, { byAgent: caller.isAgent, isUnedited: isUnedited(document) });
    }
    if (after.text !== plainSource(text)) await changeText(file, text, after.text);

    const { askedSlug, translation, path: synced } = (await records.get(post.id)) ?? {};
    const isSlugPulled = merge.changes.some(({ key }) => key === 'slug');
    const kept = { askedSlug: isSlugPulled ? undefined : askedSlug, translation, kept: document.around.kept };
    const isSpare =
      isBackedUp(document.post) &&
      synced !== undefined &&
      (await isOtherFileOf(post.id, synced, { ...job, self: file.path }));
    if (isSpare) await history.keepBase(post);
    else await records.put({ ...recordOf(after, file.key, post), path: file.path, ...kept });
    return pulled;
  });
}

export function readForPull(job: Job, id: string): Promise<Post> {
  job.caller.report(l10n.t('Checking with Velog…'));
  return readOwnPost(job, id, job.caller.signal);
}

/** Makes a file for a post, never over another. */
export async function createPostFile(job: Job, post: Post, file: string): Promise<Pulled> {
  const empty = await readDocument(job, {
    text: withKeptKeys(withTitle('---\n---\n\n', post.title), keysInPost(post)),
    file,
  });
  const document = { ...empty, around: { ...empty.around, held: new HeldText(post.body) } };
  const pictures = await pictureMapOf(job, document, [post]);
  const merging = { file: document.post, pictures, base: undefined, theirs: post, takesTheirs: true };
  const after = await withSyncKeys(job, applyMerge(merging, mergeWith(merging)).text, file, post, true);
  if (!(await createFile(file, after.text))) throw notThisPost(job.workspace.label(file));
  await job.records.put({ ...recordOf(after, (await realpath(file)).normalize('NFC'), post), path: file, kept: [] });
  return { action: 'created', post, conflicts: [], notes: missingNotes(after) };
}

async function decide(job: Job, document: Document, theirs: Post, file: PostFile) {
  const { caller } = job;
  const merging = await mergingOf(job, document, theirs, file);
  if (!merging.base) {
    const { text } = applyMerge(merging, mergeWith(merging));
    if (text !== sourceOf(document.post)) {
      await file.compare(brief(theirs.title), text);
      merging.takesTheirs = await confirmBlindPull(caller, theirs, file.label);
    }
  }
  const merge = mergeWith(merging);
  const wipes = merge.changes.filter((change) => isWipe(change, merging));
  const keptWiped = wipes.length > 0 && !(await confirmWipe(caller, theirs, wipes));
  merge.changes = merge.changes.flatMap((change) =>
    !wipes.includes(change) ? change : keptWiped ? [] : { key: change.key, value: change.value },
  );
  merge.isLevel &&= !keptWiped;
  caller.signal.throwIfAborted();
  return { merging, merge, keptWiped };
}

/** A level file's rev says that it is unedited, so that saving it sends nothing, however Velog spells its text. */
async function withSyncKeys(job: Job, merged: string, file: string | undefined, now: Post, isLevel: boolean) {
  const { localDigest, post } = await readDocument(job, { text: merged, file, now });
  const rev = formatRev({ remote: remoteDigest(now), local: isLevel ? localDigest : UNFINISHED });
  const text = applyEdits(merged, syncKeyEdits(merged, { id: now.id, rev }) ?? []);
  return { ...(await readDocument(job, { text, file, now })), synced: { rev, localDigest, title: post.title.value } };
}

function recordOf({ text, synced }: Awaited<ReturnType<typeof withSyncKeys>>, key: string, stored: Post) {
  return { source: text, stored, rev: synced.rev, clues: lookupKeysOf(synced.title, { ...synced, key }).all };
}

const notThisPost = (label: string) =>
  new Problem('file.taken', { what: l10n.t("{0} is not this post's file, and was left as it is.", label) });

/** What a pull did, in one sentence. */
export function pullHeadline({ action, post, conflicts }: Pulled, fileName: string): string {
  const title = brief(post.title);
  if (conflicts.length > 0) {
    return l10n.t(
      'Pulled "{0}". Both sides changed the same lines, so resolve the conflicts (line {1}) before you save it to Velog.',
      title,
      brief(conflicts.join(', '), 40),
    );
  }
  return {
    created: l10n.t('Pulled "{0}" into the new file {1}.', title, fileName),
    updated: l10n.t('Pulled the changes to "{0}".', title),
    unchanged: l10n.t('"{0}" has nothing new on Velog.', title),
  }[action];
}
