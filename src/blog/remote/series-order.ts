import * as l10n from '@vscode/l10n';
import { groupBy } from '../../group-by';
import type { VelogClient } from '../../velog/client';
import { PAGE_SIZE } from '../../velog/operations';
import { seriesOrder } from '../../velog/series';
import { explained, Problem } from '../model/problem';
import type { Reader } from './reader';

export type SeriesOrder = Awaited<ReturnType<typeof readSeriesOrder>>;

/** Another reader, and a dead sign-in, silently get only the public posts. `hidden` counts the rest. */
export async function readSeriesOrder(client: VelogClient, id: string, signal?: AbortSignal) {
  const { series } = await explained(undefined, () => client.readV2(seriesOrder, { id }, signal));
  if (!series) throw new Problem('series.missing', { what: l10n.t('There is no series with that id.') });
  const entries = series.series_posts
    .toSorted((a, b) => a.index - b.index)
    .map((entry) => ({ entryId: entry.id, postId: entry.post.id }));
  return { id, name: series.name, slug: series.url_slug, entries, hidden: series.posts_count - entries.length };
}

export const postIdsOf = ({ entries }: SeriesOrder) => entries.map(({ postId }) => postId);

export type SeriesPosts = Awaited<ReturnType<typeof withPosts>>;

export async function withPosts(reader: Reader, order: SeriesOrder) {
  const ids = order.entries.map(({ postId }) => ({ id: postId }));
  const pages = [];
  for (const page of groupBy(ids, (_, index) => String(Math.floor(index / PAGE_SIZE))).values())
    pages.push(await reader.asTheyAreNow(page));
  const { viewer, hasExpired = false } = pages[0] ?? {};
  return { ...order, viewer, hasExpired, posts: pages.flatMap(({ posts }) => posts) };
}
