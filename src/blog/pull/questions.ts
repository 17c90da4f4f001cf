import * as l10n from '@vscode/l10n';
import type { Post } from '../../velog/operations';
import { isSlugFor, toSlug } from '../../velog/rules';
import { Compared } from '../model/problem';
import { choiceLabels, choose, type Caller } from '../model/question';
import { accountLine, brief, paragraphs } from '../model/wording';
import type { FieldChange } from './fields';
import type { Merging } from './merge';

/** For a pull that cannot tell who changed what. Resolves with true to take Velog's text, and false to keep both. */
export async function confirmBlindPull(caller: Caller, post: Post, label: string): Promise<boolean> {
  const detail = paragraphs(
    l10n.t('This computer does not have the text of their last sync, so it cannot merge them.'),
    l10n.t(
      "Overwrite puts Velog's text into the file, keeping its private comments and diagram sources. Keep Both marks each difference as a conflict. Either way, the file is copied first.",
    ),
    accountLine(post.user.username),
  );
  const message = l10n.t('{0} differs from "{1}" on Velog.', label, brief(post.title));
  const answer = await choose(caller, {
    id: 'no-merge-base',
    message,
    detail,
    choices: ['compare', 'overwrite', 'keep-both'],
    isFirstHarmless: true,
  });
  if (answer === 'compare') throw new Compared(l10n.t('The file is unchanged. Go on when you have compared.'));
  return answer === 'overwrite';
}

/** Whether a change is one that Velog's editor makes by itself, to a value that the file has. */
export const isWipe = ({ key, value }: FieldChange, { file, theirs }: Pick<Merging, 'file' | 'theirs'>) =>
  key === 'slug'
    ? Boolean(file.fields.slug?.value) && isSlugFor(toSlug(theirs.title), theirs.url_slug)
    : (key === 'thumbnail' || key === 'description') && value === '';

/** Resolves with true to make the same changes in the file. */
export async function confirmWipe(caller: Caller, post: Post, wipes: readonly FieldChange[]): Promise<boolean> {
  const title = brief(post.title);
  const lost = wipes.filter(({ key }) => key !== 'slug');
  const renamed = l10n.t('The slug of "{0}" has become "{1}" on Velog.', title, brief(post.url_slug));
  const message =
    lost.length > 1
      ? l10n.t('"{0}" has lost its thumbnail and description on Velog.', title)
      : lost[0]?.key === 'thumbnail'
        ? l10n.t('"{0}" has lost its thumbnail on Velog.', title)
        : lost[0]
          ? l10n.t('"{0}" has lost its description on Velog.', title)
          : renamed;
  const follow = lost.length > 0 ? 'clear' : 'overwrite';
  const detail = paragraphs(
    lost.length > 0 && lost.length < wipes.length && renamed,
    l10n.t("Velog's web editor does this by itself when it saves automatically."),
    l10n.t(
      'Keep leaves the file as it is, and the next save puts it back on Velog. {0} makes the same change in the file.',
      choiceLabels()[follow],
    ),
    accountLine(post.user.username),
  );
  return (
    (await choose(caller, { id: 'wiped-field', message, detail, choices: ['keep', follow], isFirstHarmless: true })) ===
    follow
  );
}
