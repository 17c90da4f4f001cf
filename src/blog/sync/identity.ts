import * as l10n from '@vscode/l10n';
import { parsePost } from '../../markdown/post';
import type { VelogClient } from '../../velog/client';
import type { Post } from '../../velog/operations';
import type { Account } from '../../velog/session';
import { choose, type Caller } from '../caller';
import { isListedInBackup } from '../disk/backup-files';
import { exists, isSameFile } from '../disk/files';
import { remoteDigest } from '../post';
import type { SyncRecord, SyncRecords } from '../store/sync-records';
import { accountLine, brief, paragraphs } from '../wording';
import type { Committer } from '../write/committer';
import { holds } from '../write/content';
import type { Creation, Intents } from '../write/intents';
import { missingPost, otherAccount } from '../write/ownership';
import { compareInstead } from '../write/questions';
import type { Target } from '../write/save';
import { otherCarrier, type Search } from './carriers';
import { formatRev, isUnedited, parseRev, UNFINISHED, type Rev } from './rev';

/** A file that is about to be saved. */
export interface FileToSave extends Omit<Search, 'likeliest' | 'countsCopy'> {
  account: Account;
  caller: Caller;
  label: string;
  title: string;
  clues: { strong: string[]; weak: string };
  localDigest: string;
  /** A backup wrote the file. */
  isBackedUp: boolean;
  id: string | undefined;
  rev: Rev | undefined;
  /** Makes a post that was found again this file's own. */
  adopt(post: Post): Promise<void>;
  compare(post: Post): Promise<unknown>;
}

/** Decides which post a file is. Each method resolves with nothing for a new draft. */
export class Identity {
  constructor(
    private readonly client: VelogClient,
    private readonly records: SyncRecords,
    private readonly intents: Intents,
    private readonly committer: Committer,
  ) {}

  async of(subject: FileToSave): Promise<Target | undefined> {
    const { id, self, account } = subject;
    if (id === undefined) return this.#withoutId(subject);
    const record = await this.records.get(id);
    const isKnownFile = record?.path !== undefined && self !== undefined && (await isSameFile(record.path, self));
    // A new title in a known file can mean that it was copied away and is being used for the next post.
    const isSamePost = isKnownFile && record.stored.title === subject.title;
    const mayBeNew = !isKnownFile && !(self !== undefined && (await isListedInBackup(self)));
    const countsCopy = (text: string) => mayBeNew && isTemplateOf(subject, text);
    const original = isSamePost
      ? undefined
      : await otherCarrier(id, { ...subject, likeliest: record?.path, countsCopy });
    const isSpare = original !== undefined && isUnedited(subject) && subject.isBackedUp;
    if (original !== undefined && !isSpare && !(await confirmCopy(subject, original, record)))
      return this.#withoutId(subject);
    // Velog shows another account's draft as missing, so only the record can tell whose it is.
    if (record && record.stored.user.id !== account.id) throw otherAccount(record.stored, account);
    return { ...targetFor(id, subject.rev, record, subject), isSpare };
  }

  /** For a file whose post turned out to be gone. */
  async afterLoss(subject: FileToSave, id: string): Promise<Target | undefined> {
    const message = missingPost(subject.account, (await this.records.get(id))?.stored);
    const detail = paragraphs(
      l10n.t('New Post saves {0} as a new draft, and replaces its velog_id.', subject.label),
      accountLine(subject.account.username),
    );
    await choose(subject.caller, { message, detail, buttons: [l10n.t('New Post')] });
    return this.#withoutId(subject);
  }

  async #withoutId(subject: FileToSave): Promise<Target | undefined> {
    const { account, caller, clues } = subject;
    const own = await this.intents.creation(account.id, clues.strong);
    const creation = own ?? (await this.intents.creation(account.id, [clues.weak]));
    const recovered = creation && (await this.#settle(creation, subject, own !== undefined));
    if (recovered) return recovered;

    const record = (await this.records.find(account.id, clues.strong)) ?? (await this.#orphanNamed(subject));
    const id = record?.stored.id;
    if (!record || id === undefined || id === subject.id) return undefined;
    if ((await otherCarrier(id, { ...subject, likeliest: record.path })) !== undefined) return undefined;
    const post = await this.client.post(account, id, caller.signal);
    const target = targetFor(id, parseRev(record.rev), record, subject);
    return post && (await offerOldPost(subject, post, target.isUnedited)) ? { ...target, wasOffered: true } : undefined;
  }

  /** A post of the same title whose file is no longer where it was. */
  async #orphanNamed({ account, clues }: FileToSave): Promise<SyncRecord | undefined> {
    const record = await this.records.find(account.id, [clues.weak]);
    return record?.path !== undefined && (await exists(record.path)) ? undefined : record;
  }

  /** Finds out what became of a new draft whose reply was lost. Unless `isOwn`, it may be another file's. */
  async #settle(creation: Creation, subject: FileToSave, isOwn: boolean): Promise<Target | undefined> {
    const post = await this.committer.findLost(subject.account, creation, subject.caller);
    const isUntouched = post !== undefined && holds(post, creation.sent);
    const isTaken = post !== undefined && ((isOwn && isUntouched) || (await offerOldPost(subject, post, false)));
    const target = isTaken ? { id: post.id, isUnedited: false, isFile: true } : undefined;
    // The intent stays until the person has also settled the difference.
    if (target && !isUntouched) return { ...target, syncedDigest: UNFINISHED };
    if (isTaken) await subject.adopt(post);
    if (isTaken || isOwn) await this.intents.clearCreation(creation);
    return target && post && { ...target, syncedDigest: remoteDigest(post) };
  }
}

const targetFor = (id: string, rev: Rev | undefined, record: SyncRecord | undefined, subject: FileToSave): Target => ({
  id,
  syncedDigest: rev?.remote,
  isFile: true,
  isUnedited: rev?.local === subject.localDigest,
  latestDigest: parseRev(record?.rev)?.remote,
  lastAskedSlug: record?.askedSlug,
});

/** A file with the very rev of a backup's copy was made from it, and with another title may be meant as another post. */
function isTemplateOf({ rev, title }: FileToSave, copy: string): boolean {
  const parsed = parsePost(copy, '');
  return rev !== undefined && parsed.fields.rev?.value === formatRev(rev) && parsed.title.value !== title;
}

/** Resolves with true to save to the post that both files name, and false for a new one. */
async function confirmCopy({ caller, label, workspace, account }: FileToSave, original: string, record?: SyncRecord) {
  const [fresh, update] = [l10n.t('New Post'), l10n.t('Update')];
  const detail = paragraphs(
    l10n.t('New Post makes a separate draft from {0}.', label),
    record
      ? l10n.t('Update replaces "{0}" on Velog with it.', brief(record.stored.title))
      : l10n.t('Update replaces the post that both files name with it.'),
    accountLine(account.username),
  );
  const message = l10n.t('{0} has the same velog_id as {1}. Is it a new post?', label, workspace.label(original));
  // Neither answer is harmless: one can double a post, and the other replaces it.
  return (await choose(caller, { message, detail, buttons: [fresh, update], isGrave: true })) === update;
}

/** Resolves with true for the existing post, and false for a new one. */
async function offerOldPost(subject: FileToSave, post: Post, isUnedited: boolean): Promise<boolean> {
  const { caller, label, id } = subject;
  const [compare, update, fresh] = [l10n.t('Compare'), l10n.t('Update'), l10n.t('New Post')];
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
  const answer = await choose(caller, {
    message,
    detail,
    buttons: isUnedited ? [update, fresh] : [compare, update, fresh],
    isFirstHarmless: !isUnedited,
  });
  if (answer === compare) await compareInstead(() => subject.compare(post));
  return answer === update;
}
