import * as l10n from '@vscode/l10n';
import { requestBytes, type Overview, type VelogClient } from '../../velog/client';
import { VelogError } from '../../velog/error';
import type { Post, PostInput } from '../../velog/operations';
import { MAX_REQUEST_BYTES } from '../../velog/rules';
import type { Account } from '../../velog/session';
import type { Caller, Clock } from '../caller';
import { explain, Problem } from '../problem';
import { Queue } from '../queue';
import type { History } from '../store/history';
import type { Committer } from './committer';
import { asText, holds, inputOf, merge, remoteDigest, visibilityOf, type Content } from './content';
import { ownPost } from './ownership';
import { brief, confirmNewSeries, confirmOverwrite, confirmPublicUpdate, type Conflict } from './questions';
import { freeSeriesSlug, seriesNamed } from './series';
import { refuseIfSweepIsArmed, sweepWindowStart } from './sweep';

/** An existing post, and what the saver knows of it. */
export interface Target {
  id: string;
  /** The remote digest that the content was based on. Without one, any difference is a conflict. */
  syncedDigest: string | undefined;
  /** The content is what it was at that sync. */
  isUnedited: boolean;
  /** The remote digest after this machine's latest save, and the slug which that save asked for. */
  latestDigest?: string;
  lastAskedSlug?: string;
}

export interface Save {
  account: Account;
  caller: Caller;
  /** Absent for a new draft. */
  target: Target | undefined;
  /** What marks a later save as this same new draft, should the reply be lost. */
  clues: string[];
  /** With a stand-in address for each image that is not uploaded yet. */
  content(): Content;
  needsUploads(): boolean;
  upload(): Promise<void>;
  /** Called as soon as Velog is known to hold the content, or all of it but the series. */
  remember(stored: Post, isComplete: boolean): Promise<void>;
}

export interface Saved {
  action: 'created' | 'updated' | 'unchanged';
  /** As Velog stored it. */
  post: Post;
  before?: Post;
  /** A version from elsewhere was replaced, with the person's consent. */
  overwrote?: boolean;
  /** Why a new draft is not in its series. */
  seriesFailure?: unknown;
}

/** Something slow that has to happen, with no lock held, before Velog is read again. */
type Wait = () => Promise<void>;

/** What the person has agreed to. Consent holds for one version of the post only. */
interface Consent {
  overwriteOf?: string;
  publicUpdateOf?: string;
  newSeries?: 'agreed' | 'sent' | VelogError;
}

/** Every save, from any caller, goes through here. */
export class WritePath {
  readonly #lock = new Queue();

  constructor(
    private readonly client: VelogClient,
    private readonly committer: Committer,
    private readonly history: History,
    private readonly clock: Clock,
  ) {}

  async save(save: Save): Promise<Saved> {
    const consent: Consent = {};
    for (;;) {
      const step = await this.#lock.run(() => this.#attempt(save, consent));
      if (typeof step !== 'function') return step;
      await step();
    }
  }

  async #attempt(save: Save, consent: Consent): Promise<Saved | Wait> {
    const { account, caller, target } = save;
    const content = save.content();
    caller.report(l10n.t('Checking with Velog…'));
    const wanted = { postId: target?.id, series: Boolean(content.series), since: sweepWindowStart };
    const overview = await this.client.overview(account, wanted, caller.signal);
    const post = target && ownPost(overview);
    const series = content.series ? seriesNamed(content.series, overview.series, post) : undefined;
    const newSeries = content.series && !series ? content.series : undefined;
    const input = merge(post, content, series, target?.lastAskedSlug);

    if (post) {
      const isSame = !newSeries && !save.needsUploads() && holds(post, input) && post.url_slug === input.url_slug;
      if (isSame || (target.isUnedited && remoteDigest(post) === target.syncedDigest)) {
        await save.remember(post, true);
        return { action: 'unchanged', post };
      }
    }
    if (requestBytes(input) > MAX_REQUEST_BYTES) throw new VelogError('too-large');
    refuseIfSweepIsArmed(overview);

    const conflict = post && (await this.#conflict(post, target));
    if (conflict && consent.overwriteOf !== remoteDigest(post)) {
      const toSend = () => asText(input, content.series ?? post.series?.name);
      return async () => {
        await confirmOverwrite(caller, { post, conflict, toSend });
        consent.overwriteOf = remoteDigest(post);
      };
    }
    if (post && visibilityOf(post) === 'public' && consent.publicUpdateOf !== remoteDigest(post)) {
      return async () => {
        await confirmPublicUpdate(caller, post, input, overview.account.is_trusted);
        consent.publicUpdateOf = remoteDigest(post);
      };
    }
    if (newSeries && !consent.newSeries) {
      const existing = overview.series.map(({ name }) => name);
      const { username } = overview.account;
      return async () => {
        await confirmNewSeries(caller, { name: newSeries, title: input.title, username, existing });
        consent.newSeries = 'agreed';
      };
    }
    if (save.needsUploads()) return () => save.upload();

    caller.signal.throwIfAborted();
    if (newSeries) return this.#createSeries(overview, newSeries, consent);
    caller.report(l10n.t('Saving…'));
    if (!post) return this.#create(save, overview, input);
    await this.history.keep({ replacedAt: this.clock.now(), origin: conflict ? 'velog' : 'file', post });
    const stored = await this.committer.edit(account, post, input, (edited) =>
      save.remember(edited, (edited.series?.id ?? null) === input.series_id),
    );
    return { action: 'updated', post: stored, before: post, overwrote: conflict !== undefined };
  }

  async #conflict(post: Post, { syncedDigest, latestDigest }: Target): Promise<Conflict | undefined> {
    const digest = remoteDigest(post);
    if (digest === syncedDigest || (await this.committer.explains(post, syncedDigest))) return undefined;
    if (syncedDigest === undefined) return 'no-rev';
    return digest === latestDigest ? 'file-is-older' : 'changed';
  }

  /** Sent once. Whatever the reply, the next read shows whether the series is there. */
  async #createSeries({ account, series }: Overview, name: string, consent: Consent): Promise<Wait> {
    if (consent.newSeries instanceof VelogError) {
      throw explain(consent.newSeries, l10n.t('The series was not created, and the post was not saved.'));
    }
    if (consent.newSeries === 'sent') {
      throw new Problem('series.missing', {
        what: l10n.t('Velog does not list the series "{0}" that it has just created.', brief(name)),
        state: l10n.t('The post was not saved.'),
        next: l10n.t('Try again in a moment.'),
      });
    }
    consent.newSeries = 'sent';
    await this.client.createSeries(account, name, freeSeriesSlug(name, series)).catch((error: unknown) => {
      if (!(error instanceof VelogError)) throw error;
      consent.newSeries = error;
    });
    return () => Promise.resolve();
  }

  async #create(save: Save, overview: Overview, input: PostInput): Promise<Saved> {
    const { series_id } = input;
    const created = await this.committer.create(overview, { ...input, series_id: null }, save.clues, (stored) =>
      save.remember(stored, series_id === null),
    );
    if (series_id === null) return { action: 'created', post: created };
    // Velog ignores the series of a new draft, and applies it on an edit.
    try {
      const post = await this.committer.edit(save.account, created, { ...inputOf(created), series_id }, (stored) =>
        save.remember(stored, stored.series?.id === series_id),
      );
      return { action: 'created', post };
    } catch (seriesFailure) {
      return { action: 'created', post: created, seriesFailure };
    }
  }
}
