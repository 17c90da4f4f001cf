import * as l10n from '@vscode/l10n';
import type { VelogClient } from '../../velog/client';
import type { Post } from '../../velog/operations';
import type { Account } from '../../velog/session';
import { choose, type Caller, type Clock } from '../caller';
import { isSameFile } from '../disk/files';
import type { SyncRecord, SyncRecords } from '../store/sync-records';
import { isAsSent, type Committer } from '../write/committer';
import { holds, remoteDigest } from '../write/content';
import type { Creation, Intents } from '../write/intents';
import { otherAccount } from '../write/ownership';
import { accountLine, brief, paragraphs } from '../write/questions';
import type { Target } from '../write/write-path';
import { otherCarrier, type Search } from './carriers';
import { parseRev, UNFINISHED, type Rev } from './rev';

/** A file that is about to be saved. */
export interface Subject extends Omit<Search, 'likeliest'> {
  account: Account;
  caller: Caller;
  label: string;
  clues: string[];
  localDigest: string;
  id: string | undefined;
  rev: Rev | undefined;
  /** Makes a post that was found again this file's own. */
  adopt(post: Post): Promise<void>;
}

/** Decides which post a file is. Each method resolves with nothing for a new draft. */
export class Identity {
  constructor(
    private readonly client: VelogClient,
    private readonly records: SyncRecords,
    private readonly intents: Intents,
    private readonly committer: Committer,
    private readonly clock: Clock,
  ) {}

  async of(subject: Subject): Promise<Target | undefined> {
    const { id, self, account } = subject;
    if (id === undefined) return this.#withoutId(subject);
    const record = await this.records.get(id);
    const isKnownFile = record?.path !== undefined && self !== undefined && (await isSameFile(record.path, self));
    const original = isKnownFile ? undefined : await otherCarrier(id, { ...subject, likeliest: record?.path });
    if (original !== undefined && !(await confirmCopy(subject, original, record))) return this.#withoutId(subject);
    // Velog shows another account's draft as missing, so only the record can tell whose it is.
    if (record && record.stored.user.id !== account.id) throw otherAccount(record.stored, account);
    return targetFor(id, subject.rev, record, subject);
  }

  /** For a file whose post turned out to be gone. */
  async afterLoss(subject: Subject, what: string): Promise<Target | undefined> {
    const detail = paragraphs(
      l10n.t('New Post saves {0} as a new draft, and replaces its velog_id.', subject.label),
      accountLine(subject.account.username),
    );
    await choose(subject.caller, { message: what, detail, buttons: [l10n.t('New Post')] });
    return this.#withoutId(subject);
  }

  async #withoutId(subject: Subject): Promise<Target | undefined> {
    const { account, caller, clues } = subject;
    const creation = await this.intents.creation(account.id, clues);
    if (creation) {
      const target = await this.#settle(creation, subject);
      if (target) return target;
    }
    const record = await this.records.find(account.id, clues);
    const id = record?.stored.id;
    if (!record || id === undefined || id === subject.id) return undefined;
    if ((await otherCarrier(id, { ...subject, likeliest: record.path })) !== undefined) return undefined;
    const post = await this.client.post(account, id, caller.signal);
    return post && (await offerOldPost(subject, post))
      ? targetFor(id, parseRev(record.rev), record, subject)
      : undefined;
  }

  /** Finds out what became of a new draft whose reply was lost. */
  async #settle(creation: Creation, subject: Subject): Promise<Target | undefined> {
    const { account, caller } = subject;
    const { sent } = creation;
    const look = async () => {
      const unclaimed: Post[] = [];
      for (const post of await this.committer.newSince(account, creation, caller.signal)) {
        if (!(await this.records.get(post.id))) unclaimed.push(post);
      }
      const resembles = (post: Post) => post.title === sent.title || post.body === sent.body;
      return unclaimed.find((post) => isAsSent(post, sent)) ?? unclaimed.find(resembles);
    };
    caller.report(l10n.t('Looking for the draft from the last attempt…'));
    const unsettledMs = this.committer.unsettledMs(creation);
    let post = await look();
    if (!post && unsettledMs > 0) {
      await this.clock.sleep(this.committer.unsettledMs(creation), caller.signal);
      post = await look();
    }
    const isUntouched = post !== undefined && holds(post, sent);
    if (post && isUntouched) await subject.adopt(post);
    else if (post && (await offerOldPost(subject, post))) {
      // The intent stays until the person has also settled the difference.
      return { id: post.id, syncedDigest: UNFINISHED, isUnedited: false };
    }
    await this.intents.clearCreation(creation);
    return post && isUntouched ? { id: post.id, syncedDigest: remoteDigest(post), isUnedited: false } : undefined;
  }
}

const targetFor = (id: string, rev: Rev | undefined, record: SyncRecord | undefined, subject: Subject): Target => ({
  id,
  syncedDigest: rev?.remote,
  isUnedited: rev?.local === subject.localDigest,
  latestDigest: parseRev(record?.rev)?.remote,
  lastAskedSlug: record?.askedSlug,
});

/** Resolves with true to save to the post that both files name, and false for a new one. */
async function confirmCopy({ caller, label, workspace, account }: Subject, original: string, record?: SyncRecord) {
  const [fresh, update] = [l10n.t('New Post'), l10n.t('Update')];
  const detail = paragraphs(
    l10n.t('New Post makes a separate draft from {0}.', label),
    record
      ? l10n.t('Update replaces "{0}" on Velog with it.', brief(record.stored.title))
      : l10n.t('Update replaces the post that both files name with it.'),
    accountLine(account.username),
  );
  const message = l10n.t('{0} has the same velog_id as {1}. Is it a copy?', label, workspace.label(original));
  return (await choose(caller, { message, detail, buttons: [fresh, update] })) === update;
}

/** Resolves with true for the existing post, and false for a new one. */
async function offerOldPost({ caller, label, id }: Subject, post: Post): Promise<boolean> {
  const [update, fresh] = [l10n.t('Update'), l10n.t('New Post')];
  const message =
    id === undefined
      ? l10n.t('{0} has no velog_id, but was saved to Velog before as "{1}".', label, brief(post.title))
      : l10n.t('{0} was saved to Velog before as "{1}".', label, brief(post.title));
  const detail = paragraphs(
    l10n.t('Update saves to that post again. New Post leaves it alone and makes a separate draft.'),
    accountLine(post.user.username),
  );
  return (await choose(caller, { message, detail, buttons: [update, fresh] })) === update;
}
