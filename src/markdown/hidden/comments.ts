import * as l10n from '@vscode/l10n';
import { applyEdits, forwardSearch, matchAt, type Span, type TextEdit } from '../text';
import { COMMENT_KINDS, hiddenElementAt, MAY_BE_HIDDEN_ELEMENT } from './comment-kinds';
import { KeptTexts } from './kept';
import { withoutLocalFolders } from './local-paths';

export interface Doubt {
  offset: number;
  message: string;
}

export interface Comments {
  /** They are never sent. */
  private: Span[];
  /** These were typed on Velog. They are sent back, but never uploaded from. */
  kept: Span[];
  doubts: Doubt[];
}

const LINE_END = /[ \t]*(\n|$)/y;
const PRIVATE = /(?<!\\)%%[^]*?%%/g;
const ESCAPE = /\\(?=(?:%\\){0,100}%%)/g;
/** R's remainder, as in `5 %% 2`. */
const OPERATOR = /(?<=\b(?:\d{1,9}|[a-z]) )%% (?:\d{1,9}|[a-z])\b/iy;

/** What follows a sign that a sentence is about, as in "주석은 <!-- 로 연다". */
const SPOKEN_OF =
  / ?(?:(?:[은는을를와과로]|으로|부터|에서|기호\S*|태그\S*|연산자\S*|and|or|to|is|starts|opens)(?=\s|$)|[,.)'"’”|])/uy;

const OPENER = new RegExp(
  String.raw`(?<!\\)(?:${[/%%/, MAY_BE_HIDDEN_ELEMENT, ...COMMENT_KINDS.map(({ opener }) => opener)].map(({ source }) => source).join('|')})`,
  'i',
);
const KINDS = COMMENT_KINDS.map((kind) => ({ ...kind, opener: new RegExp(kind.opener, 'iy') }));

/** What an opener turns out to be. With no `to` it hides nothing. */
interface Reading {
  to?: number;
  doubt?: string;
  mayBeUnclosed?: boolean;
}

/** What an unclear opener is kept by: itself and its first words, which a picture's path is no part of. */
export const openerAt = (body: string, offset: number) =>
  `opener ${matchAt(/.{2}[^\p{L}\p{N}\n!]{0,8}[\p{L}\p{N} ]{0,12}/uy, body, offset)?.[0] ?? ''}`;

/** Finds comments in `prose`, which is `body` with its code blanked out. */
export function findComments(body: string, prose: string, kept = new KeptTexts()): Comments {
  const comments: Comments = { private: [], kept: [], doubts: [] };
  // Setting up the readers costs more than reading a picture's alt text.
  if (!OPENER.test(prose)) return comments;
  const nextOpener = forwardSearch(prose, OPENER);
  const [obsidians, others, elements] = [obsidianReader(body, prose), kindReader(body, prose), elementReader(prose)];
  for (let from = nextOpener(0), next: number; from < Infinity; from = nextOpener(next)) {
    next = from + 2;
    const { to, doubt, mayBeUnclosed } = prose.startsWith('%%', from)
      ? obsidians(from)
      : (others(from) ?? elements(from));
    // An opener that was never closed on Velog must not pair with the end of a comment or a diagram that is added below.
    if (mayBeUnclosed && kept.has(openerAt(body, from))) continue;
    if (doubt !== undefined && kept.keeps(openerAt(body, from))) continue;
    if (doubt !== undefined) comments.doubts.push({ offset: from, message: doubt });
    if (to === undefined) continue;
    comments[kept.keeps(body.slice(from, to)) ? 'kept' : 'private'].push({ from, to });
    next = to;
  }
  return comments;
}

/** Obsidian's `%%…%%`. */
function obsidianReader(body: string, prose: string): (from: number) => Reading {
  const nextMark = forwardSearch(prose, /%%/);
  const nextBlankLine = forwardSearch(prose, /\n[ \t]*\n/);
  const nextLine = forwardSearch(prose, /\n|$/);
  const followsDigit = (offset: number) => /\d/.test(prose.charAt(offset - 1));
  const endsLine = (offset: number) => matchAt(LINE_END, prose, offset) !== null;
  return (from) => {
    const [start, closer] = [from + 2, nextMark(from + 2)];
    if (followsDigit(from) && closer > nextLine(from)) return {}; // "100%%" is a percentage.
    if (closer === Infinity) {
      return {
        doubt: l10n.t('This %% opens a private comment that is never closed. Close it, or write \\%% for text.'),
      };
    }
    // A stray backtick in a comment can turn its real end into code.
    const mayEndSooner = !endsLine(start) && body.slice(start, closer).includes('%%');
    // Guessing would either publish a private note or drop the writer's paragraphs.
    const isLoose =
      closer > nextBlankLine(from)
        ? !endsLine(start) && !endsLine(closer + 2)
        : followsDigit(from) && followsDigit(closer);
    if (!isLoose && !mayEndSooner && !looksLikeText(prose, from, closer)) return { to: closer + 2 };
    const doubt = l10n.t(
      'This %% could be text or open a private comment. For text, write \\%% or use `code`. For a comment, give each %% a line of its own.',
    );
    return { to: closer + 2, doubt };
  };
}

const neverClosed = (opener: string): Reading => ({
  doubt: l10n.t('This {0} opens a comment that is never closed. Close it, or make it `code`.', opener.trim()),
});

function kindReader(body: string, prose: string): (from: number) => Reading | undefined {
  const nextBlankLine = forwardSearch(prose, /\n[ \t]*\n/);
  const [nextRaw, nextRawEnd] = [forwardSearch(body, /\{%-? ?raw\b/), forwardSearch(body, /\{%-? ?endraw\b/)];
  const firstRaw = prose.search(/\{%-? ?raw\b/);
  let isNestingUnclosed = false;
  const kinds = KINDS.map((kind) => ({
    ...kind,
    nextCloser: forwardSearch(body, new RegExp(kind.closer, 'i')),
    nextOpener: forwardSearch(prose, new RegExp(kind.opener.source, 'i')),
    nextOpenerAnywhere: forwardSearch(body, new RegExp(kind.opener.source, 'i')),
    nextLineCloser: forwardSearch(prose, new RegExp(String.raw`(?:${kind.closer.source})[ \t]*$`, 'im')),
  }));
  return (from) => {
    const kind = kinds.find(({ opener }) => matchAt(opener, prose, from));
    if (!kind) return undefined;
    if (kind.unless && matchAt(kind.unless, prose, from)) return {};
    if (kind.isLiquid && firstRaw >= 0 && firstRaw < from && nextRawEnd(from) < nextRaw(from)) return {};
    const opener = matchAt(kind.opener, prose, from)?.[0] ?? '';
    const start = from + (opener === '<!--' ? 2 : opener.length);
    if (kind.endOf) {
      // After one that is unclosed, searching to the end again for each later one would take quadratic time.
      const to = isNestingUnclosed ? undefined : kind.endOf(body, from);
      isNestingUnclosed = to === undefined;
      return to === undefined ? neverClosed(opener) : { to };
    }
    const closer = kind.nextCloser(start);
    const isMeant = kind.isUnmistakable === true || matchAt(/(?<=^[ \t>]{0,40})/my, prose, from) !== null;
    if (closer === Infinity)
      return isMeant || !matchAt(SPOKEN_OF, prose, from + opener.trimEnd().length) ? neverClosed(opener) : {};
    const endOf = (offset: number) => offset + (matchAt(new RegExp(kind.closer, 'iy'), body, offset)?.[0].length ?? 0);
    const mayBeUnclosed = kind.nextOpener(start) < closer || prose[closer] !== body[closer];
    if (isMeant || closer < nextBlankLine(from)) {
      // A second closer with no opener of its own shows where the writer thought that the comment ended.
      const later = kind.nextLineCloser(closer + 1);
      if (later >= kind.nextOpenerAnywhere(closer) || (opener !== '<!--' && !kind.isUnmistakable)) {
        return { to: endOf(closer), mayBeUnclosed };
      }
      if (prose[closer] !== body[closer] || kind.isUnmistakable) return { to: endOf(later), mayBeUnclosed };
      const doubt = l10n.t(
        'This comment ends at its first {0}, and the rest would be sent. Remove one of the two, or put the text between %% signs.',
        body.slice(closer, endOf(closer)),
      );
      return { to: endOf(later), doubt };
    }
    // A sentence about the sign, and further down a comment or code of its own.
    if (mayBeUnclosed) return {};
    const doubt = l10n.t(
      'This {0} could be text or open a comment of several paragraphs. For text, make it `code`. For a comment, start a line with it.',
      opener.trim(),
    );
    return { doubt };
  };
}

function elementReader(prose: string): (from: number) => Reading {
  const unclosed = new Set<string>();
  return (from) => {
    const name = hiddenElementAt(prose, from);
    if (name === undefined || unclosed.has(name)) return {};
    const tags = new RegExp(String.raw`<(\/?)${name}(?=[\s>])[^<>]*>`, 'gi');
    tags.lastIndex = from;
    for (let depth = 0, tag; (tag = tags.exec(prose));) {
      depth += tag[1] ? -1 : 1;
      if (depth === 0 || name === 'img') return { to: tags.lastIndex };
    }
    unclosed.add(name);
    return {};
  };
}

/** As in `%%time or %%timeit`, `LIKE '%%'`, `printf("%d%%")`, `5 %% 2 and 7 %% 3`, and in two cells of a table. */
function looksLikeText(prose: string, opener: number, closer: number): boolean {
  const has = (pattern: RegExp, offset: number) => matchAt(pattern, prose, offset) !== null;
  return (
    (has(/%%\p{L}/uy, opener) && has(/(?<=\s)%%\p{L}/uy, closer)) ||
    (has(SPOKEN_OF, opener + 2) && has(/(?<=\s)/y, closer) && has(SPOKEN_OF, closer + 2)) ||
    has(/(?<=:\/\/\S{1,500})%%[\da-f]{2}/iy, opener) ||
    has(/(?<=(['"]))%%\1|(?<=%[\d.]{0,9}[a-z])%%/y, opener) ||
    (has(OPERATOR, opener) && has(OPERATOR, closer)) ||
    (/\s\|\s/.test(prose.slice(opener, closer)) && has(/(?<=^[ \t>]{0,40}\|.{0,2000})/my, opener))
  );
}

/** For a piece of text that is written anew, such as a picture's title, and so is not reached by other edits. */
export function withoutComments(text: string): string {
  const bare = text.replace(PRIVATE, '').replace(ESCAPE, '');
  const comments = findComments(bare, bare.replaceAll('%%', '  ')).private;
  const removals = comments.map((span) => ({ ...span, text: '' }));
  return withoutLocalFolders(applyEdits(bare, removals));
}

/** Takes a comment's line with it when it stands alone, so that no gap splits a list or a table. */
export function withOwnLine(body: string, { from, to }: Span): Span {
  const before = matchAt(/(?<=^([ \t]{0,40}))/my, body, from);
  const after = matchAt(LINE_END, body, to);
  // Text that came to stand over a rule would become a heading.
  const isOverRule =
    after &&
    /\S\n$/.test(body.slice(Math.max(0, from - 2), from)) &&
    matchAt(/ {0,3}(-+|=+)[ \t]*$/my, body, to + after[0].length);
  return before && after && !isOverRule
    ? { from: from - (before[1]?.length ?? 0), to: to + after[0].length }
    : { from, to };
}

/** Velog would show the backslash of `\%%`, so it is not sent. */
export const escapesIn = (prose: string): Span[] =>
  Array.from(prose.matchAll(ESCAPE), ({ index }) => ({ from: index, to: index + 1 }));

/** Keeps each `%%` of a text that came from Velog from opening a comment. */
export const escapeEdits = (prose: string): TextEdit[] =>
  Array.from(prose.matchAll(/%(?=%)/g), ({ index }) => ({ from: index, to: index, text: '\\' }));
