import { readFrontMatter } from '../../markdown/front-matter/fields';
import { written } from '../../markdown/front-matter/set-field';
import { plainTextOf } from '../../markdown/hidden/hidden-text';
import type { ParsedPost } from '../../markdown/post';
import { plainSource } from '../../markdown/text';
import type { Post } from '../../velog/operations';
import { isSlugFor, toSlug } from '../../velog/rules';
import { descriptionOf, visibilityOf } from '../post';
import type { Content } from '../write/content';
import type { OnVelog } from './on-velog';
import { parseRev, UNFINISHED } from './rev';

const readBack = (key: string, typed: string) => readFrontMatter(`---\n${key}: ${typed}\n---\n`).fields;

/** Whether a file's value is what a pull or a backup, of any release, made of Velog's. */
const isReadingOf = (key: 'title' | 'description' | 'series', held: string, value: string) =>
  held === value || [written(held), JSON.stringify(held)].some((typed) => readBack(key, typed)[key]?.value === value);

/** Reading a file tidies its values: `a,b` is two tags, and a description one line. Untouched ones stay Velog's own. */
export function fieldsAsHeld({ title, fields, head }: ParsedPost, base: Post | undefined) {
  const text = (key: 'title' | 'description', value: string | undefined, held: string | undefined) =>
    value !== undefined && held !== undefined && isReadingOf(key, held, value) ? held : value;
  let tags = fields.tags?.value;
  const odd = (base?.tags ?? []).flatMap((tag) => {
    const parts = /^[\p{L}\p{N}][\w가-힣 .+-]*(?<! )$/u.test(tag)
      ? [tag]
      : (readBack('tags', written([tag])).tags?.value ?? []);
    const isTyped = [tag, written(tag)].some((typed) => head.includes(typed));
    return parts[0] !== tag && isTyped && parts.every((part) => tags?.includes(part)) ? { tag, parts } : [];
  });
  const replaced = new Set(odd.flatMap(({ parts }) => parts).filter((part) => !base?.tags.includes(part)));
  tags &&= [...tags.filter((tag) => !replaced.has(tag)), ...odd.map(({ tag }) => tag)];
  return {
    title: text('title', title.value, base?.title) ?? '',
    description: text('description', fields.description?.value, base && descriptionOf(base)),
    tags,
  };
}

/** Whether the file's series is the one that the post is in, though that may have another name by now. */
function namesItsSeries({ fields }: ParsedPost, { base, record }: OnVelog, post: Post): boolean {
  const name = fields.series?.value;
  if (name === undefined || !base?.series || base.series.id !== post.series?.id) return false;
  const wasSentWhole = record?.stored === base && parseRev(record.rev)?.local !== UNFINISHED;
  const lastName = wasSentWhole ? readFrontMatter(plainSource(record.source)).fields.series?.value : undefined;
  return isReadingOf('series', base.series.name, name) || (name !== '' && name === lastName);
}

/** What depends on the post as it is now. */
export function fieldsForPost({ slug }: Content, parsed: ParsedPost, around: OnVelog, post: Post): Content {
  // An earlier release made the slug from a title that had a comment in it.
  const hasLeakedSlug =
    !slug &&
    visibilityOf(post) !== 'public' &&
    isSlugFor(toSlug(post.title), post.url_slug) &&
    post.title !== parsed.title.value &&
    plainTextOf(post.title).text === parsed.title.value;
  return {
    ...(namesItsSeries(parsed, around, post) && { series: undefined }),
    ...(hasLeakedSlug && { slug: parsed.title.value }),
  };
}
