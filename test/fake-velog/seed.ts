// Puts things into the store as if they had been there before the test began.
import { randomUUID } from 'node:crypto';
import { DAY, MINUTE } from './clock';
import { CDN_HOST } from './hosts';
import { reindex } from './rules/search-index';
import { grantSlug, slugForm } from './rules/slugs';
import { adoptTags } from './rules/tags';
import type { Comment, Post, Series, Store, User } from './store';

export type UserSeed = Pick<User, 'username'> &
  Partial<Pick<User, 'id' | 'email' | 'is_trusted' | 'is_blocked'>> & { display_name?: string };

export type SeriesSeed = { username: string; name: string } & Partial<Pick<Series, 'id' | 'url_slug'>>;

export type PostSeed = { username: string; title: string; minutes_ago?: number } & Partial<Omit<Post, 'fk_user_id'>>;

export function existingUser(store: Store, username: string): User {
  const user = store.userNamed(username);
  if (!user) throw new Error(`The fake Velog has no user "${username}". Call addUser first.`);
  return user;
}

export function addUser(store: Store, seed: UserSeed): User {
  const { username, is_trusted = true } = seed;
  if (store.userNamed(username)) throw new Error(`The fake Velog already has a user "${username}".`);
  const joined = store.clock.stamp(is_trusted ? 365 * DAY : DAY);
  const user: User = {
    id: seed.id ?? randomUUID(),
    username,
    email: seed.email ?? `${username}@example.com`,
    is_trusted,
    is_blocked: seed.is_blocked ?? false,
    created_at: joined,
    updated_at: joined,
    profile: {
      id: randomUUID(),
      display_name: seed.display_name ?? username,
      short_bio: '',
      about: '',
      thumbnail: null,
      profile_links: {},
    },
    velog_config: { id: randomUUID(), title: null, logo_image: null },
  };
  store.users.push(user);
  return user;
}

export function addSeries(store: Store, { username, name, id = randomUUID(), url_slug }: SeriesSeed): Series {
  const now = store.clock.stamp();
  const series = {
    id,
    fk_user_id: existingUser(store, username).id,
    name,
    url_slug: url_slug ?? slugForm(name),
    created_at: now,
    updated_at: now,
  };
  store.series.push(series);
  return series;
}

export function addPost(store: Store, seed: PostSeed): Post {
  const author = existingUser(store, seed.username);
  const released = seed.released_at ?? store.clock.stamp((seed.minutes_ago ?? 60) * MINUTE);
  const post: Post = {
    id: seed.id ?? randomUUID(),
    fk_user_id: author.id,
    title: seed.title,
    body: seed.body ?? '',
    tags: adoptTags(store, seed.tags ?? []),
    url_slug: seed.url_slug ?? grantSlug(seed.title, store.postsOf(author)),
    thumbnail: seed.thumbnail ?? null,
    meta: seed.meta === undefined ? {} : seed.meta,
    ...(seed.short_description && { short_description: seed.short_description }),
    series_id: seed.series_id ?? null,
    is_markdown: seed.is_markdown ?? true,
    is_temp: seed.is_temp ?? false,
    is_private: seed.is_private ?? false,
    likes: seed.likes ?? 0,
    views: seed.views ?? 0,
    score: seed.score ?? 0,
    created_at: seed.created_at ?? released,
    updated_at: seed.updated_at ?? released,
    released_at: released,
  };
  store.posts.push(post);
  reindex(store, post);
  return post;
}

export type CommentSeed = Pick<Comment, 'text'> & {
  /** The post, or the comment that this answers. */
  on: Post | Comment;
  /** The account is made if there is none. */
  username: string;
  deleted?: boolean;
  minutes_ago?: number;
};

export function addComment(
  store: Store,
  { on, username, text, deleted = false, minutes_ago = 0 }: CommentSeed,
): Comment {
  const place =
    'level' in on
      ? { fk_post_id: on.fk_post_id, reply_to: on.id, level: on.level + 1 }
      : { fk_post_id: on.id, reply_to: null, level: 0 };
  const fk_user_id = (store.userNamed(username) ?? addUser(store, { username })).id;
  const created_at = store.clock.stamp(minutes_ago * MINUTE);
  const comment = { id: randomUUID(), ...place, fk_user_id, text, deleted, created_at };
  store.comments.push(comment);
  return comment;
}

export function addImage(store: Store, bytes: Uint8Array, name = 'image.png'): string {
  const url = `https://${CDN_HOST}/images/someone/post/${randomUUID()}/${name}`;
  store.uploads.push({
    username: '',
    url,
    bytes: Buffer.from(bytes),
    fileName: name,
    fields: {},
    created_at: store.clock.stamp(),
  });
  return url;
}
