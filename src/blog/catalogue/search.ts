import { VelogError } from '../../velog/error';
import { folded } from '../disk/spellings';
import { linkTo, visibilityOf } from '../post';
import { explain } from '../problem';
import type { Reader } from '../read/reader';
import { MAX_PAGES } from '../read/walk';
import type { Catalogue, Listing } from './catalogue';

export type Hit = Pick<Listing, 'id' | 'title' | 'tags' | 'visibility' | 'url'> & { excerpt?: string };

const MOST_HITS = 50;

/** The listed posts whose title and tags hold every word; a tag may have its `#`. It needs no request. */
export function searchTitles(catalogue: Catalogue, query: string): Hit[] {
  const words = folded(query).split(/\s+/);
  return catalogue.posts().filter(({ title, tags }) => {
    const text = folded([title, ...tags.map((tag) => `#${tag}`)].join(' '));
    return words.every((word) => text.includes(word));
  });
}

/**
 * Velog's search reads the text of published posts, but knows no drafts and no tags, so the lists are read to their ends.
 * With `hasMore`, some that match only by their text may be left out.
 */
export async function searchBlog(
  catalogue: Catalogue,
  reader: Reader,
  query: string,
): Promise<{ hits: Hit[]; hasMore: boolean }> {
  await catalogue.load();
  const keyword = query.normalize('NFC').trim();
  if (keyword === '') return { hits: catalogue.posts(), hasMore: false };
  for (const section of ['drafts', 'published'] as const) {
    for (let page = 0; page < MAX_PAGES && catalogue.hasMore(section); page++)
      await catalogue.loadMore(section, reader.signal);
  }
  const { posts, total, hasExpired } = await reader.search({
    keyword,
    username: reader.username(),
    limit: MOST_HITS,
    offset: 0,
  });
  if (hasExpired) throw explain(new VelogError('expired'));
  const hits = new Map(searchTitles(catalogue, keyword).map((hit) => [hit.id, hit]));
  for (const post of posts) {
    const { id, title, tags, short_description: excerpt } = post;
    // The index can lag behind a post that was taken back.
    hits.set(id, {
      ...(catalogue.get(id) ?? { id, title, tags, visibility: visibilityOf(post), url: linkTo(post) }),
      excerpt,
    });
  }
  return { hits: [...hits.values()], hasMore: total > MOST_HITS };
}
