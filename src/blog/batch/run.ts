import * as l10n from '@vscode/l10n';
import { VelogError } from '../../velog/error';
import type { Post } from '../../velog/operations';
import { holds } from '../model/content';
import type { Saved } from '../model/draft';
import { linkTo, versionOf, visibilityOf } from '../model/post';
import { explain, needsSignIn, Problem, TooSoon, wasAborted } from '../model/problem';
import { countDown } from '../push/count-down';
import type { PushJob } from '../push/job';
import { changedSinceReview } from '../push/plan';
import type { Entry, Plan } from '../store/plans';
import { filesByPost } from '../workspace/post-index';
import { followInFile } from './follow';
import { refusalFor } from './review';
import { sendEntry, unasked } from './send-entry';
import { isOpen, itemOf, nameOfItem, type PlanItem } from './summary';

const PAUSE_MS = 100;
/** After this many in a row Velog is taken to be down, and the rest are left. */
const MOST_FAILURES = 3;

/** Told of each post as it is done with. A file that links to a later one is told of again. */
export type OnEach = (item: PlanItem, outcome: { saved: Saved } | { error: Problem }) => void;

/** What is wrong with one post will be so at the next try too. Anything else leaves it for then. */
const isOfThePost = ({ code }: Problem) =>
  /^(plan|post|file|series|image|diagram)\.|^(credential|velog\.too-large|agent\.(path|upload-size))$/.test(code);

const stopsAll = (error: Problem) =>
  needsSignIn(error) || /^(agent\.(public|rate)|upload\.wait|tool\.|disk\.|lock\.)/.test(error.code);

/** One pass over a plan's entries. Each is noted before it is sent and after, so that a crash loses track of none. */
export class Run {
  #files: Promise<Map<string, string[]>> | undefined;
  #failures = 0;
  readonly #places: Map<string, number>;

  constructor(
    private readonly newJob: () => PushJob,
    private readonly plan: Plan,
    private readonly items: PlanItem[],
    private readonly onEach: OnEach | undefined,
  ) {
    this.#places = new Map(items.map(({ key }, index) => [key, index]));
  }

  async skip(isSkipped: (item: PlanItem) => boolean, why: Pick<Entry, 'reason' | 'asks' | 'isLeftOut'>): Promise<void> {
    for (const { key } of this.items.filter((item) => isOpen(item) && isSkipped(item))) {
      await this.#put({ ...(await this.#entry(key)), status: 'skipped', ...why });
    }
  }

  /** Resolves with the last failure that left a post undone. */
  async all(): Promise<Error | undefined> {
    const queue = this.items.filter(({ status }) => status === 'waiting' || status === 'sending');
    const linking = new Set(this.items.flatMap(({ key, status }) => (status === 'linking' ? key : [])));
    let last: Problem | undefined;
    const send = async (key: string, done: number) => {
      last = (await this.#send(key, { done, total: Math.max(queue.length, done + 1) })) ?? last;
    };
    // As soon as they can be, since a link that waits is dead.
    const mendLinks = async (done: number) => {
      for (const key of linking) {
        if (this.#awaitsOthers(this.#item(key))) continue;
        linking.delete(key);
        await send(key, done);
      }
    };
    try {
      await mendLinks(0);
      for (const [done, { key }] of queue.entries()) {
        await send(key, done);
        if (this.#item(key).status === 'linking') linking.add(key);
        await mendLinks(done);
      }
      return last;
    } catch (thrown) {
      const error = explain(thrown);
      if (error instanceof Problem || (error instanceof Error && wasAborted(error))) return error;
      throw error;
    }
  }

  async #send(key: string, count: { done: number; total: number }): Promise<Problem | undefined> {
    const [job, item, entry] = [this.newJob(), this.#item(key), await this.#entry(key)];
    const { caller, host } = job;
    const place = l10n.t('{0} of {1}: {2}', count.done + 1, count.total, nameOfItem(item));
    job.caller = { ...caller, report: (step) => caller.report(`${place} · ${step}`, count) };
    caller.signal.throwIfAborted();
    const refusal = refusalFor(job, this.plan, [item]);
    if (refusal) throw refusal;
    if (job.client.account().id !== this.plan.account) throw new VelogError('signed-out');

    const wasTried = entry.status === 'sending';
    if (entry.status === 'waiting' && entry.input) await this.#put({ ...entry, status: 'sending' });
    let saved: Saved;
    try {
      saved = await paced(job, () => sendEntry(job, this.plan.id, entry, wasTried, this.items));
      if (saved.action === 'unchanged' && (wasTried ? !isAsShown(entry, saved.post) : !entry.file))
        throw changedSinceReview();
    } catch (thrown) {
      const error = explain(thrown, l10n.t('The post was not saved.'));
      if (!(error instanceof Problem)) {
        // Work that is cancelled has sent no post.
        if (wasAborted(error)) await this.#put(entry);
        throw error;
      }
      if (isOfThePost(error)) await this.#put({ ...entry, status: 'skipped', reason: error.wording.what });
      else this.#failures++;
      this.onEach?.(this.#item(key), { error });
      if (stopsAll(error) || this.#failures >= MOST_FAILURES) throw error;
      return isOfThePost(error) ? undefined : error;
    }
    this.#failures = 0;
    await this.#record(job, entry, saved, wasTried);
    this.onEach?.(this.#item(key), { saved });
    if (saved.action !== 'unchanged') await host.clock.sleep(PAUSE_MS);
    return undefined;
  }

  async #record(job: PushJob, entry: Entry, { action, post, notes }: Saved, wasTried: boolean): Promise<void> {
    const isOurs =
      action !== 'unchanged' ||
      wasTried ||
      (entry.status === 'linking' && versionOf(post).visibility === entry.stored?.visibility);
    const stored = isOurs ? { id: post.id, url: linkTo(post), ...versionOf(post) } : entry.stored;
    const warnings = notes.flatMap(({ text, isWarning }) => (isWarning && !job.caller.signal.aborted ? text : []));
    const before = entry.post;
    if (before && !entry.file) {
      const files = (await (this.#files ??= filesByPost(job))).get(post.id) ?? [];
      // The post has changed, so its file follows even after a Cancel.
      const uncancelled = { ...job, caller: { ...job.caller, signal: new AbortController().signal } };
      const warning = await unasked(uncancelled, (quiet) => followInFile(quiet, this.plan, before, post, files));
      if (warning) warnings.push(warning);
    }
    await this.#put({ ...entry, stored, warnings, status: this.#awaitsOthers(entry) ? 'linking' : 'done' });
  }

  #awaitsOthers({ key, file }: Pick<Entry, 'key' | 'file'>): boolean {
    return (
      file?.linksTo.some((other) => other !== key && /^(waiting|sending)$/.test(this.#item(other).status)) === true
    );
  }

  #item(key: string): PlanItem {
    const item = this.items[this.#places.get(key) ?? -1];
    if (item) return item;
    throw damaged();
  }

  async #entry(key: string): Promise<Entry> {
    const entry = await this.newJob().plans.entriesOf(this.plan).get(key);
    if (entry) return entry;
    throw damaged();
  }

  async #put(entry: Entry): Promise<void> {
    await this.newJob().plans.entriesOf(this.plan).put(entry.key, entry);
    this.items[this.#places.get(entry.key) ?? this.items.length] = itemOf(entry);
  }
}

/** What an earlier try left counts as the plan's only if nobody has changed it since, or an undo would revert that too. */
function isAsShown({ input, file, newSeries }: Entry, post: Post): boolean {
  if (!input || visibilityOf(post) !== visibilityOf(input)) return false;
  return file !== undefined || holds(post, newSeries ? { ...input, series_id: post.series?.id ?? null } : input);
}

const damaged = () =>
  new Problem('disk.failed', { what: l10n.t('The stored plan is damaged.'), next: l10n.t('Make the plan again.') });

/** Waits wherever a save would arm Velog's sweep. */
async function paced(job: PushJob, send: () => Promise<Saved>): Promise<Saved> {
  for (;;) {
    try {
      return await send();
    } catch (error) {
      if (!(error instanceof TooSoon)) throw error;
      await countDown(job, error.waitMs + 1_000, (time) =>
        l10n.t("Waiting {0} for Velog's limit on new public posts", time),
      );
    }
  }
}
