import * as l10n from '@vscode/l10n';
import { breaksIn, lineFinder, type Flaw, type TextEdit } from '../../markdown/text';
import { brief } from '../wording';
import type { Note } from '../write/notes';

/** What a save has to say about lines of the text that it read. */
export interface LineRemarks {
  text: string;
  privateLines: readonly number[];
  warnings: readonly Flaw[];
}

const MOST_WARNINGS = 5;

/** The notes are read after `velog_id` is written, so they count lines as `insertions` leave them. */
export function lineNotes({ text, privateLines, warnings }: LineRemarks, insertions: readonly TextEdit[]): Note[] {
  const lineAt = lineFinder(text, 1);
  const moved = (line: number) =>
    insertions.reduce((sum, edit) => sum + (lineAt(edit.from) <= line ? breaksIn(edit.text) : 0), line);
  const notes = warnings
    .slice(0, MOST_WARNINGS)
    .map(({ line, message }) => ({ text: l10n.t('Line {0}: {1}', moved(line), message), isWarning: true }));
  const more = warnings.length - MOST_WARNINGS;
  if (more > 0) notes.push({ text: l10n.t('There are {0} more warnings.', more), isWarning: true });
  if (privateLines.length === 0) return notes;
  const lines = brief(privateLines.map(moved).join(', '), 40);
  return [
    { text: l10n.t('Comments and other private text were left out (line {0}).', lines), isWarning: false },
    ...notes,
  ];
}
