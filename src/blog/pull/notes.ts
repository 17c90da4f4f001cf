import * as l10n from '@vscode/l10n';
import type { Post } from '../../velog/operations';
import type { Document } from '../document/read-document';
import type { Note } from '../model/draft';
import { hostNames } from '../model/host-names';
import { isLargeCut, linkTo, visibilityOf } from '../model/post';
import { brief } from '../model/wording';
import type { Merge } from './merge';

interface Outcome {
  merge: Merge;
  base: Post | undefined;
  post: Post;
  retired: number;
  keptWiped: boolean;
  hasConflicts: boolean;
}

export const retiredNotes = (retired: number): Note[] =>
  retired === 0
    ? []
    : [
        {
          text: l10n.t('The source of each diagram that is no longer shown stays as a private %% comment.'),
          isWarning: false,
        },
      ];

/** The web editor leaves such a link when an upload is cut short. */
export function missingNotes({ assets }: Document): Note[] {
  const lines = [...assets].flatMap(([{ line }, asset]) => ('fault' in asset ? line : []));
  const text = l10n.t('An image leads nowhere (line {0}), on Velog as here.', brief(lines.join(', '), 40));
  return lines.length === 0 ? [] : [{ text, isWarning: true }];
}

/** What a writer should hear about a pull. */
export function pullNotes({ merge, base, post, retired, keptWiped, hasConflicts }: Outcome): Note[] {
  const notes = retiredNotes(retired);
  const tell = (text: string, isWarning = false) => notes.push({ text, isWarning });
  if (base && base.url_slug !== post.url_slug && visibilityOf(base) === 'public' && visibilityOf(post) === 'public') {
    tell(
      l10n.t(
        'Its address changed on Velog, and {0} no longer works. To bring it back, set slug to the old one.',
        linkTo(base),
      ),
      true,
    );
  } else if (base && merge.changes.some(({ key, ours }) => key === 'slug' && ours === undefined)) {
    tell(
      l10n.t(
        'Its slug changed on Velog from "{0}" to "{1}", and the file follows.',
        brief(base.url_slug),
        brief(post.url_slug),
      ),
    );
  }
  if (base && isLargeCut(base, post)) {
    tell(
      l10n.t(
        'Its text on Velog went from {0} characters to {1}. If that was an accident, use {2}.',
        base.body.length,
        post.body.length,
        hostNames.restore(),
      ),
      true,
    );
  }
  if (keptWiped) tell(l10n.t('Save the file to Velog to put back what was lost there.'));
  else if (!merge.isLevel && !hasConflicts) tell(l10n.t('The file has changes of its own that are not on Velog yet.'));
  return notes;
}
