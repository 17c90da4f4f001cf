import type { ParsedPost } from '../post';
import { blankOut, type Span } from '../text';
import { findComments } from './comments';

/** A file with all blanked out that is never sent: hidden text, and what the front matter holds for other programs. */
export function sentTextOf(post: ParsedPost): string {
  const { title, tags, description, slug, series, thumbnail } = post.fields;
  const starts = new Set([title, tags, description, slug, series, thumbnail].map((field) => field?.line));
  const unsent: Span[] = [];
  let [from, isSent] = [0, false];
  for (const [index, line] of post.head.split('\n').entries()) {
    // A value goes on through indented lines and items.
    isSent = starts.has(index + 1) || (isSent && /^(\s|-(?!--)|$)/.test(line));
    const comment = isSent ? line.search(/^\s*#|(\s{2}|["'\]]\s)#/) : 0;
    if (comment >= 0) unsent.push({ from: from + comment, to: from + line.length });
    from += line.length + 1;
  }
  const head = blankOut(post.head, unsent, ' ');
  return blankOut(head, findComments(head, head).private, ' ') + post.sentWords();
}
