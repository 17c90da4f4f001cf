import { readFrontMatter } from '../../markdown/front-matter/fields';
import { asTitle } from '../../markdown/front-matter/note-links';
import { written } from '../../markdown/front-matter/set-field';
import { plainTextOf } from '../../markdown/hidden/hidden-text';
import type { ParsedPost } from '../../markdown/post';
import { plainSource } from '../../markdown/text';
import type { Post } from '../../velog/operations';
import { isSlugFor, toSlug } from '../../velog/rules';
import { descriptionOf, visibilityOf } from '../model/post';
import { parseRev, UNFINISHED } from '../model/rev';
import type { OnVelog } from './on-velog';

const readBack = (key: string, typed: string) => readFrontMatter(`---\n${key}: ${typed}\n---\n`).fields;

/** Whether a file's value is what a pull or a backup, of any release, made of Velog's. */
const isReadingOf = (key: 'title' | 'description' | 'series', held: string, value: string) =>
  held === value ||
  (key === 'title' && asTitle(held) === value) ||
  [written(held), JSON.stringify(held)].some((typed) => readBack(key, typed)[key]?.value === value);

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

/** The series that the file's name for one stood for at the last sync. It may have another name by now. */
export function syncedSeriesOf({ fields }: ParsedPost, { base, record }: OnVelog): string | undefined {
  const name = fields.series?.value;
  if (name === undefined || !base?.series) return undefined;
  const wasSentWhole = record?.stored === base && parseRev(record.rev)?.local !== UNFINISHED;
  const lastName = wasSentWhole ? readFrontMatter(plainSource(record.source)).fields.series?.value : undefined;
  return isReadingOf('series', base.series.name, name) || (name !== '' && name === lastName)
    ? base.series.id
    : undefined;
}

/** Release 0.1.0 made the slug from a title that had a comment in it. */
export const hasLeakedSlug = (post: Post, title: string | undefined) =>
  visibilityOf(post) !== 'public' &&
  isSlugFor(toSlug(post.title), post.url_slug) &&
  post.title !== title &&
  plainTextOf(post.title).text === title;
