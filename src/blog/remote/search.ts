import { folded } from '../../disk/spellings';
import { VelogError } from '../../velog/error';
import { linkTo, visibilityOf } from '../model/post';
import { explain } from '../model/problem';
import type { Listing, PostCache } from './post-cache';
import type { Reader } from './reader';
import { MAX_PAGES } from './walk';

export type Hit = Pick<Listing, 'id' | 'title' | 'tags' | 'visibility' | 'url'> & { excerpt?: string };

const MOST_HITS = 50;

/** The listed posts whose title and tags hold every word; a tag may have its `#`. It needs no request. */
export function searchTitles(cache: PostCache, query: string): Hit[] {
  const words = folded(query).split(/\s+/);
  return cache.posts().filter(({ title, tags }) => {
    const text = folded([title, ...tags.map((tag) => `#${tag}`)].join(' '));
    return words.every((word) => text.includes(word));
  });
}

/**
 * Velog's search reads the text of published posts, but knows no drafts and no tags, so the lists are read to their ends.
 * With `hasMore`, some that match only by their text may be left out.
 */
export async function searchBlog(
  cache: PostCache,
  reader: Reader,
  query: string,
): Promise<{ hits: Hit[]; hasMore: boolean }> {
  await cache.load();
  const keyword = query.normalize('NFC').trim();
  if (keyword === '') return { hits: cache.posts(), hasMore: false };
  for (const section of ['drafts', 'published'] as const) {
    for (let page = 0; page < MAX_PAGES && cache.hasMore(section); page++) await cache.loadMore(section, reader.signal);
  }
  const { posts, total, hasExpired } = await reader.search({
    keyword,
    username: reader.username(),
    limit: MOST_HITS,
    offset: 0,
  });
  if (hasExpired) throw explain(new VelogError('expired'));
  const hits = new Map(searchTitles(cache, keyword).map((hit) => [hit.id, hit]));
  for (const post of posts) {
    const { id, title, tags, short_description: excerpt } = post;
    // The index can lag behind a post that was taken back.
    hits.set(id, {
      ...(cache.get(id) ?? { id, title, tags, visibility: visibilityOf(post), url: linkTo(post) }),
      excerpt,
    });
  }
  return { hits: [...hits.values()], hasMore: total > MOST_HITS };
}
