import { VelogError } from '../../velog/error';
import { folded } from '../disk/spellings';
import { linkTo, visibilityOf } from '../post';
import { explain } from '../problem';
import type { Reader } from '../read/reader';
import type { Catalogue, Listing } from './catalogue';

export type Hit = Pick<Listing, 'id' | 'title' | 'tags' | 'visibility' | 'url'> & { excerpt?: string };

const MOST_HITS = 50;
const MOST_DRAFT_PAGES = 20;

/** The listed posts whose title and tags hold every word. It needs no request. */
export function searchTitles(catalogue: Catalogue, query: string): Hit[] {
  const words = folded(query).split(/\s+/);
  return catalogue.posts().filter(({ title, tags }) => {
    const text = folded([title, ...tags].join(' '));
    return words.every((word) => text.includes(word));
  });
}

/** Velog's search reads the text of published posts, but knows no drafts. `more` counts the hits that are left out. */
export async function searchBlog(
  catalogue: Catalogue,
  reader: Reader,
  query: string,
): Promise<{ hits: Hit[]; more: number }> {
  await catalogue.load();
  const keyword = query.normalize('NFC').trim();
  if (keyword === '') return { hits: catalogue.posts(), more: 0 };
  for (let page = 0; page < MOST_DRAFT_PAGES && catalogue.hasMore('drafts'); page++)
    await catalogue.loadMore('drafts', reader.signal);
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
  return { hits: [...hits.values()], more: Math.max(0, total - MOST_HITS) };
}
