import * as l10n from '@vscode/l10n';
import { forwardSearch, matchAt, type Span, type TextEdit } from './text';

export interface Comments {
  /** Obsidian's `%%…%%`, which Velog would show to readers. They are never sent. */
  private: Span[];
  /** `<!-- … -->`, which is sent but never uploaded from. */
  html: Span[];
  doubts: { offset: number; message: string }[];
}

const LINE_END = /[ \t]*(\n|$)/y;

/** Finds comments in `prose`, which is `body` with its code blanked out. */
export function findComments(body: string, prose: string): Comments {
  const comments: Comments = { private: [], html: [], doubts: [] };
  const nextOpener = forwardSearch(prose, /(?<!\\)(%%|<!--)/);
  const nextMark = forwardSearch(prose, /%%/);
  const nextHtmlEnd = forwardSearch(body, /-->/);
  const nextBlankLine = forwardSearch(prose, /\n[ \t]*\n/);
  const nextLine = forwardSearch(prose, /\n|$/);
  const followsDigit = (offset: number) => /\d/.test(prose.charAt(offset - 1));
  const endsLine = (offset: number) => matchAt(LINE_END, prose, offset) !== null;

  for (let from = nextOpener(0), next: number; from < Infinity; from = nextOpener(next)) {
    next = from + 2;
    if (prose.startsWith('<!--', from)) {
      const to = nextHtmlEnd(next) + 3;
      const startsLine = matchAt(/(?<=^[ \t>]{0,40})/my, prose, from) !== null;
      if (to === Infinity || (!startsLine && to > nextBlankLine(from))) continue;
      comments.html.push({ from, to });
      for (const inner of prose.slice(from, to).matchAll(/%%[^]*?%%/g)) {
        comments.private.push({ from: from + inner.index, to: from + inner.index + inner[0].length });
      }
      next = to;
      continue;
    }

    const closer = nextMark(next);
    if (followsDigit(from) && closer > nextLine(from)) continue; // "100%%" is a percentage.
    const spansParagraphs = closer > nextBlankLine(from);
    if (closer === Infinity) {
      const message = l10n.t('This %% opens a private comment that is never closed. Close it, or write \\%% for text.');
      comments.doubts.push({ offset: from, message });
      continue;
    }
    // As in `%%time or %%timeit`, and `LIKE '%%'`.
    const looksLikeText =
      (matchAt(/(?<=\s)%%[a-z]/iy, prose, closer) !== null && matchAt(/%%[a-z]/iy, prose, from) !== null) ||
      matchAt(/(?<=(['"]))%%\1/y, prose, from) !== null;
    // Guessing would either publish a private note or drop the writer's paragraphs.
    const isLoose = spansParagraphs
      ? !endsLine(next) && !endsLine(closer + 2)
      : followsDigit(from) && followsDigit(closer);
    if (isLoose || looksLikeText) {
      const message = l10n.t(
        'This %% could be text or open a private comment. For text, write \\%% or use `code`. For a comment, give each %% a line of its own.',
      );
      comments.doubts.push({ offset: from, message });
    }
    next = closer + 2;
    comments.private.push({ from, to: next });
  }
  return comments;
}

/** Takes a comment's line with it when it stands alone, so that no gap splits a list or a table. */
export function withOwnLine(body: string, { from, to }: Span): Span {
  const before = matchAt(/(?<=^([ \t]{0,40}))/my, body, from);
  const after = matchAt(LINE_END, body, to);
  return before && after ? { from: from - (before[1]?.length ?? 0), to: to + after[0].length } : { from, to };
}

/** Velog would show the backslash of `\%%`, so it is not sent. */
export const escapesIn = (prose: string): Span[] =>
  Array.from(prose.matchAll(/\\(?=(?:%\\){0,100}%%)/g), ({ index }) => ({ from: index, to: index + 1 }));

/** Keeps each `%%` of a text that came from Velog from opening a comment. */
export const escapeEdits = (prose: string): TextEdit[] =>
  Array.from(prose.matchAll(/%(?=%)/g), ({ index }) => ({ from: index, to: index, text: '\\' }));
