import { isDeepStrictEqual } from 'node:util';
import type { Post, PostInput, Series } from '../../velog/operations';
import { isSlugFor, lastingSlug, tagKey, toSlug } from '../../velog/rules';
import { descriptionOf, metaOf } from './post';
import { firstImageOf, thumbnailAfterEdit } from './thumbnail';

/** What a save wants a post to say. An absent field keeps Velog's value, and an empty one clears it. */
export interface Content {
  title?: string;
  body?: string;
  tags?: string[];
  description?: string;
  slug?: string;
  thumbnail?: string;
  /** By name, or else by id. */
  series?: string;
  seriesId?: string;
}

export const FLAGS = {
  draft: { is_temp: true, is_private: true },
  private: { is_temp: false, is_private: true },
  public: { is_temp: false, is_private: false },
} as const;

/** The input that would leave a post as it is. */
export const inputOf = (post: Post): PostInput => ({
  title: post.title,
  body: post.body,
  tags: post.tags,
  url_slug: post.url_slug,
  thumbnail: post.thumbnail,
  meta: post.meta ?? {},
  series_id: post.series?.id ?? null,
  is_markdown: post.is_markdown ?? true,
  is_temp: post.is_temp ?? false,
  // A draft that is not private counts toward the sweep, and can show up among trending posts.
  is_private: post.is_private || post.is_temp === true,
});

const newDraft = (title: string): PostInput => ({
  title,
  body: '',
  tags: [],
  url_slug: lastingSlug(title),
  thumbnail: null,
  meta: {},
  series_id: null,
  is_markdown: true,
  ...FLAGS.draft,
});

/** Lays content over a post, or over a new draft. Visibility never comes from content. */
export function merge(
  post: Post | undefined,
  content: Content,
  series?: Series,
  { lastAskedSlug, isFile }: { lastAskedSlug?: string; isFile?: boolean } = {},
): PostInput {
  const base = post ? inputOf(post) : newDraft(content.title ?? '');
  const { title = base.title, body = base.body, tags = base.tags, description } = content;
  const usual = post ? (isFile ? thumbnailAfterEdit(post, body) : post.thumbnail) : firstImageOf(body);
  const thumbnail = content.thumbnail ?? usual ?? null;
  const slug = toSlug(content.slug ?? '');
  // Asking again for a slug that is taken would get another random ending, and kill the address each time.
  const keepsSlug =
    slug === '' ||
    content.slug === post?.url_slug ||
    (post &&
      [slug, lastingSlug(slug)].some((asked) => isSlugFor(asked, post.url_slug)) &&
      (lastAskedSlug ?? slug) === slug);
  return {
    ...base,
    title,
    body,
    tags,
    url_slug: keepsSlug ? base.url_slug : lastingSlug(slug),
    thumbnail: thumbnail === '' ? null : thumbnail,
    meta: description === undefined ? base.meta : { ...metaOf(base.meta), short_description: description || undefined },
    series_id: (content.series ?? content.seriesId) === undefined ? base.series_id : (series?.id ?? null),
  };
}

const tagKeys = (tags: readonly string[]) => new Set(tags.map(tagKey));

/** For each part of a post, whether Velog holds what an input asks for, allowing for its own respelling. */
export function agreement(post: Post, input: PostInput) {
  return {
    title: post.title === input.title,
    body: post.body === input.body,
    tags: isDeepStrictEqual(tagKeys(post.tags), tagKeys(input.tags)),
    slug: post.url_slug === input.url_slug || isSlugFor(toSlug(input.url_slug), post.url_slug),
    description: descriptionOf(post) === descriptionOf(input),
    thumbnail: (post.thumbnail ?? '') === (input.thumbnail ?? ''),
    series: (post.series?.id ?? null) === input.series_id,
  };
}

export const holds = (post: Post, input: PostInput) => Object.values(agreement(post, input)).every(Boolean);

/** The content that turns a post into an input, and names no other part. */
export function contentToward(post: Post, input: PostInput): Content {
  const agrees = agreement(post, input);
  return {
    ...(!agrees.title && { title: input.title }),
    ...(!agrees.body && { body: input.body }),
    ...(!agrees.tags && { tags: input.tags }),
    ...(!agrees.description && { description: descriptionOf(input) }),
    ...(!agrees.thumbnail && { thumbnail: input.thumbnail ?? '' }),
    ...(!agrees.series && { seriesId: input.series_id ?? '' }),
    ...(post.url_slug !== input.url_slug && { slug: input.url_slug }),
  };
}

/** A post as text for a person to read or compare. It is never parsed. */
export function asText(input: PostInput, seriesName: string | undefined): string {
  const fields = {
    title: input.title,
    tags: input.tags.toSorted((a, b) => a.localeCompare(b)),
    description: descriptionOf(input),
    slug: input.url_slug,
    series: seriesName ?? '',
    thumbnail: input.thumbnail ?? '',
  };
  const lines = Object.entries(fields).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  return ['---', ...lines, '---', '', input.body].join('\n');
}

export const postAsText = (post: Post) => asText(inputOf(post), post.series?.name);

/** Whether sending this content would change nothing but the series. */
export const isRepeatOf = (post: Post, content: Content) =>
  holds(post, merge(post, { ...content, series: undefined, seriesId: undefined }));
