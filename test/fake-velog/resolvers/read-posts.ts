import { Refusal } from '../errors';
import { collate, uuid } from '../rules/database';
import { shortDescription } from '../rules/summary';
import { knownSpelling, tagKey } from '../rules/tags';
import type { Post } from '../store';
import { isListed, isOwn, type Context, type Optional, type Resolvers } from './context';
import { checkLimit, knownCursor, page, required } from './paging';

const PUBLISHED_PAGE_CAP = 50;
const TAG_PAGE_SIZE = 20;

type PostArgs = Optional<{ id: string; username: string; url_slug: string }>;
type PostsArgs = Optional<{ username: string; temp_only: boolean; tag: string; cursor: string; limit: number }>;
type PostsInput = PostsArgs['input'];

function post(_root: unknown, { input: { id, username, url_slug } }: PostArgs, context: Context) {
  const { store } = context;
  // What is left out is no condition, so an incomplete address matches an arbitrary post.
  const isAtAddress = (candidate: Post) =>
    (!username || candidate.fk_user_id === store.userNamed(username)?.id) &&
    (!url_slug || candidate.url_slug === url_slug);
  const found = id ? store.postWithId(uuid(id)) : store.posts.find(isAtAddress);
  return found && (isOwn(found, context) || isListed(found, context)) ? found : null;
}

function posts(_root: unknown, { input }: PostsArgs, context: Context) {
  checkLimit(input.limit ?? null);
  if (input.tag) return tagged(input.tag, input, context);
  return input.temp_only ? drafts(input, context) : published(input, context);
}

function published({ username, cursor, limit = 10 }: PostsInput, context: Context) {
  const { store } = context;
  const author = store.userNamed(required(username, 'username'));
  const listed = author ? store.postsOf(author).filter((candidate) => isListed(candidate, context)) : [];
  // An unknown cursor starts over at page one.
  const last = cursor ? store.postWithId(uuid(cursor)) : undefined;
  return page(listed, last, Math.min(limit ?? 0, PUBLISHED_PAGE_CAP));
}

function drafts({ username, cursor, limit = 10 }: PostsInput, { store, caller }: Context) {
  const author = store.userNamed(required(username, 'username'));
  if (!author) throw new Refusal(404, 'Invalid username');
  if (author !== caller.user) throw new Refusal(401, 'You have no permission to load temp posts');
  const own = store.postsOf(author).filter((candidate) => candidate.is_temp);
  return page(own, knownCursor(store, cursor), required(limit, 'limit'));
}

function tagged(tag: string, { username, cursor }: PostsInput, context: Context) {
  const { store } = context;
  const author = store.userNamed(required(username, 'username'));
  if (knownSpelling(store, tag) === undefined) throw new Refusal(409, 'Invalid tag name');
  const candidates = author ? store.postsOf(author) : store.posts.filter((candidate) => !candidate.is_private);
  const matching = candidates.filter(
    (candidate) => isListed(candidate, context) && candidate.tags.some((name) => tagKey(name) === tagKey(tag)),
  );
  return page(matching, knownCursor(store, cursor), TAG_PAGE_SIZE);
}

export const readPosts: Resolvers = {
  Query: { post, posts },
  Post: {
    user: ({ id }: Post, _args, { store }) => store.userWithId(store.postWithId(id)?.fk_user_id ?? ''),
    series: ({ series_id }: Post, _args, { store }) => store.seriesWithId(series_id),
    tags: ({ tags }: Post) => tags.toSorted(collate),
    short_description: shortDescription,
    comments: () => [],
    comments_count: ({ id }: Post, _args, { store }) =>
      store.comments.filter(({ fk_post_id, deleted }) => fk_post_id === id && !deleted).length,
    is_liked: () => false,
    is_followed: () => false,
  },
};
