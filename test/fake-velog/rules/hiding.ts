// The two ways in which Velog makes posts private by itself. Neither moves `updated_at`.
import { MINUTE, timeOf } from '../clock';
import type { Post, Store, User } from '../store';

const SWEEP_WINDOW = 5 * MINUTE;
const SWEEP_THRESHOLD = 10;

/** Runs before every save. Returns whether it swept, in which case the post being saved turns private too. */
export function sweep(store: Store, user: User): boolean {
  const since = store.clock.now() - SWEEP_WINDOW;
  const recent = store.postsOf(user).filter((post) => !post.is_private && timeOf(post.released_at) > since);
  if (recent.length < SWEEP_THRESHOLD) return false;
  for (const post of recent) post.is_private = true;
  store.sweeps += 1;
  return true;
}

export function queueForSpamJob(store: Store, user: User, post: Post): void {
  if (!user.is_trusted && !post.is_temp && !post.is_private) store.spamQueue.add(post.id);
}

/** Velog's criteria are not imitated: every queued post is taken for spam. */
export function runSpamJob(store: Store): void {
  for (const post of store.posts) if (store.spamQueue.has(post.id)) post.is_private = true;
  store.spamQueue.clear();
}
