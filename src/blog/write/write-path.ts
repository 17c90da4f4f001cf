import * as l10n from '@vscode/l10n';
import { requestBytes, type Overview, type VelogClient } from '../../velog/client';
import { VelogError } from '../../velog/error';
import type { Post, PostInput, Series } from '../../velog/operations';
import { MAX_REQUEST_BYTES } from '../../velog/rules';
import type { Account } from '../../velog/session';
import { publicNotAllowed, staleForAgent, tooManyPosts } from '../agent-limits';
import type { Caller } from '../caller';
import type { Catalogue } from '../catalogue/catalogue';
import type { Clock } from '../clock';
import { remoteDigest, visibilityOf, type Visibility } from '../post';
import { explain } from '../problem';
import { Queue } from '../queue';
import type { History } from '../store/history';
import type { Pacer } from '../store/pacer';
import type { Releases } from '../store/releases';
import type { SyncRecords } from '../store/sync-records';
import { brief } from '../wording';
import type { Committer } from './committer';
import { asText, FLAGS, holds, inputOf, merge } from './content';
import { deadLinksIn } from './dead-links';
import { ownPost } from './ownership';
import { confirmPublicChange } from './public-questions';
import { confirmEmptying, confirmNewSeries, confirmOverwrite, type Conflict, type NewSeries } from './questions';
import type { Save, Saved, Target } from './save';
import { confirmSecrets, secretsToAskAbout } from './secrets';
import { seriesFor } from './series';
import { SeriesMaker } from './series-maker';
import { addressWouldDie, SlugForecast } from './slugs';
import { guardAgainstSweep, sweepWindowStart } from './sweep';

/** Velog updates its search just after it has replied. */
const REINDEXING_MS = 1_000;

/** Something slow that has to happen, with no lock held, before Velog is read again. */
type Wait = () => Promise<void>;

/** What the person has agreed to. Consent holds for one version of the post only. */
interface Consent {
  overwriteOf?: string;
  publicChangeOf?: string;
  /** Where they chose another than the one that was asked for. */
  visibility?: Visibility;
  newSeries?: SeriesMaker;
  keepsSeries?: boolean;
  secrets?: Set<string>;
  emptyingOf?: string;
  deadLinks?: string[];
  /** Velog is known to hold the content. */
  isStored?: boolean;
}

/** Every save, from any caller, goes through here. */
export class WritePath {
  readonly #lock = new Queue();
  readonly #slugs: SlugForecast;

  constructor(
    private readonly client: VelogClient,
    private readonly committer: Committer,
    private readonly history: History,
    private readonly agentCreations: Pacer,
    private readonly clock: Clock,
    private readonly releases: Releases,
    private readonly catalogue: Catalogue,
    private readonly records: SyncRecords,
  ) {
    this.#slugs = new SlugForecast(client);
  }

  async save(given: Save): Promise<Saved> {
    const consent: Consent = {};
    const remember: Save['remember'] = (stored, isComplete) => {
      consent.isStored = true;
      return given.remember(stored, isComplete);
    };
    const save = { ...given, remember };
    try {
      const saved = await this.#untilDone(() => this.#attempt(save, consent));
      const { id } = saved.post;
      const meant = consent.visibility ?? save.visibility ?? saved.askedVisibility;
      if (save.visibility !== undefined || meant === 'public') await this.releases.set(id, meant === 'public');
      const wasHidden = visibilityOf(saved.post) === 'private' && (await this.releases.has(id));
      return { ...saved, wasHidden, deadLinks: consent.deadLinks };
    } catch (error) {
      if (!consent.isStored || error instanceof VelogError) throw error;
      throw explain(
        error,
        l10n.t(
          'The post was saved on Velog, but this computer could not record that. Saving again makes no second post.',
        ),
      );
    }
  }

  /** Resolves with the series of that name, whether it was there or has been made. */
  createSeries(account: Account, name: string, caller: Caller): Promise<{ series: Series; isNew: boolean }> {
    const consent: Consent = {};
    return this.#untilDone(async () => {
      const overview = await this.client.overview(account, { series: true, since: () => Infinity }, caller.signal);
      const series = seriesFor({ series: name }, overview.series, undefined);
      if (series) return { series, isNew: consent.newSeries !== undefined };
      if (!consent.newSeries) return this.#askForSeries(caller, overview, { name }, consent);
      await consent.newSeries.make(overview, name);
      return () => Promise.resolve();
    });
  }

  async #untilDone<Result extends object>(attempt: () => Promise<Result | Wait>): Promise<Result> {
    for (;;) {
      const step = await this.#lock.run(attempt);
      if (typeof step !== 'function') return step;
      await step();
    }
  }

  async #attempt(save: Save, consent: Consent): Promise<Saved | Wait> {
    const { account, caller, target } = save;
    const named = save.content();
    caller.report(l10n.t('Checking with Velog…'));
    const wanted = { postId: target?.id, series: Boolean(named.series ?? named.seriesId), since: sweepWindowStart };
    const overview = await this.client.overview(account, wanted, caller.signal);
    if (overview.post) this.catalogue.see(overview.post);
    else if (target) this.catalogue.lose(target.id);
    const post = target && ownPost(overview);
    if (post) target.check?.(post);
    const content = { ...save.content(post), ...(consent.keepsSeries && { series: undefined }) };
    const series = seriesFor(content, overview.series, post);
    const newSeries = content.series && !series ? content.series : undefined;
    const from = post && visibilityOf(post);
    const to = consent.visibility ?? save.visibility ?? from ?? 'draft';
    const input = { ...merge(post, content, series, target), ...FLAGS[to] };
    const seriesName = newSeries ?? series?.name ?? (input.series_id === null ? undefined : post?.series?.name);

    if (post && from === to) {
      const isSame = !newSeries && !save.needsUploads() && holds(post, input) && post.url_slug === input.url_slug;
      if (isSame || (target.isUnedited && remoteDigest(post) === target.syncedDigest)) {
        await save.remember(post, true);
        return { action: 'unchanged', post };
      }
    }
    if (to === 'public' && caller.agent?.mayGoPublic() === false) throw publicNotAllowed();
    const slugChange =
      post?.url_slug === input.url_slug
        ? await this.#slugs.of(post, overview, from === 'public', caller.signal)
        : undefined;
    if (post && slugChange && caller.agent && from === 'public' && to === 'public')
      throw addressWouldDie(post, slugChange);
    input.url_slug = slugChange?.slug ?? input.url_slug;
    if (requestBytes(input) > MAX_REQUEST_BYTES) throw new VelogError('too-large');
    guardAgainstSweep(overview, to === 'public' && from !== 'public');
    const agentWaitMs = caller.agent && !post ? await this.agentCreations.wait(account.id) : 0;
    if (agentWaitMs > 0) throw tooManyPosts(agentWaitMs);

    const show = async () =>
      post &&
      (save.compare?.(post) ??
        caller.compare(brief(post.title), asText(inputOf(post), post.series?.name), asText(input, seriesName)));
    const conflict = post && (await this.#conflict(post, target, save.clues[0]));
    if (conflict && consent.overwriteOf !== remoteDigest(post)) {
      if (caller.agent) throw staleForAgent(target.isFile);
      return async () => {
        await confirmOverwrite(caller, { post, conflict, show });
        consent.overwriteOf = remoteDigest(post);
      };
    }
    if (post && post.body.trim() !== '' && input.body.trim() === '' && consent.emptyingOf !== remoteDigest(post)) {
      return async () => {
        await confirmEmptying(caller, post);
        consent.emptyingOf = remoteDigest(post);
      };
    }
    const secrets = secretsToAskAbout(save, { post, input, newSeries, to }).filter(
      ({ text }) => !consent.secrets?.has(text),
    );
    if (secrets.length > 0) {
      return async () => {
        await confirmSecrets(caller, secrets, {
          title: input.title,
          username: account.username,
          source: save.origin?.text,
        });
        consent.secrets = new Set([...(consent.secrets ?? []), ...secrets.map(({ text }) => text)]);
      };
    }
    const findDeadLinks = async () =>
      (consent.deadLinks ??= await deadLinksIn(this.client, account, input, caller.signal));
    const version = post ? `${visibilityOf(post)} ${remoteDigest(post)} ${slugChange?.slug ?? ''}` : 'new';
    if ((from === 'public' || to === 'public') && consent.publicChangeOf !== version) {
      return async () => {
        const agreed = await confirmPublicChange(caller, {
          post,
          input,
          seriesName,
          show,
          account: overview.account,
          pictures: save.pictures,
          ...{ slugChange, draftMark: save.draftMark },
          deadLinks: to === 'public' ? await findDeadLinks() : [],
          warningCount: await save.countWarnings?.(),
        });
        if (agreed !== to) consent.visibility = agreed;
        consent.publicChangeOf = version;
      };
    }
    if (newSeries && !consent.newSeries) {
      const present = target?.isFile ? post?.series?.name : undefined;
      return this.#askForSeries(caller, overview, { name: newSeries, title: input.title, present }, consent);
    }
    if (save.needsUploads()) return () => save.upload();

    if (to === 'private' && from !== 'public' && from !== to) await findDeadLinks();
    caller.signal.throwIfAborted();
    if (newSeries) {
      await consent.newSeries?.make(overview, newSeries);
      return () => Promise.resolve();
    }
    caller.report(l10n.t('Saving…'));
    if (!post) return { ...(await this.#create(save, overview, input)), askedVisibility: to };
    const overwrote = conflict !== undefined || target.wasOffered === true;
    await this.history.keep(post, this.clock.now(), { byAgent: caller.agent !== undefined });
    if (from === 'public' && to !== 'public') await this.releases.set(post.id, false);
    const stored = await this.#edit(save, post, input);
    return { action: 'updated', post: stored, before: post, overwrote, askedVisibility: to };
  }

  async #conflict(
    post: Post,
    { syncedDigest, latestDigest, takesLatest }: Target,
    author?: string,
  ): Promise<Conflict | undefined> {
    const digest = remoteDigest(post);
    if (takesLatest || digest === syncedDigest || (await this.committer.explains(post, syncedDigest, author)))
      return undefined;
    if (syncedDigest === undefined) return 'no-rev';
    return digest === latestDigest ? 'file-is-older' : 'changed';
  }

  #askForSeries(caller: Caller, overview: Overview, series: NewSeries, consent: Consent): Wait {
    const existing = overview.series.map(({ name }) => name);
    return async () => {
      const creates = await confirmNewSeries(caller, { ...series, existing, username: overview.account.username });
      if (creates) consent.newSeries = new SeriesMaker(this.client);
      else consent.keepsSeries = true;
    };
  }

  async #create(save: Save, overview: Overview, input: PostInput): Promise<Saved> {
    // Velog ignores the series of a new draft, and applies it on an edit.
    const first = input.is_temp ? { ...input, series_id: null } : input;
    const create = () =>
      this.committer.create(overview, first, save.clues, (post) => this.#remember(save, post, input));
    const created = await (save.caller.agent ? this.agentCreations.counting(save.account.id, create) : create());
    if (first.series_id === input.series_id) return { action: 'created', post: created };
    return this.#edit(save, created, { ...inputOf(created), series_id: input.series_id }).then(
      (post) => ({ action: 'created', post }),
      (seriesFailure: unknown) => ({ action: 'created', post: created, seriesFailure }),
    );
  }

  async #edit(save: Save, post: Post, input: PostInput): Promise<Post> {
    const edit = (before: Post, sent: PostInput) =>
      this.committer.edit(save, before, sent, (stored) => this.#remember(save, stored, input, before));
    if (visibilityOf(post) !== 'public' || !input.is_temp) return edit(post, input);
    // A public post that goes straight to a draft stays in Velog's search, text and all.
    const hidden = await edit(post, { ...input, ...FLAGS.private });
    await this.clock.sleep(REINDEXING_MS);
    return edit(hidden, { ...inputOf(hidden), ...FLAGS.draft }).catch((error: unknown) => {
      throw explain(error, l10n.t('The post is private now, but not yet a draft.'));
    });
  }

  async #remember(save: Save, stored: Post, input: PostInput, before?: Post): Promise<void> {
    this.catalogue.see(stored, !before || before.is_temp !== stored.is_temp);
    await save.remember(stored, (stored.series?.id ?? null) === input.series_id);
    // Publishing a person's words does not make them an agent's.
    const isReworded = !before || remoteDigest(before) !== remoteDigest(stored);
    if (isReworded) await this.history.noteWritten(stored, save.caller.agent ? 'agent' : 'file');
    await this.records.noteVisibility(stored);
  }
}
