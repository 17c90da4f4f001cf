import type { ParsedPost } from '../../markdown/post';
import { lineEnd, type Span } from '../../markdown/text';
import type { Place } from '../workspace/find-image';

/** A file under check. Every span of a finding is in `source`, which has plain line ends. */
export interface Checked {
  source: string;
  post: ParsedPost;
  place: Place;
  /** The text `near` if it is on that line, and otherwise all of the line. */
  spanOn: (line: number, near?: string) => Span;
}

export function checkedOf(post: ParsedPost, place: Place): Checked {
  const source = post.head + post.typedBody;
  const starts = [0, ...Array.from(source.matchAll(/\n/g), ({ index }) => index + 1)];
  const spanOn: Checked['spanOn'] = (line, near) => {
    const from = starts[line - 1] ?? source.length;
    const to = lineEnd(source, from);
    const at = near ? source.slice(from, to).indexOf(near) : -1;
    return near && at >= 0 ? { from: from + at, to: from + at + near.length } : { from, to };
  };
  return { source, post, place, spanOn };
}
