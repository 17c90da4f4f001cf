import type { FieldName } from '../../markdown/front-matter/set-field';
import { editorAddress, postAddress } from '../../velog/addresses';
import type { Post } from '../../velog/operations';
import { digestOf } from './digest';

export type Visibility = 'draft' | 'private' | 'public';

export const visibilityOf = (post: Pick<Post, 'is_temp' | 'is_private'>): Visibility =>
  post.is_temp ? 'draft' : post.is_private ? 'private' : 'public';

export const metaOf = (meta: unknown): Record<string, unknown> =>
  typeof meta === 'object' && !Array.isArray(meta) ? { ...meta } : {};

export function descriptionOf({ meta }: { meta: unknown }): string {
  const description = metaOf(meta).short_description;
  return typeof description === 'string' ? description : '';
}

/** Each part that a write can replace, under its name in `Content`. */
export const partsOf = (post: Post) => ({
  title: post.title,
  body: post.body,
  tags: post.tags.toSorted(),
  slug: post.url_slug,
  description: descriptionOf(post),
  thumbnail: post.thumbnail ?? '',
  seriesId: post.series?.id ?? '',
});

/** The middle part of `velog_rev`. Changing what it covers, or their order, would make every saved file a conflict. */
export const remoteDigest = (post: Post) => digestOf(Object.values(partsOf(post)));

/** A post as it is at one time: what it says, and who can see it. */
export const versionOf = (post: Post) => ({ digest: remoteDigest(post), visibility: visibilityOf(post) });
export type PostVersion = ReturnType<typeof versionOf>;

/** A draft has no page of its own, so its link opens Velog's editor. */
export const linkTo = (post: Pick<Post, 'id' | 'is_temp' | 'url_slug'> & { user: { username: string } }) =>
  post.is_temp ? editorAddress(post.id) : postAddress(post.user.username, post.url_slug);

/** In characters. Sending back only the first page of a long post looks like this. */
const LARGE_CUT = 2_000;

export const isLargeCut = ({ body: before }: { body: string }, { body: after }: { body: string }) =>
  before.length - after.length > Math.max(LARGE_CUT, before.length / 4) ||
  (after.trim() === '' && before.trim() !== '');

export type Facts = Record<Exclude<FieldName, 'tags'>, string> & { tags: readonly string[] };

/** A post's fields, as front matter has them. */
export const factsOf = (post: Post): Facts => ({
  title: post.title,
  tags: post.tags,
  description: descriptionOf(post),
  slug: post.url_slug,
  series: post.series?.name ?? '',
  thumbnail: post.thumbnail ?? '',
});
