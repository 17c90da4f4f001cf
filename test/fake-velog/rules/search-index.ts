import type { Post, Store } from '../store';

const INDEXED_CHARACTERS = 8000;

/** Saving a draft leaves the index alone, so what was public before stays searchable. */
export function reindex(store: Store, post: Post): void {
  if (post.is_temp) return;
  store.searchIndex.set(post.id, { ...structuredClone(post), body: post.body.slice(0, INDEXED_CHARACTERS) });
}
