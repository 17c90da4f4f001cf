import * as z from 'zod/mini';
import { GRAPHQL_V2, GRAPHQL_V3, type Endpoint } from './addresses';

/** A GraphQL document with the shape of its reply. Tests check each against Velog's schema. */
export interface Operation<Data> {
  name: string;
  endpoint: Endpoint;
  document: string;
  reply: z.ZodMiniType<Data>;
  /** Nothing is saved, pulled or backed up from its reply. */
  onlyShows?: boolean;
  /** The type of each field of a mutation's `$input`, or null for one that is left out on purpose. */
  sends?: Readonly<Record<string, string | null>>;
  /** The places in the reply of the fields that it no longer asks for. */
  gaps?: readonly (readonly string[])[];
}

export function operation<Data>(
  document: string,
  reply: z.ZodMiniType<Data>,
  more: Partial<Operation<Data>> = {},
): Operation<Data> {
  const compact = document.replace(/\s+/g, ' ').trim();
  return { name: /^\w+ (\w+)/.exec(compact)?.[1] ?? '', endpoint: GRAPHQL_V3, document: compact, reply, ...more };
}

/** Any GraphQL server answers it, whatever its schema. */
export const ping = (endpoint: Endpoint) =>
  operation('query Ping { __typename }', z.object({ __typename: z.string() }), { endpoint });

export const Id = z.string().check(z.regex(/^[\w-]{1,64}$/));
export const Text = z.pipe(
  z.nullable(z.string()),
  z.transform((text) => text ?? ''),
);
export const User = z.object({ id: Id, username: z.string() });
export const Series = z.object({ id: Id, name: Text });
export type Series = z.infer<typeof Series>;
const OwnSeries = z.object({ ...Series.shape, url_slug: Text });
export type OwnSeries = z.infer<typeof OwnSeries>;

export const POST = `id title body tags url_slug thumbnail meta is_markdown is_temp is_private
  series { id name } user { id username }`;
export const Post = z.object({
  id: Id,
  title: Text,
  body: Text,
  tags: z.array(z.string()),
  url_slug: Text,
  thumbnail: z.nullable(z.string()),
  meta: z.unknown(),
  is_markdown: z.nullable(z.boolean()),
  is_temp: z.nullable(z.boolean()),
  is_private: z.boolean(),
  series: z.nullable(Series),
  user: User,
  /** The description that readers see. Only a save asks for it. */
  short_description: z.optional(z.nullable(z.string())),
});
export type Post = z.infer<typeof Post>;

const LISTED = 'id title short_description url_slug is_temp is_private released_at created_at';
export const Time = z.pipe(
  z.nullable(z.string()),
  z.transform((text) => Date.parse(text ?? '') || 0),
);
const Listed = z.object({
  id: Id,
  title: Text,
  short_description: Text,
  url_slug: Text,
  is_temp: z.nullable(z.boolean()),
  is_private: z.boolean(),
  released_at: Time,
  created_at: Time,
});
export type Listed = z.infer<typeof Listed>;

/** Everything that `writePost` and `editPost` take. An edit erases what it leaves out, so nothing is optional. */
export const PostInput = z.object({
  title: z.string(),
  body: z.string(),
  tags: z.array(z.string()),
  url_slug: z.string(),
  thumbnail: z.nullable(z.string()),
  meta: z.unknown(),
  series_id: z.nullable(z.string()),
  is_markdown: z.boolean(),
  is_temp: z.boolean(),
  is_private: z.boolean(),
});
export type PostInput = z.infer<typeof PostInput>;

const POST_INPUT = {
  ...{ title: 'String!', body: 'String!', tags: '[String!]!', url_slug: 'String!', thumbnail: 'String', meta: 'JSON!' },
  ...{ series_id: 'ID', is_markdown: 'Boolean!', is_temp: 'Boolean!', is_private: 'Boolean!' },
  // The answer to a captcha, which nothing requires.
  token: null,
} satisfies Record<keyof PostInput | 'token', string | null>;

export const PAGE_SIZE = 50;

const Viewer = z.object({ ...User.shape, is_trusted: z.catch(z.nullable(z.boolean()), null) });
export type Viewer = z.infer<typeof Viewer>;
export const SignedIn = z.nullable(Viewer);
export const SIGNED_IN = 'currentUser { id username is_trusted }';

export const whoAmI = operation(`query WhoAmI { ${SIGNED_IN} }`, z.object({ currentUser: SignedIn }));

// A dead token makes an own draft read as null, so every read also asks who is signed in.
export const readPost = operation(
  `query ReadPost($id: ID!) { ${SIGNED_IN} post(input: { id: $id }) { ${POST} short_description } }`,
  z.object({ currentUser: SignedIn, post: z.nullable(Post) }),
);

export const beforeSave = operation(
  `query BeforeSave($username: String!, $id: ID, $withPost: Boolean!, $withSeries: Boolean!) {
    ${SIGNED_IN}
    post(input: { id: $id }) @include(if: $withPost) { ${POST} short_description }
    seriesList(input: { username: $username }) @include(if: $withSeries) { id name url_slug }
    published: posts(input: { username: $username, limit: ${PAGE_SIZE} }) { ${LISTED} }
    drafts: posts(input: { username: $username, temp_only: true, limit: ${PAGE_SIZE} }) { ${LISTED} }
  }`,
  z.object({
    currentUser: SignedIn,
    post: z.nullish(Post),
    seriesList: z.optional(z.array(OwnSeries)),
    published: z.array(Listed),
    drafts: z.array(Listed),
  }),
);

export const nextPage = operation(
  `query NextPage($username: String!, $drafts: Boolean!, $cursor: ID!) {
    ${SIGNED_IN}
    posts(input: { username: $username, temp_only: $drafts, cursor: $cursor, limit: ${PAGE_SIZE} }) { ${LISTED} }
  }`,
  z.object({ currentUser: SignedIn, posts: z.array(Listed) }),
);

export const writePost = operation(
  `mutation WritePost($input: WritePostInput!) { writePost(input: $input) { ${POST} } }`,
  z.object({ writePost: Post }),
  { sends: POST_INPUT },
);

// The reply is the post as it was before the edit, so nothing but the id is asked for.
export const editPost = operation(
  'mutation EditPost($input: EditPostInput!) { editPost(input: $input) { id } }',
  z.object({ editPost: z.object({ id: Id }) }),
  { sends: { id: 'ID!', ...POST_INPUT } },
);

export const createSeries = operation(
  `mutation CreateSeries($name: String!, $url_slug: String!) {
    createSeries(name: $name, url_slug: $url_slug) { id name }
  }`,
  z.object({ createSeries: Series }),
  { endpoint: GRAPHQL_V2 },
);
