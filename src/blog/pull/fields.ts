import type { FieldName, FieldValue } from '../../markdown/front-matter/set-field';
import type { PictureMap } from '../../markdown/merge/picture-map';
import type { ParsedPost } from '../../markdown/post';
import type { Post } from '../../velog/operations';
import { isSlugFor, tagKey, toSlug } from '../../velog/rules';
import { fieldsAsHeld } from '../document/untouched-fields';
import type { Facts } from '../model/post';

/** With `ours`, both sides changed it. */
export interface FieldChange {
  key: FieldName;
  value: FieldValue;
  ours?: FieldValue;
}

/** The title comes first, since markers in the front matter hide where it is kept. */
const FIELDS = ['title', 'tags', 'description', 'slug', 'series', 'thumbnail'] as const;

/** What a file says. A key that it lacks leaves Velog's value alone. */
export const factsIn = (post: ParsedPost, pictures: PictureMap, base: Post): Partial<Facts> => ({
  ...fieldsAsHeld(post, base),
  slug: post.fields.slug?.value || undefined,
  series: post.fields.series?.value,
  thumbnail: post.thumbnail((image) => pictures.sentAs(image)?.address ?? (image.isDialect ? undefined : image.target)),
});

/** Whether a value, as typed, is stored as the other. Velog's own respelling is no difference. */
function isSame(key: FieldName, typed: FieldValue, stored: FieldValue): boolean {
  const plain = (value: FieldValue) =>
    typeof value === 'string'
      ? value.normalize('NFC').replace(/\s+/g, ' ').trim()
      : JSON.stringify([...new Set(value.map(tagKey))].sort());
  const [a, b] = [plain(typed), plain(stored)];
  return (
    a === b || (key === 'slug' && isSlugFor(toSlug(a), b)) || (key === 'series' && a.toLowerCase() === b.toLowerCase())
  );
}

/** Keeps the file's order and spelling, such as `C++` where Velog has `c`. */
function mergeTags(ours: readonly string[], base: readonly string[], theirs: readonly string[]): string[] {
  const isIn = (tags: readonly string[]) => {
    const keys = new Set(tags.map(tagKey));
    return (tag: string) => keys.has(tagKey(tag));
  };
  const [inOurs, inBase, inTheirs] = [isIn(ours), isIn(base), isIn(theirs)];
  const added = theirs.filter((tag) => !inBase(tag) && !inOurs(tag));
  // A renamed tag keeps its place.
  const kept = ours.flatMap((tag) => (inTheirs(tag) || !inBase(tag) ? tag : (added.shift() ?? [])));
  return [...kept, ...added];
}

export interface Sides {
  ours: Partial<Facts>;
  base: Facts | undefined;
  theirs: Facts;
  /** The picture that a save takes for a thumbnail when the file names none, before the merge and after it. */
  firstImages: readonly (FieldValue | undefined)[];
  /** The file's own changes are given up. */
  takesTheirs: boolean;
}

/** `isLevel` says that the file then differs from Velog in no field. */
export function mergeFields(sides: Sides): { changes: FieldChange[]; isLevel: boolean } {
  const changes: FieldChange[] = [];
  let isLevel = true;
  for (const key of FIELDS) {
    const [ours, base, value] = [sides.ours[key], sides.base?.[key], sides.theirs[key]];
    const isNews = base === undefined || (key === 'slug' ? base !== value : !isSame(key, base, value));
    if (ours === undefined) {
      const goesWithoutSaying =
        value.length === 0 ||
        (key === 'slug' && isSame(key, sides.theirs.title, value)) ||
        (key === 'thumbnail' && sides.firstImages.includes(value));
      if (isNews && !goesWithoutSaying) changes.push({ key, value });
    } else if (isSame(key, ours, value)) continue;
    else if (!isNews && !sides.takesTheirs) isLevel = false;
    else if (typeof ours !== 'string') {
      const tags = mergeTags(ours, sides.takesTheirs ? ours : (sides.base?.tags ?? []), sides.theirs.tags);
      if (!isSame(key, tags, ours)) changes.push({ key, value: tags });
      isLevel &&= isSame(key, tags, value);
    } else if (sides.takesTheirs || (base !== undefined && isSame(key, ours, base))) changes.push({ key, value });
    else {
      changes.push({ key, value, ours });
      isLevel = false;
    }
  }
  return { changes, isLevel };
}
