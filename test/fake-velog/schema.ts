import { buildSchema, printSchema, type GraphQLSchema } from 'graphql';

const POST_INPUT = `
  title: String!, body: String!, tags: [String!]!, url_slug: String!, meta: JSON!
  is_markdown: Boolean!, is_temp: Boolean!, is_private: Boolean!
  thumbnail: String, series_id: ID, token: String`;

const TIMESTAMPS = 'created_at: DateTimeISO!, updated_at: DateTimeISO!';

/** The part of Velog's v3 API that the fake serves. */
export const v3Schema = buildSchema(`
  scalar DateTimeISO
  scalar JSON
  scalar Void

  type Query {
    isLogged: Boolean
    currentUser: User
    user(input: GetUserInput!): User
    userTags(input: UserTagsInput!): UserTags
    velogConfig(input: GetVelogConfigInput!): VelogConfig!
    post(input: ReadPostInput!): Post
    posts(input: GetPostsInput!): [Post!]!
    recentPosts(input: RecentPostsInput!): [Post!]!
    trendingPosts(input: TrendingPostsInput!): [Post!]!
    searchPosts(input: GetSearchPostsInput!): SearchResult!
    series(input: GetSeriesInput!): Series
    seriesList(input: GetSeriesListInput!): [Series!]!
  }

  input GetUserInput { id: ID, username: String }
  input UserTagsInput { username: String! }
  input GetVelogConfigInput { username: String! }
  input ReadPostInput { id: ID, username: String, url_slug: String }
  input GetPostsInput { username: String, temp_only: Boolean, tag: String, cursor: ID, limit: Int }
  input RecentPostsInput { cursor: ID, limit: Int }
  input TrendingPostsInput { timeframe: String, offset: Int, limit: Int }
  input GetSearchPostsInput { keyword: String!, username: String, offset: Int, limit: Int }
  input GetSeriesInput { id: ID, username: String, url_slug: String }
  input GetSeriesListInput { username: String! }

  type Mutation {
    writePost(input: WritePostInput!): Post!
    editPost(input: EditPostInput!): Post!
    updateProfile(input: UpdateProfileInput!): UserProfile
    updateAbout(input: UpdateAboutInput!): UserProfile
    updateThumbnail(input: UpdateThumbnailInput!): UserProfile
    updateSocialInfo(input: UpdateSocialInfoInput!): UserProfile
    updateVelogTitle(input: UpdateVelogTitleInput!): VelogConfig
    logout: Void
  }

  input WritePostInput { ${POST_INPUT} }
  input EditPostInput { id: ID!, ${POST_INPUT} }
  input UpdateProfileInput { display_name: String!, short_bio: String! }
  input UpdateAboutInput { about: String! }
  input UpdateThumbnailInput { url: String }
  input UpdateSocialInfoInput { profile_links: JSON! }
  input UpdateVelogTitleInput { title: String! }

  type Post {
    id: ID!, fk_user_id: String!, user: User, original_post_id: ID
    title: String, body: String, short_description: String, tags: [String!]!
    url_slug: String, thumbnail: String, meta: JSON, series: Series, linked_posts: LinkedPosts
    is_markdown: Boolean, is_temp: Boolean, is_private: Boolean!
    likes: Int, views: Int, comments: [Comment!]!, comments_count: Int, is_liked: Boolean, is_followed: Boolean
    ${TIMESTAMPS}, released_at: DateTimeISO, last_read_at: DateTimeISO
  }
  type LinkedPosts { previous: Post, next: Post }
  type Comment { id: ID!, text: String }
  type SearchResult { count: Int!, posts: [Post!]! }

  type Series {
    id: ID!, fk_user_id: String, user: User
    name: String, url_slug: String, description: String, thumbnail: String
    posts_count: Int, series_posts: [SeriesPost!]
    ${TIMESTAMPS}
  }
  type SeriesPost { id: ID!, index: Int, post: Post }

  type User {
    id: ID!, username: String!, email: String, is_certified: Boolean!, is_trusted: Boolean!
    profile: UserProfile!, velog_config: VelogConfig, series_list: [Series!]!
    followers_count: Int!, followings_count: Int!, is_followed: Boolean!
    ${TIMESTAMPS}
  }
  type UserProfile {
    id: ID!, display_name: String!, short_bio: String!, about: String!, thumbnail: String, profile_links: JSON!
  }
  type VelogConfig { id: ID!, title: String, logo_image: String }
  type UserTags { posts_count: Int!, tags: [Tag!]! }
  type Tag { name: String, posts_count: Int }
`);

/** Of v2, only what v3 cannot do. Its arguments are flat. */
export const v2Schema = buildSchema(`
  scalar Date
  type Query {
    series(id: ID): Series
    post(id: ID): Post
    subcomments(comment_id: ID): [Comment]
  }
  type Mutation {
    createSeries(name: String!, url_slug: String!): Series
    editSeries(id: ID!, name: String!, series_order: [ID]): Series
  }
  type Series { id: ID!, name: String, url_slug: String, posts_count: Int, series_posts: [SeriesPost] }
  type SeriesPost { id: ID!, index: Int, post: Post }
  type Post { id: ID!, comments: [Comment] }
  type Comment {
    id: ID!, text: String, level: Int, deleted: Boolean, created_at: Date
    has_replies: Boolean, replies_count: Int, replies: [Comment], user: User
  }
  type User { id: ID!, username: String }
`);

/** The schema after an edit to the text of one type. */
export function withType(schema: GraphQLSchema, type: string, edit: (fields: string) => string): GraphQLSchema {
  const text = printSchema(schema);
  const edited = text.replace(new RegExp(`(?<=(?:type|input) ${type} \\{)[^}]*`), edit);
  if (edited === text) throw new TypeError(`That changes nothing in ${type}.`);
  return buildSchema(edited);
}
