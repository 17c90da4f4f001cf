import * as l10n from '@vscode/l10n';
import { fieldEdits } from '../front-matter/set-field';
import type { Flaw, Span } from '../text';
import { openerAt, type Doubt } from './comments';
import { findHiddenText } from './hidden-text';
import { keepKeyOf, type KeptTexts } from './kept';

/** Nobody edits more comments than this between two saves. */
const MOST_COMPARED = 200;
const wordsIn = (text: string) => text.replace(/(end)?comment/g, '').match(/[\p{L}\p{N}]+/gu) ?? [];

/**
 * The private spans that were typed on Velog, and have been changed since, so that no key knows them any more. Leaving
 * one out would delete text from Velog, and sending it could add a private note.
 */
export function editedSinceVelog(body: string, spans: readonly Span[], onVelog: string, kept: KeptTexts): Span[] {
  if (spans.length === 0 || kept.keys.size === 0) return [];
  const theirs = findHiddenText(onVelog, kept.copy()).all.map(({ from, to }) => onVelog.slice(from, to));
  const present = new Set(findHiddenText(body, kept.copy()).all.map(({ from, to }) => body.slice(from, to)));
  const gone = theirs
    .filter((text) => kept.has(text) && !present.has(text))
    .slice(0, MOST_COMPARED)
    .map((text) => ({ opener: text.slice(0, 2), words: wordsIn(text) }));
  const isEdited = ({ from, to }: Span) => {
    const text = body.slice(from, to);
    // An opener that was plain text on Velog, and has met a closer.
    if (kept.has(openerAt(body, from)) && onVelog.includes(text.slice(0, Math.min(14, text.length - 4)))) return true;
    const words = new Set(wordsIn(text));
    return gone.some((old) => {
      const shared = old.words.filter((word) => words.has(word)).length;
      const isShort = old.words.length <= 2 && words.size <= 2;
      return text.startsWith(old.opener) && (isShort || shared >= old.words.length / 2);
    });
  };
  return spans.slice(0, 10 * MOST_COMPARED).filter(isEdited);
}

/** An unclear opener is kept by its first words, which an edit can change. Those before it still place it. */
export const openersFromVelog = (body: string, doubts: readonly Doubt[], onVelog: string) =>
  doubts
    .slice(0, MOST_COMPARED)
    .filter(({ offset }) => onVelog.includes(body.slice(Math.max(0, offset - 8), offset + 3)))
    .map(({ offset }) => openerAt(body, offset));

/** Only the writer knows which is meant. */
export function editedFlaw(text: string, line: number, file: { source: string; keys: readonly string[] }): Flaw {
  const key = keepKeyOf(text);
  const message = l10n.t(
    'This hidden text was typed on Velog, and has been changed. To send it, add {0} to velog_keep. To keep it private, move its words between %% signs.',
    key,
  );
  const edits = fieldEdits(file.source, 'velog_keep', [...file.keys, key].join(' '));
  return { line, message, fixes: edits && [{ title: l10n.t('Send it as it is'), edits }] };
}
