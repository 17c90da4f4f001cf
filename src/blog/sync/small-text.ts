import * as l10n from '@vscode/l10n';
import type { Flaw } from '../../markdown/text';
import { choose, type Caller } from '../caller';
import { accountLine, paragraphs } from '../wording';

const MOST_NAMED = 5;

/** An upload is for good, so a person hears first. An agent has heard from `check_file` or a render tool. */
export async function confirmSmallText(caller: Caller, warnings: readonly Flaw[], username: string): Promise<void> {
  if (warnings.length === 0 || caller.agent) return;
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
