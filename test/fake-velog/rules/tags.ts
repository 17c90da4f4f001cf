import type { Store } from '../store';
import { collate, text } from './database';
import { slugForm } from './slugs';

export const tagKey = (tag: string) => slugForm(tag).toLowerCase();

/** The site-wide spelling of a tag, if anyone has used it. Tests may have put it straight on a post. */
export function knownSpelling(store: Store, tag: string): string | undefined {
  const key = tagKey(tag);
  return store.tagSpellings.get(key) ?? store.posts.flatMap((post) => post.tags).find((used) => tagKey(used) === key);
}

/** The tags that a post ends up with. New spellings become the site-wide ones. */
export function adoptTags(store: Store, requested: string[]): string[] {
  // All are looked up before any is made, so two new tags with one key are both stored.
  const names = requested.map((tag) => text(tag.trim().slice(0, 255)));
  const adopted = names.map((name) => knownSpelling(store, name) ?? name);
  for (const spelling of adopted.toReversed()) store.tagSpellings.set(tagKey(spelling), spelling);
  return [...new Set(adopted)].sort(collate);
}
