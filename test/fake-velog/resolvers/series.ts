import { DatabaseError } from '../errors';
import { collate, uuid } from '../rules/database';
import type { Series, Store, User } from '../store';
import type { Context, Optional, Resolvers } from './context';

type SeriesArgs = Optional<{ id: string; username: string; url_slug: string }>;

const seriesOf = (store: Store, user: User | undefined) =>
  store.series.filter((series) => series.fk_user_id === user?.id).sort((a, b) => collate(a.name, b.name));

const members = (store: Store, series: Series) => store.posts.filter((post) => post.series_id === series.id);

function series(_root: unknown, { input: { id, username, url_slug } }: SeriesArgs, { store }: Context) {
  if (id) return store.seriesWithId(uuid(id));
  return seriesOf(store, store.userNamed(username)).find((candidate) => candidate.url_slug === url_slug);
}

export const readSeries: Resolvers = {
  Query: {
    series,
    seriesList: (_root, { input }: Optional<{ username: string }>, { store }) =>
      seriesOf(store, store.userNamed(input.username)),
  },
  User: { series_list: (user: User, _args, { store }) => seriesOf(store, user) },
  Series: {
    user: (parent: Series, _args, { store }) => store.userWithId(parent.fk_user_id),
    thumbnail: (parent: Series, _args, { store }) => members(store, parent)[0]?.thumbnail,
    posts_count: (parent: Series, _args, { store }) => members(store, parent).length,
    // Broken on Velog, for everyone.
    series_posts: (parent: Series, _args, { caller }) => {
      if (parent.fk_user_id === caller.user?.id) throw new DatabaseError('invalid query');
      return null;
    },
  },
};
