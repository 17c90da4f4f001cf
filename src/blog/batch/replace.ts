import { lineFinder, outside, withPlainLineEnds, type TextEdit } from '../../markdown/text';
import { velogAddressesIn } from '../../velog/addresses';
import type { Post } from '../../velog/operations';

const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** Finds a text as it is typed, in either Unicode form and with any line ends. It never takes half a letter. */
export function literalPattern(text: string): RegExp {
  const letters = Array.from(withPlainLineEnds(text).normalize('NFC'), (letter) => {
    const parts = letter.normalize('NFD');
    return letter === '\n' ? String.raw`(?:\r\n?|\n)` : parts === letter ? escaped(letter) : `(?:${letter}|${parts})`;
  });
  return new RegExp(String.raw`${letters.join('')}(?![\p{M}\u1160-\u11ff])`, 'gu');
}

/**
 * Returns the edits of a replacement in one post, and how many matches it spares. A word such as "image" or "spring" is
 * also in the addresses of uploads and posts, which would break. Only a text with a slash is meant for those.
 */
export function replacer({ from, to }: { from: string; to: string }, posts: readonly Post[]) {
  const pattern = literalPattern(from);
  const paths = new Set(posts.map(({ user, url_slug }) => `${user.username}/${url_slug}`));
  return (body: string): { edits: TextEdit[]; spared: number } => {
    const all = Array.from(body.matchAll(pattern), ({ index, 0: found }) => ({
      from: index,
      to: index + found.length,
      text: to,
    }));
    if (all.length === 0 || from.includes('/')) return { edits: all, spared: 0 };
    const edits = outside(
      velogAddressesIn(body, (username, slug) => paths.has(`${username}/${slug}`)),
      all,
    );
    return { edits, spared: all.length - edits.length };
  };
}

/** Takes edits that were worked out with plain line ends, so that the rest of a body keeps its own. */
export function inStoredText(body: string, edits: readonly TextEdit[]): TextEdit[] {
  // Only the line ends that were two characters are counted.
  const addedBefore = lineFinder(
    body.replace(/\r\n|\n/g, (end) => (end === '\n' ? ' ' : '\n')),
    0,
  );
  const moved = (offset: number) => offset + addedBefore(offset);
  return edits.map(({ from, to, text }) => ({ from: moved(from), to: moved(to), text }));
}
