import * as l10n from '@vscode/l10n';
import { applyEdits, withPlainLineEnds, type TextEdit } from '../../markdown/text';
import { Problem } from '../model/problem';
import { brief } from '../model/wording';

export interface Replacement {
  old: string;
  new: string;
}

/** Every `old` must stand exactly once in the text as it is, apart from the others. Line ends do not count. */
export function withReplacements(stored: string, replacements: readonly Replacement[]): string {
  const body = withPlainLineEnds(stored);
  const faults: string[] = [];
  const edits: (TextEdit & { number: number })[] = [];
  for (const [index, replacement] of replacements.entries()) {
    const [old, number] = [withPlainLineEnds(replacement.old), index + 1];
    const from = body.indexOf(old);
    if (from < 0) faults.push(l10n.t('Edit {0}: the post does not have "{1}".', number, brief(old, 60)));
    else if (body.includes(old, from + 1)) {
      faults.push(
        l10n.t('Edit {0}: the post has "{1}" more than once. Add the words around it.', number, brief(old, 60)),
      );
    } else edits.push({ number, from, to: from + old.length, text: withPlainLineEnds(replacement.new) });
  }
  edits.sort((a, b) => a.from - b.from);
  for (const [index, edit] of edits.entries()) {
    const before = edits[index - 1];
    if (before && edit.from < before.to) faults.push(l10n.t('Edits {0} and {1} overlap.', before.number, edit.number));
  }
  if (faults.length === 0) return applyEdits(body, edits);
  throw new Problem('edit.no-match', {
    what: faults.join(' '),
    state: l10n.t('No edit was made.'),
    next: l10n.t('Copy each old text exactly from the post as it is now.'),
  });
}
