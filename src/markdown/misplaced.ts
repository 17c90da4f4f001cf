// Text that belongs to the file and has got into its body.
import * as l10n from '@vscode/l10n';
import { strayFrontMatterAt } from './front-matter/stray';
import type { Doubt } from './hidden/comments';
import type { KeptTexts } from './hidden/kept';
import { findConflicts, isOwnMarker } from './merge/markers';
import { lineAround, lineFinder, type Flaw } from './text';

/** Front matter that would be sent as text. */
export function misplacedFrontMatter(body: string, prose: string, kept: KeptTexts): Doubt[] {
  const [key, block] = [prose.search(/^velog_id[ \t]*[:=][ \t]*["']?[\da-f]{8}-/m), strayFrontMatterAt(prose)];
  const doubts = [
    {
      offset: key,
      message: l10n.t(
        'This velog_id is outside the front matter, which would be sent as text. Is there something before its first line?',
      ),
    },
    {
      offset: block ?? -1,
      message: l10n.t(
        'This looks like front matter, and would be sent as text. Write it as YAML between two --- lines at the very top, or make it code.',
      ),
    },
  ];
  return doubts.filter(({ offset }) => offset >= 0 && !kept.keeps(`stray ${lineAround(body, offset)}`)).slice(0, 1);
}

export function conflictFlaws(source: string, prose: string, kept: KeptTexts): Flaw[] {
  const conflicts = findConflicts(source, prose).filter(
    (offset) => isOwnMarker(lineAround(source, offset)) || !kept.keeps(`marker ${lineAround(source, offset)}`),
  );
  if (conflicts.length === 0) return [];
  const lineAt = lineFinder(source, 1);
  const message = l10n.t('This conflict is not resolved. Keep the text that you want, and remove its markers.');
  return conflicts.map((offset) => ({ line: lineAt(offset), message }));
}
