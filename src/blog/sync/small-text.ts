import * as l10n from '@vscode/l10n';
import { choose, type Caller } from '../caller';
import type { SmallText } from '../drawing/post-diagrams';
import { Problem } from '../problem';
import { accountLine, paragraphs } from '../wording';

const MOST_NAMED = 5;

/** An upload is for good, so a person is asked first, and an agent is told once. */
export async function confirmSmallText(
  caller: Caller,
  warnings: readonly SmallText[],
  username: string,
): Promise<void> {
  if (warnings.length === 0) return;
  if (caller.agent) {
    if (warnings.every(({ wasWarnedOf }) => wasWarnedOf)) return;
    const what = l10n.t('A diagram would be hard to read, and an upload can never be deleted.');
    const next = l10n.t('Simplify it, or do the same again to upload it as it is.');
    throw new Problem('diagram.small-text', { what, state: l10n.t('Nothing was sent.'), next }, warnings);
  }
  const lines = warnings.slice(0, MOST_NAMED).map(({ line, message }) => l10n.t('Line {0}: {1}', line, message));
  await choose(caller, {
    message: l10n.t('Upload a diagram that will be hard to read?'),
    detail: paragraphs(
      lines.join('\n'),
      l10n.t('Anyone with its address can see an uploaded image, and it can never be deleted.'),
      accountLine(username),
    ),
    buttons: [l10n.t('Upload')],
    flaws: warnings,
  });
}
