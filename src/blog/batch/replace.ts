import { withPlainLineEnds, type TextEdit } from '../../markdown/text';

const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** Finds a text as it is typed, in either Unicode form and with any line ends. It never takes half a letter. */
export function literalPattern(text: string): RegExp {
  const letters = Array.from(withPlainLineEnds(text).normalize('NFC'), (letter) => {
    const parts = letter.normalize('NFD');
    return letter === '\n' ? String.raw`(?:\r\n?|\n)` : parts === letter ? escaped(letter) : `(?:${letter}|${parts})`;
  });
  return new RegExp(String.raw`${letters.join('')}(?![\p{M}\u1160-\u11ff])`, 'gu');
}

/** Takes edits that were worked out with plain line ends, so that the rest of a body keeps its own. */
export function inStoredText(body: string, edits: readonly TextEdit[]): TextEdit[] {
  const joints = Array.from(body.matchAll(/\r\n/g), ({ index }, count) => index - count);
  const moved = (offset: number) => offset + joints.findLastIndex((joint) => joint < offset) + 1;
  return edits.map(({ from, to, text }) => ({ from: moved(from), to: moved(to), text }));
}
