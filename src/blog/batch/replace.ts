import { spanOf } from '../../markdown/checks/finding';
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

const spansOf = (text: string, pattern: RegExp) => Array.from(text.matchAll(pattern), (match) => spanOf(match));

/** Returns the edits of a replacement in one post, and counts the matches that it spares. */
export function replacer({ from, to }: { from: string; to: string }, posts: readonly Post[]) {
  const pattern = literalPattern(from);
  // Replacing "React" with "React.js" must not make "React.js.js".
  const whole = to.search(pattern) >= 0 ? literalPattern(to) : undefined;
  const paths = new Set(posts.map(({ user, url_slug }) => `${user.username}/${url_slug}`));
  const isPost = (username: string, slug: string) => paths.has(`${username}/${slug}`);
  return (body: string) => {
    const all = spansOf(body, pattern);
    const undone = whole ? outside(spansOf(body, whole), all) : all;
    // A word such as "image" is also in addresses, which would break. Only a text with a slash is meant for those.
    const spans = undone.length === 0 || from.includes('/') ? undone : outside(velogAddressesIn(body, isPost), undone);
    return {
      edits: spans.map((span): TextEdit => ({ ...span, text: to })),
      ...{ alreadyDone: all.length - undone.length, inAddresses: undone.length - spans.length },
    };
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
