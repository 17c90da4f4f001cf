import { randomUUID } from 'node:crypto';
import { setImmediate as databaseRoundTrip } from 'node:timers/promises';
import { timeOf } from '../clock';
import { DatabaseError, Refusal } from '../errors';
import { jsonb, text, uuid } from '../rules/database';
import { queueForSpamJob, sweep } from '../rules/hiding';
import { reindex } from '../rules/search-index';
import { grantSlug } from '../rules/slugs';
import { adoptTags } from '../rules/tags';
import type { Post, Store, User } from '../store';
import type { Context, Resolvers } from './context';

interface PostInput extends Pick<
  Post,
  'title' | 'body' | 'tags' | 'url_slug' | 'meta' | 'is_markdown' | 'is_temp' | 'is_private'
> {
  id?: string;
  thumbnail?: string | null;
  series_id?: string | null;
}

const INVISIBLE = /^[\s\p{Default_Ignorable_Code_Point}]*$/u;

/** What both mutations do before they write. */
async function admit(input: PostInput, { store, caller: { user } }: Context) {
  if (!user) throw new Refusal(401, 'Not logged in');
  if (INVISIBLE.test(input.title)) throw new Refusal(400, 'Title is empty');
  const is_private = sweep(store, user) || user.is_blocked || input.is_private;
  const otherPosts = store.postsOf(user).filter((post) => post.id !== input.id);
  const url_slug = grantSlug(input.url_slug, otherPosts);
  if (input.series_id && !input.is_temp) checkOwnSeries(store, user, input.series_id);
  // No transaction spans the checks and the write, so parallel saves all pass the checks.
  await databaseRoundTrip();
  return { user, granted: { is_private, url_slug } };
}

function checkOwnSeries(store: Store, user: User, id: string) {
  const series = store.seriesWithId(uuid(id));
  if (!series) throw new Refusal(404, 'Not found series');
  if (series.fk_user_id !== user.id) throw new Refusal(403, 'This series is not yours');
}

/** Throws for a value that its column cannot hold. */
function columns(input: PostInput, storedThumbnail: string | null) {
  const { thumbnail = storedThumbnail } = input;
  return {
    title: text(input.title.slice(0, 255)),
    body: text(input.body.replaceAll('\0', '')),
    thumbnail: thumbnail === null ? null : text(thumbnail, 500),
    meta: jsonb(input.meta),
    is_markdown: input.is_markdown,
    is_temp: input.is_temp,
  };
}

async function writePost(_root: unknown, { input }: { input: PostInput }, context: Context) {
  const { store } = context;
  const { user, granted } = await admit(input, context);
  const now = store.clock.stamp();
  const post: Post = {
    id: randomUUID(),
    fk_user_id: user.id,
    ...columns(input, null),
    ...granted,
    tags: adoptTags(store, input.tags),
    series_id: input.series_id && !input.is_temp ? input.series_id : null,
    likes: 0,
    views: 0,
    score: 0,
    created_at: now,
    updated_at: now,
    released_at: now,
  };
  store.posts.push(post);
  reindex(store, post);
  queueForSpamJob(store, user, post);
  return post;
}

async function editPost(_root: unknown, { input }: { input: PostInput & { id: string } }, context: Context) {
  const { store } = context;
  const { user, granted } = await admit(input, context);
  // Velog does not ask who wrote it.
  const post = store.postWithId(uuid(input.id));
  if (!post) throw new Refusal(404, 'Not found post');

  post.tags = adoptTags(store, input.tags);
  const noteOrders = () => [post.series_id, input.series_id].forEach((id) => id && store.entriesOf(id));
  const left = post.series_id;
  noteOrders();
  moveToSeries(store, user, post, input.series_id);
  noteOrders();
  if (left) store.entriesOf(left);
  if (context.failsHalfway) throw new DatabaseError('connection lost');

  const staleReply = { ...post, url_slug: granted.url_slug };
  const now = store.clock.stamp();
  const goesStraightToPublic = post.is_temp && !input.is_temp && !granted.is_private;
  const isFirstRelease = goesStraightToPublic && timeOf(post.released_at) === timeOf(post.created_at);
  Object.assign(post, columns(input, post.thumbnail), granted, { updated_at: now });
  if (isFirstRelease) post.released_at = now;
  reindex(store, post);
  queueForSpamJob(store, user, post);
  return staleReply;
}

function moveToSeries(store: Store, user: User, post: Post, id: string | null | undefined) {
  if (!id) {
    post.series_id = null;
    return;
  }
  const current = store.seriesWithId(post.series_id);
  // The owner of a draft's first series goes unchecked.
  if (current && current.id !== id) checkOwnSeries(store, user, id);
  if (!store.seriesWithId(uuid(id))) throw new Refusal(404, 'Series not found');
  post.series_id = id;
}

export const savePosts: Resolvers = { Mutation: { writePost, editPost } };
