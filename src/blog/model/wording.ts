import * as l10n from '@vscode/l10n';
import { groupBy } from '../../group-by';
import type { Visibility } from './post';

export const accountLine = (username: string) => l10n.t('Account: @{0}', username);

/** A title or name on one line, so that it cannot pass for the dialog's own words or push them out of view. */
export function brief(text: string, length = 80): string {
  const characters = Array.from(text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ').trim());
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : characters.join('');
}

const MOST_NAMES = 12;

export function listed(names: readonly string[], length = 60): string {
  const shown = names
    .slice(0, MOST_NAMES)
    .map((name) => brief(name, length))
    .join(', ');
  return names.length > MOST_NAMES ? l10n.t('{0} and {1} more', shown, names.length - MOST_NAMES) : shown;
}

/** A dialog does not scroll. */
export const firstLines = (lines: readonly string[], most = 8) =>
  [...lines.slice(0, most), ...(lines.length > most ? [l10n.t('…and {0} more', lines.length - most)] : [])].join('\n');

export const paragraphs = (...texts: (string | false | undefined)[]) => texts.filter(Boolean).join('\n\n');

export const nameOfVisibility = (visibility: Visibility) =>
  ({ draft: l10n.t('draft'), private: l10n.t('private'), public: l10n.t('public') })[visibility];

export const uploadsArePublic = () =>
  l10n.t('Anyone with its address can see an uploaded image, and it can never be deleted.');

/** A dialog that is too long to read would not name them all. */
export const inDialogs = (names: readonly string[]) =>
  groupBy(names, (_, index) => String(Math.floor(index / 15))).values();

/** A mark is a line of front matter, or a folder's name with a slash. */
export const draftMarkText = (mark: string) =>
  mark.endsWith('/')
    ? l10n.t('Its file is in {0}, so it may not be ready.', mark)
    : l10n.t('Its file says "{0}", so it may not be ready.', mark);
