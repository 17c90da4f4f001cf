import { GraphQLError } from 'graphql';
import { text } from '../rules/database';
import { addSeries } from '../seed';
import type { Comment, Post, Series } from '../store';
import { isOwn, type Context, type Resolvers } from './context';

const coded = (code: string, message: string) => new GraphQLError(message, { extensions: { code } });

function createSeries(_root: unknown, { name, url_slug }: { name: string; url_slug: string }, context: Context) {
  const { store } = context;
  const { user } = context.caller;
  if (!user) throw coded('UNAUTHENTICATED', 'Not Logged In');
  if (store.series.some((series) => series.fk_user_id === user.id && series.url_slug === url_slug)) {
    throw coded('ALREADY_EXISTS', 'URL Slug already exists');
  }
  return addSeries(store, { username: user.username, name: text(name, 255), url_slug: text(url_slug, 255) });
}

function editSeries(
  _root: unknown,
  { id, name, series_order }: { id: string; name: string; series_order?: string[] },
  { store, caller }: Context,
) {
  const series = store.seriesWithId(id);
  if (!caller.user) throw coded('UNAUTHENTICATED', 'Not Logged In');
  if (!series) throw coded('NOT_FOUND', 'Series not found');
  if (series.fk_user_id !== caller.user.id) throw coded('NO_PERMISSION', 'This series is not yours');
  // The name is stored whatever becomes of the order.
  series.name = text(name, 255);
  if (!series_order) throw coded('INTERNAL_SERVER_ERROR', 'No order');
  const entries = store.entriesOf(id);
  if (series_order.length !== entries.length || entries.some((entry) => !series_order.includes(entry.id)))
    throw coded('BAD_REQUEST', 'series_order is invalid');
  entries.sort((a, b) => series_order.indexOf(a.id) - series_order.indexOf(b.id));
  return series;
}

const shown = (post: Post | undefined, context: Context) =>
  post && (isOwn(post, context) || (!post.is_temp && !post.is_private)) ? post : null;

const repliesTo = (id: string, { store }: Context) => store.comments.filter(({ reply_to }) => reply_to === id);
const living = (comments: Comment[]) => comments.filter(({ deleted }) => !deleted);

export const v2: Resolvers = {
  Query: {
    series: (_root, { id }: { id?: string }, { store }) => store.seriesWithId(id ?? null),
    post: (_root, { id }: { id: string }, context) => shown(context.store.postWithId(id), context),
    subcomments: (_root, { comment_id }: { comment_id: string }, context) => repliesTo(comment_id, context),
  },
  Mutation: { createSeries, editSeries },
  Series: {
    posts_count: ({ id }: Series, _args, { store }) => store.entriesOf(id).length,
    series_posts: ({ id }: Series, _args, context) =>
      context.store
        .entriesOf(id)
        .map((entry, at) => ({ ...entry, index: at + 1, post: shown(context.store.postWithId(entry.postId), context) }))
        .filter(({ post }) => post),
  },
  Post: {
    comments: ({ id }: Post, _args, context) =>
      context.store.comments.filter(
        (each) =>
          each.fk_post_id === id && each.level === 0 && (!each.deleted || repliesTo(each.id, context).length > 0),
      ),
  },
  Comment: {
    text: ({ deleted, text }: Comment) => (deleted ? null : text),
    user: ({ deleted, fk_user_id }: Comment, _args, { store }) => (deleted ? null : store.userWithId(fk_user_id)),
    has_replies: ({ id }: Comment, _args, context) => repliesTo(id, context).length > 0,
    replies: ({ id }: Comment, _args, context) => living(repliesTo(id, context)),
    replies_count: ({ id }: Comment, _args, context) => living(repliesTo(id, context)).length,
  },
};
