import { isDeepStrictEqual } from 'node:util';
import * as l10n from '@vscode/l10n';
import { diffArrays } from 'diff';
import { VelogError } from '../../velog/error';
import { editSeries as mutation } from '../../velog/series';
import type { Account } from '../../velog/session';
import type { Job } from '../document/job';
import { publicNotAllowed } from '../model/agent-limits';
import { visibilityOf } from '../model/post';
import { explain, Problem } from '../model/problem';
import { choose } from '../model/question';
import { accountLine, brief, firstLines, paragraphs } from '../model/wording';
import { readerOf } from '../remote/own-post';
import { postIdsOf, readSeriesOrder, withPosts, type SeriesOrder, type SeriesPosts } from '../remote/series-order';
import { requireSeen, type AgentReads } from '../store/agent-reads';
import { readSeries, seriesName } from './create-series';
import { seriesFor } from './series';

export interface SeriesEdit {
  id: string;
  name?: string;
  /** All of its posts, each once. */
  postIds?: readonly string[];
  /** The order that the new one was made from. Velog would let it overwrite a later one. */
  basedOn?: readonly string[];
  /** What an agent has seen, which says the same for it. */
  reads?: AgentReads;
  isDryRun?: boolean;
}

/** As an agent's reads remember it. */
export const partsOfSeries = (name: string, order: readonly string[]) => ({ name, order });

const unchanged = () => l10n.t('The series is unchanged.');

const changedMeanwhile = () =>
  new Problem('series.changed', {
    what: l10n.t('The series has changed on Velog meanwhile.'),
    state: unchanged(),
    next: l10n.t('Look at it again, and make your change to what it is now.'),
  });

/** Renames or reorders one of the account's series, after a dialog. */
export async function editSeries(job: Job, { id, postIds, basedOn, reads, isDryRun, ...edit }: SeriesEdit) {
  const { client, caller } = job;
  const [account, reader] = [client.account(), readerOf(job, caller.signal)];
  const { series: own } = await readSeries(job, account, caller.signal);
  if (!own.some((series) => series.id === id))
    throw new Problem('series.not-yours', { what: l10n.t('This account has no series with that id.') });
  const before = await withPosts(reader, await readSeriesOrder(client, id, caller.signal));
  const name = edit.name === undefined || edit.name === before.name ? before.name : seriesName(edit.name);
  const order = postIds ?? postIdsOf(before);
  if (before.hidden === 0) job.cache.seeSeries(before, postIdsOf(before));
  if (basedOn && !isDeepStrictEqual(basedOn, postIdsOf(before))) throw changedMeanwhile();
  requireAllPosts(before, order);
  const others = own.filter((series) => series.id !== id);
  if (name !== before.name && seriesFor({ series: name }, others, undefined)) {
    const what = l10n.t('You have another series called "{0}".', brief(name));
    throw new Problem('series.name-taken', { what, state: unchanged() });
  }
  const postsIn = (ids: readonly string[]) =>
    ids.flatMap((each) => before.posts.find((post) => post.id === each) ?? []);
  const isChanged = name !== before.name || !isDeepStrictEqual(order, postIdsOf(before));
  const after = { ...before, name, posts: postsIn(order) };
  if (!isChanged || isDryRun) return { isChanged, before, after };

  const written = [...(edit.name === undefined ? [] : ['name']), ...(postIds ? ['order'] : [])];
  const parts = partsOfSeries(before.name, postIdsOf(before));
  if (reads) requireSeen(await reads.before(id, written), parts);
  requireAllowed(job, before);
  await confirm(job, account, before, after);
  await job.locks.run(
    `account ${account.id}`,
    async (lock) => {
      // Velog renames before it checks the list, and takes a stale name or order as it comes.
      const now = await readSeriesOrder(client, id, caller.signal);
      if (now.name !== before.name || now.hidden > 0 || !isDeepStrictEqual(now.entries, before.entries))
        throw changedMeanwhile();
      requireAllowed(job, await withPosts(reader, now));
      await lock.confirm();
      await writeSeries(job, account, now, name, order);
    },
    caller,
  );
  await reads?.noteWritten(id, parts, partsOfSeries(name, order), written);
  return { isChanged, before, after };
}

function requireAllPosts(series: SeriesPosts, order: readonly string[]): void {
  if (series.hasExpired) throw new VelogError('expired');
  if (series.hidden > 0)
    throw new Problem('series.partial', { what: l10n.t('Velog did not list all of its posts.'), state: unchanged() });
  const ids = postIdsOf(series);
  if (isDeepStrictEqual(order.toSorted(), ids.toSorted())) return;
  throw new Problem('series.order', {
    what: l10n.t('A new order names each of the {0} posts of the series once, and no other.', ids.length),
    state: unchanged(),
  });
}

function requireAllowed({ caller, host }: Job, { posts }: SeriesPosts): void {
  if (caller.isAgent && !host.settings().allowPublic && posts.some((post) => visibilityOf(post) === 'public'))
    throw publicNotAllowed(unchanged());
}

async function confirm({ caller }: Job, account: Account, before: SeriesPosts, after: SeriesPosts): Promise<void> {
  const moved = diffArrays(before.posts, after.posts).flatMap(({ added, value }) => (added ? value : []));
  const moves = moved.map((post) =>
    l10n.t(
      '"{0}" moves from place {1} to {2}.',
      brief(post.title, 60),
      before.posts.indexOf(post) + 1,
      after.posts.indexOf(post) + 1,
    ),
  );
  const publicCount = after.posts.filter((post) => visibilityOf(post) === 'public').length;
  const detail = paragraphs(
    before.name !== after.name && l10n.t('New name: {0}. Its address stays the same.', brief(after.name, 255)),
    firstLines(moves),
    l10n.t('Its posts: {0}, of which {1} are public. Readers see the change at once.', after.posts.length, publicCount),
    accountLine(account.username),
  );
  const message = l10n.t('Change the series "{0}"?', brief(before.name));
  await choose(caller, { id: 'series', message, detail, choices: ['apply'], yes: 'apply', isGrave: true });
}

/** Sends it once, and looks at what Velog stored. `now` has just been read, under the account's lock. */
export async function writeSeries(
  job: Job,
  account: Account,
  now: SeriesOrder,
  name: string,
  order: readonly string[],
) {
  const [{ client }, { id }] = [job, now];
  const entryIds = new Map(now.entries.map(({ postId, entryId }) => [postId, entryId]));
  const failure = await client
    .write(account, mutation, { id, name, series_order: order.map((postId) => entryIds.get(postId)) })
    .then(
      () => undefined,
      (error: unknown) => error,
    );
  const stored = await readSeriesOrder(client, id).catch(() => undefined);
  if (stored?.hidden === 0) job.cache.seeSeries(stored, postIdsOf(stored));
  if (stored ? stored.name === name && isDeepStrictEqual(postIdsOf(stored), order) : !failure) return;
  const state = !stored
    ? l10n.t('It is not known whether the change was stored.')
    : stored.name === now.name
      ? l10n.t('Its name is as it was, and your order was not stored.')
      : l10n.t('It is called "{0}" now, but your order was not stored.', brief(stored.name));
  const problem = failure instanceof VelogError ? explain(failure, state) : failure;
  throw problem instanceof Error ? problem : new Problem('series.changed', { ...changedMeanwhile().wording, state });
}
