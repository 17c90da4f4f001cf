import * as z from 'zod/mini';
import { GRAPHQL_V2 } from './addresses';
import { Id, operation, Series, Text } from './operations';

/** Only v2 lists the posts of a series. */
export const seriesOrder = operation(
  `query SeriesOrder($id: ID!) { series(id: $id) { name url_slug posts_count series_posts { id index post { id } } } }`,
  z.object({
    series: z.nullable(
      z.object({
        name: Text,
        url_slug: Text,
        posts_count: z.number(),
        series_posts: z.array(z.object({ id: Id, index: z.number(), post: z.object({ id: Id }) })),
      }),
    ),
  }),
  { endpoint: GRAPHQL_V2 },
);

/** `$series_order` holds the ids of the entries, not of their posts, and must hold them all. */
export const editSeries = operation(
  `mutation EditSeries($id: ID!, $name: String!, $series_order: [ID]) {
    editSeries(id: $id, name: $name, series_order: $series_order) { id name }
  }`,
  z.object({ editSeries: Series }),
  { endpoint: GRAPHQL_V2 },
);
