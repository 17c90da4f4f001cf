import * as l10n from '@vscode/l10n';
import { fieldEdits } from '../../markdown/front-matter/set-field';
import { syncKeyEdits } from '../../markdown/front-matter/sync-keys';
import { parsePost } from '../../markdown/post';
import { applyEdits, plainSource } from '../../markdown/text';
import { withFileLock, type Job } from '../document/job';
import { readDocument } from '../document/read-document';
import { lastTranslation } from '../document/translation';
import type { FileName } from '../model/host';
import { remoteDigest } from '../model/post';
import { fileProblem } from '../model/problem';
import type { Version } from '../store/history';
import type { Stores } from '../store/stores';
import { changeText, openPostFile, requirePostId, type PostFile } from '../workspace/post-file';
import { pictureMapOf } from './compare';
import { applyMerge, mergeWith } from './merge';
import { retiredNotes } from './notes';
import { fileOf, pull } from './pull-post';

/** A version that a save replaced on Velog, or a file as it was before a pull or a restore. */
export type Earlier = { replacedAt: number; title: string; length: number } & (
  Version | { origin: 'copy'; text: string }
);

/** Newest first, and each text once. */
async function earlierVersions({ history }: Stores, postId: string): Promise<Earlier[]> {
  const versions = (await history.versions(postId)).map((version): [string, Earlier] => [
    remoteDigest(version.post),
    { ...version, title: version.post.title, length: version.post.body.length },
  ]);
  const copies = (await history.fileCopies(postId)).map(({ text, replacedAt }): [string, Earlier] => {
    const { title, typedBody } = parsePost(text, '');
    return [text, { origin: 'copy', text, replacedAt, title: title.value, length: typedBody.length }];
  });
  return [...new Map([...versions, ...copies]).values()].sort((a, b) => b.replacedAt - a.replacedAt);
}

/**
 * A post's earlier versions, and the way to put one into its file. For a post that has a file it needs no network, so
 * it works for a deleted one too. Nothing, when there is no earlier version.
 */
export async function openHistory(job: Job, target: { id: string } | { file: FileName }) {
  if ('id' in target && (await earlierVersions(job, target.id)).length === 0) return undefined;
  const own = 'id' in target ? await fileOf(job, target.id) : target.file;
  // A version is restored into a file, so a post that has none gets one.
  const pulled = own === undefined ? await pull(job, target) : undefined;
  const name = own ?? pulled?.file ?? '';
  const file = await openPostFile(job, name);
  const id = await requirePostId(file);
  const versions = await earlierVersions(job, id);
  const restore = (earlier: Earlier) =>
    withFileLock(job, file, async (lock) => {
      const { before, text, retired } = await restored(job, file, earlier);
      const isChanged = text !== plainSource(before);
      if (isChanged) {
        await lock.confirm();
        await job.history.keepFile(id, { text: before, replacedAt: job.host.clock.now() }, {});
        await changeText(file, before, text);
        if (earlier.origin === 'velog') await job.records.noteRestored(id, earlier.post.body);
      }
      return { isChanged, notes: retiredNotes(retired) };
    });
  const preview = async (earlier: Earlier) => (await restored(job, file, earlier)).text;
  return versions.length === 0 ? undefined : { file: name, pulled, versions, preview, restore };
}

/** What the file would be, and the text that this was worked out from. */
async function restored(job: Job, file: PostFile, earlier: Earlier) {
  const before = await file.text();
  if (earlier.origin === 'copy') return { before, text: asPartOfNow(plainSource(earlier.text), before), retired: 0 };
  const document = await readDocument(job, { text: before, file: file.path, now: earlier.post });
  if (document.post.flaws.length > 0) throw fileProblem(document.post.flaws, l10n.t('Nothing was restored.'));
  const merging = {
    ...{ file: document.post, base: undefined, theirs: earlier.post, takesTheirs: true },
    pictures: await pictureMapOf(job, document, [earlier.post]),
    translation: await lastTranslation(job, document, false),
  };
  const merge = mergeWith(merging);
  // An old slug would kill the address that readers have now.
  const changes = merge.changes.filter(({ key }) => key !== 'slug');
  // Hidden text in a version that a file sent was private, and comes back as that.
  return { before, ...applyMerge(merging, { ...merge, changes }, { keepsHidden: earlier.origin !== 'file' }) };
}

/** With today's rev and slug, a copy is an edit of the post as it is now, and no conflict with it. */
function asPartOfNow(copy: string, now: string): string {
  const { id, rev, slug } = parsePost(now, '').fields;
  const isSameSlug = (parsePost(copy, '').fields.slug?.value ?? slug?.value) === slug?.value;
  const text = applyEdits(copy, isSameSlug ? [] : (fieldEdits(copy, 'slug', slug?.value ?? '') ?? []));
  return applyEdits(text, (id && rev && syncKeyEdits(text, { id: id.value, rev: rev.value })) ?? []);
}

export const nameOfOrigin = ({ origin }: Earlier) =>
  ({
    file: l10n.t('Saved from this computer'),
    agent: l10n.t('Written by an agent'),
    velog: l10n.t('Found on Velog'),
    copy: l10n.t('The file before a pull, restore or backup'),
  })[origin];

export const restoreHeadline = (isChanged: boolean, time: string) =>
  isChanged
    ? l10n.t('The file is now the version that was replaced on {0}. Velog is unchanged until you save it there.', time)
    : l10n.t('The file already says the same as that version. Velog is unchanged until you save it there.');
