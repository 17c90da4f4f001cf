// The site-wide lists and search.
import { DAY, timeOf } from '../clock';
import { Refusal } from '../errors';
import { isListed, type Context, type Optional, type Resolvers } from './context';
import { checkLimit, knownCursor, pageById, required } from './paging';

const TIMEFRAME_DAYS = new Map(Object.entries({ day: 1, week: 7, month: 30, year: 365 }));
const NOT_IN_SEARCH_HITS = { is_temp: null, is_markdown: null, fk_user_id: null, created_at: null, updated_at: null };

type TrendingArgs = Optional<{ timeframe: string; offset: number; limit: number }>;
type SearchArgs = Optional<{ username: string; offset: number; limit: number }> & { input: { keyword: string } };

function slice<Item>(items: Item[], offset: number | null | undefined, limit: number | null) {
  return items.slice(offset ?? 0).slice(0, required(limit, 'limit'));
}

function recentPosts(_root: unknown, { input }: Optional<{ cursor: string; limit: number }>, context: Context) {
  const { cursor, limit = 20 } = input;
  checkLimit(limit);
  const listed = context.store.posts.filter((post) => isListed(post, context));
  return pageById(listed, knownCursor(context.store, cursor), required(limit, 'limit'));
}

function trendingPosts(_root: unknown, { input }: TrendingArgs, { store }: Context) {
  const { timeframe, offset, limit = 20 } = input;
  const days = TIMEFRAME_DAYS.get(timeframe ?? 'week');
  if (!days) throw new Refusal(400, 'Invalid timeframe');
  checkLimit(limit, 'Limit is too high');
  if (timeframe === 'year' && (limit ?? 0) > 20) return [];
  const since = store.clock.now() - days * DAY;
  // Velog forgets to leave out drafts.
  const ranked = store.posts
    .filter((post) => !post.is_private && timeOf(post.released_at) > since)
    .sort((a, b) => b.score - a.score);
  return slice(ranked, offset, limit);
}

function searchPosts(_root: unknown, { input }: SearchArgs, context: Context) {
  const { keyword, username, offset, limit = 20 } = input;
  const { store } = context;
  checkLimit(limit);
  const hits = store.posts
    .flatMap((post) => store.searchIndex.get(post.id) ?? [])
    .filter((hit) => isListed(hit, context) && (!username || hit.fk_user_id === store.userNamed(username)?.id))
    .filter((hit) => `${hit.title}\n${hit.body}`.toLowerCase().includes(keyword.toLowerCase()));
  return { count: hits.length, posts: slice(hits, offset, limit).map((hit) => ({ ...hit, ...NOT_IN_SEARCH_HITS })) };
}

export const discovery: Resolvers = { Query: { recentPosts, trendingPosts, searchPosts } };
