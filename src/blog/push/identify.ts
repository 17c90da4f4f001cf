import * as l10n from '@vscode/l10n';
import { exists, isSameFile } from '../../disk/files';
import { parsePost } from '../../markdown/post';
import type { Post } from '../../velog/operations';
import type { Document } from '../document/read-document';
import { holds, isRepeatOf } from '../model/content';
import { remoteDigest, visibilityOf } from '../model/post';
import { Problem } from '../model/problem';
import { choose, compareInstead, type Choice } from '../model/question';
import { formatRev, isUnedited, parseRev, UNFINISHED, type Rev } from '../model/rev';
import { accountLine, brief, nameOfVisibility, paragraphs } from '../model/wording';
import { compareFile } from '../pull/compare';
import { missingPost, otherAccount } from '../remote/own-post';
import type { SyncRecord } from '../store/sync-records';
import { isBackedUp, isListedInBackup } from '../workspace/backup-files';
import type { PostFile } from '../workspace/post-file';
import { filesByPost, isOtherFileOf } from '../workspace/post-index';
import type { Identity, Save } from './job';
import { findLost } from './lost-replies';

/** Decides which post a source is. */
export async function identify(save: Save): Promise<Identity> {
  const { file, given, document, account } = save;
  const { id, post } = document;
  if (given?.target) return { target: given.target };
  if (!file || id === undefined) return withoutId(save);

  const record = await save.records.get(id);
  const isKnownFile =
    record?.path !== undefined && file.path !== undefined && (await isSameFile(record.path, file.path));
  // A new title in a known file can mean that it was copied away and is being used for the next post.
  const isSamePost = isKnownFile && record.stored.title === post.title.value;
  const mayBeNew = !isKnownFile && !(file.path !== undefined && (await isListedInBackup(file.path)));
  const countsCopy = (text: string) => mayBeNew && isTemplateOf(document, text);
  const original = isSamePost ? undefined : await otherFileOf(save, id, record?.path, countsCopy);
  const isSpare = original !== undefined && isUnedited(document) && isBackedUp(post);
  if (original !== undefined && !isSpare && !(await confirmCopy(save, file, original, record)))
    return { ...(await withoutId(save)), isSettled: true };
  // Velog shows another account's draft as missing, so only the record can tell whose it is.
  if (record && record.stored.user.id !== account.id) throw otherAccount(record.stored, account);
  return { target: targetFor(id, document.rev, record, document), isSpare };
}

/** For a file whose post turned out to be gone. */
export async function identifyAfterLoss(save: Save, id: string): Promise<Identity> {
  const message = missingPost(save.account, (await save.records.get(id))?.stored);
  const detail = paragraphs(
    l10n.t('New Post saves {0} as a new draft, and replaces its velog_id.', save.file?.label ?? ''),
    accountLine(save.account.username),
  );
  await choose(save.caller, { id: 'deleted-post', message, detail, choices: ['new-post'] });
  return { ...(await withoutId(save)), isReplacement: true, isSettled: true };
}

async function withoutId(save: Save): Promise<Identity> {
  const { account, keys, file, document } = save;
  const recovered = await recoverCreation(save);
  if (recovered || !file) return recovered ?? {};

  const own = await save.records.find(account.id, keys.own);
  const record = own ?? (await save.records.find(account.id, [keys.title]));
  const id = record?.stored.id;
  if (!record || id === undefined || id === document.id) return {};
  // A post of the same title counts only if its file is no longer where it was.
  if (!own && record.path !== undefined && (await exists(record.path))) return {};
  if ((await otherFileOf(save, id, record.path)) !== undefined) return {};
  const post = await save.client.post(account, id, save.caller.signal);
  const target = targetFor(id, parseRev(record.rev), record, document);
  if (!post) return {};
  return (await offerOldPost(save, file, post, target.isUnedited)) ? { target, wasOffered: true } : { isSettled: true };
}

/** Finds out what became of a new post whose reply was lost. One with the same title may be another file's or call's. */
async function recoverCreation(save: Save): Promise<Identity | undefined> {
  const { account, keys, file, visibility = 'draft' } = save;
  const own = await save.pending.creation(account.id, keys.own);
  const creation = own ?? (await save.pending.creation(account.id, [keys.title]));
  if (!creation) return undefined;
  const isOwn = own !== undefined || creation.clues[0] === keys.all[0];
  const post = await findLost(save, creation);
  // A tool call only ever repeats such a post. A file may replace it, once the person has settled any difference.
  const isUntouched = post && holds(post, { ...creation.sent, series_id: post.series?.id ?? null });
  const isAsMeant = file
    ? isUntouched
    : post && isRepeatOf(post, save.draft.content) && visibilityOf(post) === visibility;
  if (post && (file ? (isOwn && isAsMeant) || (await offerOldPost(save, file, post, false)) : isAsMeant)) {
    if (isOwn || file) save.creation = creation;
    const target = { id: post.id, syncedDigest: isAsMeant ? remoteDigest(post) : UNFINISHED };
    return { target, recovered: isAsMeant ? post : undefined };
  }
  if (isOwn) await save.pending.clearCreation(creation);
  if (!post) return undefined;
  if (file) return { isSettled: true };
  const what = l10n.t(
    'An earlier attempt did create a post with this title: {0} ({1}).',
    post.id,
    nameOfVisibility(visibilityOf(post)),
  );
  throw new Problem('post.exists', { what, state: l10n.t('Nothing was sent.') });
}

async function otherFileOf(save: Save, id: string, likeliest?: string, countsCopy?: (text: string) => boolean) {
  const isOther = (other: string) => isOtherFileOf(id, other, { ...save, self: save.file?.path, countsCopy });
  if (likeliest !== undefined && (await isOther(likeliest))) return likeliest;
  for (const other of (await filesByPost(save)).get(id) ?? []) if (await isOther(other)) return other;
  return undefined;
}

const targetFor = (id: string, rev: Rev | undefined, record: SyncRecord | undefined, document: Document) => ({
  ...{ id, syncedDigest: rev?.remote, isUnedited: isUnedited({ ...document, rev }) },
  ...{ latestDigest: parseRev(record?.rev)?.remote, lastAskedSlug: record?.askedSlug },
});

/** A file with the very rev of a backup's copy was made from it, and with another title may be meant as another post. */
function isTemplateOf({ rev, post }: Document, copy: string): boolean {
  const { fields, title } = parsePost(copy, '');
  return rev !== undefined && fields.rev?.value === formatRev(rev) && title.value !== post.title.value;
}

/** Resolves with true to save to the post that both files name, and false for a new one. */
async function confirmCopy(
  { caller, workspace, account }: Save,
  { label }: PostFile,
  original: string,
  record?: SyncRecord,
) {
  const detail = paragraphs(
    l10n.t('New Post makes a separate draft from {0}.', label),
    record
      ? l10n.t('Update replaces "{0}" on Velog with it.', brief(record.stored.title))
      : l10n.t('Update replaces the post that both files name with it.'),
    accountLine(account.username),
  );
  const message = l10n.t('{0} has the same velog_id as {1}. Is it a new post?', label, workspace.label(original));
  // Neither answer is harmless: one can double a post, and the other replaces it.

  return (
    (await choose(caller, { id: 'copy', message, detail, choices: ['new-post', 'update'], isGrave: true })) === 'update'
  );
}

/** Resolves with true for the existing post, and false for a new one. */
export async function offerOldPost(save: Save, file: PostFile, post: Post, isUnedited: boolean): Promise<boolean> {
  const [{ label }, { id }] = [file, save.document];
  const message =
    id === undefined
      ? l10n.t('{0} has no velog_id, but seems to be "{1}" on Velog.', label, brief(post.title))
      : l10n.t('{0} seems to be "{1}" on Velog.', label, brief(post.title));
  const detail = paragraphs(
    isUnedited
      ? l10n.t('Update links the file to that post again.')
      : l10n.t("The file has changed since. Update replaces that post's text with it."),
    l10n.t('New Post leaves that post alone and makes a separate draft.'),
    accountLine(post.user.username),
  );

  const choices: Choice[] = isUnedited ? ['update', 'new-post'] : ['compare', 'update', 'new-post'];
  const answer = await choose(save.caller, {
    id: 'existing-post',
    message,
    detail,
    choices,
    isFirstHarmless: !isUnedited,
  });
  if (answer === 'compare') await compareInstead(() => compareFile(save, file, post));
  return answer === 'update';
}
