import { randomUUID } from 'node:crypto';
import { Clock } from './clock';
import { v2Schema, v3Schema } from './schema';

export interface User {
  id: string;
  username: string;
  email: string;
  /** False for an account younger than 21 days. */
  is_trusted: boolean;
  /** Everything that a blocked account saves is private. */
  is_blocked: boolean;
  created_at: string;
  updated_at: string;
  profile: {
    id: string;
    display_name: string;
    short_bio: string;
    about: string;
    thumbnail: string | null;
    profile_links: unknown;
  };
  velog_config: { id: string; title: string | null; logo_image: string | null };
}

export interface Series {
  id: string;
  fk_user_id: string;
  name: string;
  url_slug: string;
  created_at: string;
  updated_at: string;
}

export interface Post {
  id: string;
  fk_user_id: string;
  title: string;
  body: string;
  tags: string[];
  url_slug: string;
  thumbnail: string | null;
  meta: unknown;
  /** Only an old post has this column. No edit changes it, and it wins over `meta`. */
  short_description?: string;
  series_id: string | null;
  is_markdown: boolean;
  is_temp: boolean;
  is_private: boolean;
  likes: number;
  views: number;
  /** Ranks the post in `trendingPosts`. */
  score: number;
  created_at: string;
  updated_at: string;
  released_at: string;
}

/** A post's place in its series. One that leaves and rejoins gets a new id. */
export interface SeriesEntry {
  id: string;
  postId: string;
}

export interface Comment {
  id: string;
  fk_post_id: string;
  fk_user_id: string;
  reply_to: string | null;
  level: number;
  text: string;
  deleted: boolean;
  created_at: string;
}

export interface Upload {
  username: string;
  url: string;
  bytes: Buffer;
  fileName: string;
  fields: Record<string, string>;
  created_at: string;
}

export interface Mail {
  to: string;
  link: string;
  code: string;
  sentAt: number;
  isUsed: boolean;
}

/** All that Velog remembers. Tests hold and change the arrays, so these are never replaced or indexed. */
export class Store {
  readonly clock = new Clock();
  readonly users: User[] = [];
  readonly series: Series[] = [];
  readonly posts: Post[] = [];
  readonly uploads: Upload[] = [];
  readonly comments: Comment[] = [];
  readonly #orders = new Map<string, SeriesEntry[]>();
  /** The first spelling of each tag, by its slug form. It outlives the posts that used it. */
  readonly tagSpellings = new Map<string, string>();
  /** Each post as it was when last indexed, by id. */
  readonly searchIndex = new Map<string, Post>();
  /** Ids of the posts that the spam job has yet to look at. */
  readonly spamQueue = new Set<string>();
  readonly mails: Mail[] = [];
  sweeps = 0;
  schemas = { v3: v3Schema, v2: v2Schema };
  hasIntrospection = true;

  userNamed(username: string | null | undefined): User | undefined {
    return this.users.find((user) => user.username === username);
  }

  userWithId(id: string): User | undefined {
    return this.users.find((user) => user.id === id);
  }

  postWithId(id: string): Post | undefined {
    return this.posts.find((post) => post.id === id);
  }

  seriesWithId(id: string | null): Series | undefined {
    return this.series.find((series) => series.id === id);
  }

  postsOf(user: User): Post[] {
    return this.posts.filter((post) => post.fk_user_id === user.id);
  }

  /** The live list, in order. It follows `series_id`, which tests change directly. */
  entriesOf(seriesId: string): SeriesEntry[] {
    const members = new Set(this.posts.filter((post) => post.series_id === seriesId).map(({ id }) => id));
    const stayed = (this.#orders.get(seriesId) ?? []).filter(({ postId }) => members.delete(postId));
    const entries = [...stayed, ...[...members].map((postId) => ({ id: randomUUID(), postId }))];
    this.#orders.set(seriesId, entries);
    return entries;
  }

  reset(): void {
    this.#orders.clear();
    for (const rows of [this.comments, this.users, this.series, this.posts, this.uploads, this.mails]) rows.length = 0;
    for (const index of [this.tagSpellings, this.searchIndex, this.spamQueue]) index.clear();
    this.sweeps = 0;
    this.schemas = { v3: v3Schema, v2: v2Schema };
    this.hasIntrospection = true;
    this.clock.reset();
  }
}
