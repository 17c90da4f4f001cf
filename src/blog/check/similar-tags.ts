import { folded } from '../../disk/spellings';
import { groupBy } from '../../group-by';
import type { Post } from '../../velog/operations';
import { tagKey } from '../../velog/rules';

/** To Velog `C++` and `C#` are one tag. A tag that is all signs has no key, and is only itself. */
export const isSameTag = (one: string, other: string) =>
  (tagKey(one) || folded(one)) === (tagKey(other) || folded(other));

const spelling = (tag: string) => folded(tag).replace(/(?<!\d)[\s_-]|[\s_-](?!\d)|(?<=\p{L})\.(?=\p{L})/gu, '');

/** A short word with an ending is often another word: `http` and `https`. */
const stem = (tag: string) => spelling(tag).replace(/(?<=^[a-z]{3,})js$|(?<=^[a-z]{5,})(?<!s|window)s$/, '');

/** Tags that seem to mean the same as one that is used more. `isClear` when only their spelling and use differ. */
export function similarTags(posts: readonly Post[]) {
  const uses = [...groupBy(posts, ({ tags }) => tags)].sort((a, b) => b[1].length - a[1].length);
  return [...groupBy(uses, ([tag]) => stem(tag)).values()].flatMap(([usual, ...others]) => {
    const [to = '', used = []] = usual ?? [];
    return others
      .filter(([tag]) => !isSameTag(tag, to))
      .map(([from, having]) => ({
        ...{ from, to, posts: having, usedMore: used.length },
        isClear: having.length < used.length && spelling(from).replace(/js$/, '') === spelling(to).replace(/js$/, ''),
      }));
  });
}
