import { SVG_LIMITS, tooIntricate } from './limits';
import { everyTag, tagsIn, type Tag } from './tree';

/** Ten `<use>` of ten `<use>`, nine times over, fit in a kilobyte and show a billion shapes. */
export function checkCopies(root: Tag): void {
  // Of two with one id, the first counts.
  const byId = new Map(
    everyTag(root)
      .reverse()
      .map((tag) => [`#${tag.attributes.get('id') ?? ''}`, tag]),
  );
  const counts = new Map<Tag, number>();
  const countOf = (tag: Tag, depth: number): number => {
    if (depth > SVG_LIMITS.depth) throw tooIntricate('copies too deep, or in a circle');
    let count = counts.get(tag);
    if (count !== undefined) return count;
    const address = tag.name === 'use' ? tag.attributes.get('href') : undefined;
    const used = address === undefined || address === '#' ? undefined : byId.get(address);
    count = (used ? [used] : tagsIn(tag)).reduce((sum, part) => sum + countOf(part, depth + 1), 1);
    if (count > SVG_LIMITS.shownElements) throw tooIntricate('too many copies');
    counts.set(tag, count);
    return count;
  };
  countOf(root, 0);
}
