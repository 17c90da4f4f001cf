import { timeOf } from '../clock';
import { DatabaseError, Refusal } from '../errors';
import { collate, uuid } from '../rules/database';
import type { Post, Store } from '../store';

export function checkLimit(limit: number | null, message = 'Max limit is 100'): void {
  if (limit !== null && limit > 100) throw new Refusal(400, message);
}

export function required<Value>(value: Value | null | undefined, name: string): Value {
  if (value === null || value === undefined) throw new DatabaseError(`${name} is missing`);
  return value;
}

/** For the lists that refuse an unknown cursor instead of starting over. */
export function knownCursor(store: Store, cursor: string | null | undefined): Post | undefined {
  if (!cursor) return undefined;
  const post = store.postWithId(uuid(cursor));
  if (!post) throw new Refusal(400, 'Invalid cursor');
  return post;
}

/**
 * Newest first. Only strictly older posts follow the cursor, so one released at the same instant is skipped. The
 * database promises no order within an instant, so here that differs between the first page and later ones.
 */
export function page(posts: Post[], cursor: Post | undefined, size: number): Post[] {
  return (cursor ? posts.toReversed() : posts)
    .filter((post) => !cursor || timeOf(post.released_at) < timeOf(cursor.released_at))
    .sort((a, b) => timeOf(b.released_at) - timeOf(a.released_at))
    .slice(0, size);
}

/** Only the site's recent posts are ordered by id within an instant, and so skip nothing. */
export function pageById(posts: Post[], cursor: Post | undefined, size: number): Post[] {
  const order = (a: Post, b: Post) => timeOf(b.released_at) - timeOf(a.released_at) || collate(b.id, a.id);
  return posts
    .filter((post) => !cursor || order(cursor, post) < 0)
    .sort(order)
    .slice(0, size);
}
