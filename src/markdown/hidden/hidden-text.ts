import * as l10n from '@vscode/l10n';
import { CODE, hideCode } from '../code';
import { jsxComments } from '../tags/jsx';
import { applyEdits, blankOut, type Span } from '../text';
import { escapesIn, findComments, openerAt, type Doubt } from './comments';
import { KeptTexts } from './kept';
import { findUnusedDefinitions } from './unused-definitions';

/** Stands in for a comment. Unlike a space, it cannot make indented code of what follows. */
export const COMMENT = '\u0002';
const MOST_REREADINGS = 20;

/** A body's code, and the text that its writer has hidden from readers. */
export function findHiddenText(body: string, kept: KeptTexts) {
  const settled: Span[] = [];
  for (let readings = 1; ; readings++) {
    const text = blankOut(body, settled, COMMENT);
    const { hidden: withoutCode, fences } = hideCode(text);
    const comments = findComments(text, withoutCode, kept);
    // A stray backtick in a comment makes code of what follows it, other comments too, until the comment is gone.
    const leaky = comments.private.findIndex(({ to }) => withoutCode[to - 1] === CODE);
    if (leaky >= 0 && readings < MOST_REREADINGS) {
      settled.push(...comments.private.slice(0, leaky + 1));
      continue;
    }
    const doubts: Doubt[] = [...comments.doubts];
    if (leaky >= 0) {
      const message = l10n.t('This comment opens code that goes on after it. Remove its unpaired backtick.');
      doubts.push({ offset: comments.private[leaky]?.from ?? 0, message });
    }
    const visible = blankOut(withoutCode, [...settled, ...comments.private, ...comments.kept], ' ');
    const definitions = findUnusedDefinitions(body, visible);
    const unused = definitions.unused.filter(({ from, to }) => !kept.keeps(body.slice(from, to)));
    doubts.push(...definitions.doubts.filter(({ offset }) => !kept.keeps(openerAt(body, offset))));
    const inJsx = jsxComments(body, visible).filter(({ from, to }) => !kept.keeps(body.slice(from, to)));
    const unsent = [...settled, ...comments.private, ...unused, ...inJsx].sort((a, b) => a.from - b.from);
    return {
      ...{ withoutCode, fences, doubts },
      /** Never sent. */
      private: unsent.filter(({ from }, index) => from >= (unsent[index - 1]?.to ?? 0)),
      /** Nothing is uploaded from these either. */
      all: [...unsent, ...comments.kept, ...definitions.unused],
    };
  }
}

/**
 * A title, a tag or a label without its comments. It is no Markdown, so only backticks make code, and a comment with
 * no word in it, as in "JSX의 {/* *\/} 문법", is the subject of the text.
 */
export function plainTextOf(typed: string, kept = new KeptTexts()): { text: string; doubts: Doubt[] } {
  if (!/%%|[<{]/.test(typed)) return { text: typed, doubts: [] };
  const prose = typed.replace(/`[^`\n]+`/g, (code) => CODE.repeat(code.length));
  const { private: found, doubts } = findComments(typed, prose, kept);
  const isDoubted = new Set(doubts.map(({ offset }) => offset));
  const comments = found.filter(
    ({ from, to }) => !isDoubted.has(from) && /[\p{L}\p{N}]/u.test(typed.slice(from, to).replace(/(end)?comment/g, '')),
  );
  const removals = comments.map(({ from, to }) => ({
    ...{ from: from - Number(typed[from - 1] === ' ' && /^\s?$/.test(typed.charAt(to))), to },
    text: '',
  }));
  const escapes = escapesIn(blankOut(prose, comments, ' ')).map((span) => ({ ...span, text: '' }));
  const text = applyEdits(typed, [...removals, ...(escapes.length > 0 && !kept.keeps(typed) ? escapes : [])]);
  return {
    text: comments.length > 0 ? text.trim() : text,
    doubts: doubts.filter(({ offset }) => typed[offset] === '%'),
  };
}
