import * as l10n from '@vscode/l10n';
import type { Post } from '../../velog/operations';
import { choose, type Caller } from '../caller';
import { Compared } from '../problem';
import { accountLine, brief, paragraphs } from '../wording';
import type { FieldChange } from './fields';

/** For a pull that cannot tell who changed what. Resolves with true to take Velog's text, and false to keep both. */
export async function confirmBlindPull(caller: Caller, post: Post, label: string): Promise<boolean> {
  const [compare, overwrite, both] = [l10n.t('Compare'), l10n.t('Overwrite'), l10n.t('Keep Both')];
  const detail = paragraphs(
    l10n.t('This computer does not have the text of their last sync, so it cannot merge them.'),
    l10n.t(
      "Overwrite puts Velog's text into the file, keeping its private comments and diagram sources. Keep Both marks each difference as a conflict. Either way, the file is copied first.",
    ),
    accountLine(post.user.username),
  );
  const message = l10n.t('{0} differs from "{1}" on Velog.', label, brief(post.title));
  const answer = await choose(caller, { message, detail, buttons: [compare, overwrite, both], isFirstHarmless: true });
  if (answer === compare) throw new Compared(l10n.t('The file is unchanged. Go on when you have compared.'));
  return answer === overwrite;
}

export const isWipe = ({ key, value }: FieldChange) => (key === 'thumbnail' || key === 'description') && value === '';

/** Resolves with true to clear them in the file too. */
export async function confirmWipe(caller: Caller, post: Post, wipes: readonly FieldChange[]): Promise<boolean> {
  const title = brief(post.title);
  const message =
    wipes.length > 1
      ? l10n.t('"{0}" has lost its thumbnail and description on Velog.', title)
      : wipes[0]?.key === 'thumbnail'
        ? l10n.t('"{0}" has lost its thumbnail on Velog.', title)
        : l10n.t('"{0}" has lost its description on Velog.', title);
  const detail = paragraphs(
    l10n.t("Velog's web editor does this by itself when it saves automatically."),
    l10n.t('Keep leaves it in the file, and the next save puts it back on Velog. Clear removes it from the file too.'),
    accountLine(post.user.username),
  );
  const [keep, clear] = [l10n.t('Keep'), l10n.t('Clear')];
  return (await choose(caller, { message, detail, buttons: [keep, clear], isFirstHarmless: true })) === clear;
}
