import { GraphQLError } from 'graphql';
import { text } from '../rules/database';
import { addSeries } from '../seed';
import type { Context, Resolvers } from './context';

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

export const v2: Resolvers = {
  Query: { series: (_root, { id }: { id?: string }, { store }) => store.seriesWithId(id ?? null) },
  Mutation: { createSeries },
};
