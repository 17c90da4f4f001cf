import * as z from 'zod/mini';
import { Id, operation, Post, POST, Series, SIGNED_IN, SignedIn, Text, Time, User } from './operations';

const Count = z.catch(z.number(), 0);
/** Null when Velog no longer gives it, which must not pass for none. */
const Figure = z.catch(z.nullable(z.number()), null);
const viewed = <Shape extends z.core.$ZodShape>(shape: Shape) => z.object({ currentUser: SignedIn, ...shape });

const shown = <Data>(document: string, reply: z.ZodMiniType<Data>) => operation(document, reply, { onlyShows: true });

// No `updated_at`: asking a search for it fails the whole search.
const SUMMARY = `id title url_slug short_description tags is_temp is_private released_at views likes comments_count
  user { username }`;
const Summary = z.object({
  id: Id,
  title: Text,
  url_slug: Text,
  short_description: Text,
  tags: z.array(z.string()),
  is_temp: z.nullable(z.boolean()),
  is_private: z.boolean(),
  released_at: Time,
  views: Figure,
  likes: Figure,
  comments_count: Figure,
  user: z.object({ username: z.string() }),
  series: z.nullish(Series),
});
export type Summary = z.infer<typeof Summary>;
const Summaries = z.array(Summary);

/** A name that is unknown gives an empty list, or with a tag everybody's posts. */
const OWNER = 'owner: user(input: { username: $username }) { id username }';

export const showPost = shown(
  `query ShowPost($name: ReadPostInput!) {
    ${SIGNED_IN} post(input: $name) { ${POST} released_at updated_at views likes comments_count }
  }`,
  viewed({
    post: z.nullable(
      z.object({
        ...Post.shape,
        released_at: Time,
        updated_at: Time,
        views: Figure,
        likes: Figure,
        comments_count: Figure,
      }),
    ),
  }),
);

export const listPosts = shown(
  `query ListPosts($username: String!, $drafts: Boolean, $tag: String, $limit: Int!, $cursor: ID,
    $withSeries: Boolean = false) {
    ${SIGNED_IN} ${OWNER}
    posts(input: { username: $username, temp_only: $drafts, tag: $tag, limit: $limit, cursor: $cursor }) {
      ${SUMMARY} series @include(if: $withSeries) { id name }
    }
  }`,
  viewed({ owner: z.nullable(User), posts: Summaries }),
);

const Whole = z.object({ ...Post.shape, released_at: Time, views: Figure, likes: Figure, comments_count: Figure });
export type Whole = z.infer<typeof Whole>;

export const wholePosts = operation(
  `query WholePosts($username: String!, $drafts: Boolean!, $limit: Int!, $cursor: ID) {
    ${SIGNED_IN}
    posts(input: { username: $username, temp_only: $drafts, limit: $limit, cursor: $cursor }) {
      ${POST} released_at views likes comments_count
    }
  }`,
  viewed({ posts: z.array(Whole) }),
);

/** Lists hold whole posts, and each costs Velog several queries, so the page that is waited for is short. */
export const FIRST_PAGE = 25;
const DATED = `${POST} released_at`;
const Dated = z.object({ ...Post.shape, released_at: Time });
export type Dated = z.infer<typeof Dated>;

export const firstPosts = operation(
  `query FirstPosts($username: String!) {
    ${SIGNED_IN}
    drafts: posts(input: { username: $username, temp_only: true, limit: ${FIRST_PAGE} }) { ${DATED} }
    published: posts(input: { username: $username, limit: ${FIRST_PAGE} }) { ${DATED} }
    series: seriesList(input: { username: $username }) { id name }
  }`,
  viewed({
    drafts: z.array(Dated),
    published: z.array(Dated),
    series: z.array(Series),
  }),
);

export const morePosts = operation(
  `query MorePosts($username: String!, $drafts: Boolean!, $limit: Int!, $cursor: ID) {
    ${SIGNED_IN}
    posts(input: { username: $username, temp_only: $drafts, cursor: $cursor, limit: $limit }) { ${DATED} }
  }`,
  viewed({ posts: z.array(Dated) }),
);

export const recentPosts = shown(
  `query RecentPosts($limit: Int!, $cursor: ID) {
    ${SIGNED_IN} posts: recentPosts(input: { limit: $limit, cursor: $cursor }) { ${SUMMARY} }
  }`,
  viewed({ posts: Summaries }),
);

export const trendingPosts = shown(
  `query TrendingPosts($input: TrendingPostsInput!) { ${SIGNED_IN} posts: trendingPosts(input: $input) { ${SUMMARY} } }`,
  viewed({ posts: Summaries }),
);

export const searchPosts = shown(
  `query SearchPosts($input: GetSearchPostsInput!) {
    ${SIGNED_IN} found: searchPosts(input: $input) { count posts { ${SUMMARY} } }
  }`,
  viewed({ found: z.object({ count: z.number(), posts: Summaries }) }),
);

const State = z.nullable(z.pick(Summary, { title: true, url_slug: true, is_temp: true, is_private: true, user: true }));

/** Takes the ids as `post0`, `post1` and so on, and answers under the same names. */
export function postStates(count: number) {
  const names = Array.from({ length: count }, (_, index) => `post${index}` as const);
  const fields = names.map(
    (name) => `${name}: post(input: { id: $${name} }) { title url_slug is_temp is_private user { username } }`,
  );
  const states: Record<`post${number}`, typeof State> = Object.fromEntries(names.map((name) => [name, State]));
  return operation(
    `query PostStates(${names.map((name) => `$${name}: ID!`).join(', ')}) { ${SIGNED_IN} ${fields.join(' ')} }`,
    viewed(states),
  );
}

export const listSeries = operation(
  `query ListSeries($username: String!) {
    ${SIGNED_IN} ${OWNER} series: seriesList(input: { username: $username }) { id name url_slug posts_count }
  }`,
  viewed({
    owner: z.nullable(User),
    series: z.array(z.object({ ...Series.shape, url_slug: Text, posts_count: Count })),
  }),
);

export const userTags = operation(
  `query UserTags($username: String!) {
    ${SIGNED_IN} userTags(input: { username: $username }) { posts_count tags { name posts_count } }
  }`,
  viewed({ userTags: z.object({ posts_count: Figure, tags: z.array(z.object({ name: Text, posts_count: Count })) }) }),
);

export const blogHead = operation(
  `query BlogHead($username: String!) {
    ${SIGNED_IN} ${OWNER}
    userTags(input: { username: $username }) { posts_count }
    newest: posts(input: { username: $username, limit: 1 }) { id }
  }`,
  viewed({
    owner: z.nullable(User),
    userTags: z.object({ posts_count: Figure }),
    newest: z.array(z.object({ id: Id })),
  }),
);

export const Profile = z.object({
  display_name: Text,
  short_bio: Text,
  about: Text,
  thumbnail: Text,
  profile_links: z.catch(z.record(z.string(), z.unknown()), {}),
});

export const showUser = operation(
  `query ShowUser($username: String!) {
    ${SIGNED_IN}
    user(input: { username: $username }) {
      id username followers_count followings_count velog_config { title }
      profile { display_name short_bio about thumbnail profile_links }
    }
  }`,
  viewed({
    user: z.nullable(
      z.object({
        ...User.shape,
        followers_count: Figure,
        followings_count: Figure,
        velog_config: z.nullable(z.object({ title: Text })),
        profile: Profile,
      }),
    ),
  }),
);
