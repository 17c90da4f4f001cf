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
const PRIVATE = /(?<!\\)%%[^]*?%%/g;
const ESCAPE = /\\(?=(?:%\\){0,100}%%)/g;
/** R's remainder, as in `5 %% 2`. */
const OPERATOR = /(?<=\b(?:\d{1,9}|[a-z]) )%% (?:\d{1,9}|[a-z])\b/iy;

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
      for (const inner of prose.slice(from, to).matchAll(PRIVATE)) {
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
    // A stray backtick in a comment can turn its real end into code.
    const mayEndSooner = !endsLine(next) && body.slice(next, closer).includes('%%');
    // Guessing would either publish a private note or drop the writer's paragraphs.
    const isLoose = spansParagraphs
      ? !endsLine(next) && !endsLine(closer + 2)
      : followsDigit(from) && followsDigit(closer);
    if (isLoose || mayEndSooner || looksLikeText(prose, from, closer)) {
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

/** As in `%%time or %%timeit`, `LIKE '%%'`, `printf("%d%%")`, `5 %% 2 and 7 %% 3`, and in two cells of a table. */
function looksLikeText(prose: string, opener: number, closer: number): boolean {
  const has = (pattern: RegExp, offset: number) => matchAt(pattern, prose, offset) !== null;
  return (
    (has(/%%[a-z]/iy, opener) && has(/(?<=\s)%%[a-z]/iy, closer)) ||
    has(/(?<=(['"]))%%\1|(?<=%[\d.]{0,9}[a-z])%%/y, opener) ||
    (has(OPERATOR, opener) && has(OPERATOR, closer)) ||
    (/\s\|\s/.test(prose.slice(opener, closer)) && has(/(?<=^[ \t>]{0,40}\|.{0,2000})/my, opener))
  );
}

/** For a piece of text that is written anew, such as a picture's title, and so is not reached by other edits. */
export const withoutComments = (text: string) => text.replace(PRIVATE, '').replace(ESCAPE, '');

/** Takes a comment's line with it when it stands alone, so that no gap splits a list or a table. */
export function withOwnLine(body: string, { from, to }: Span): Span {
  const before = matchAt(/(?<=^([ \t]{0,40}))/my, body, from);
  const after = matchAt(LINE_END, body, to);
  return before && after ? { from: from - (before[1]?.length ?? 0), to: to + after[0].length } : { from, to };
}

/** Velog would show the backslash of `\%%`, so it is not sent. */
export const escapesIn = (prose: string): Span[] =>
  Array.from(prose.matchAll(ESCAPE), ({ index }) => ({ from: index, to: index + 1 }));

/** Keeps each `%%` of a text that came from Velog from opening a comment. */
export const escapeEdits = (prose: string): TextEdit[] =>
  Array.from(prose.matchAll(/%(?=%)/g), ({ index }) => ({ from: index, to: index, text: '\\' }));
