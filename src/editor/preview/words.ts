import * as l10n from '@vscode/l10n';
import type { Words } from '../../../webview/post/protocol';

/** The page puts a host's name in place of `{0}`. */
export const previewWords = (): Words => ({
  contents: l10n.t('Contents'),
  card: l10n.t('List card'),
  phone: l10n.t('Phone'),
  dark: l10n.t('Dark'),
  noHeadings: l10n.t('Headings of levels 1 to 3 are listed here.'),
  cardNote: l10n.t('How the post looks in lists. With no description, Velog takes the start of the text.'),
  loading: l10n.t('Loading the picture…'),
  elsewhere: l10n.t('This image is on {0}. Loading it tells that site its whole address.', '{0}'),
  load: l10n.t('Load image'),
  loadAll: l10n.t('Load all images'),
  show: l10n.t('Show it'),
  broken: l10n.t('This image could not be loaded.'),
  embed: l10n.t('Readers see an embed from {0} here.', '{0}'),
  emptyFrame: l10n.t('Readers see an empty frame here.'),
  tooSlow: l10n.t(
    "Velog's parser did not get through this text in 10 seconds, and a reader's browser would hang on it too. Look for long runs of [, * or >.",
  ),
  failed: l10n.t(
    "Velog's parser fails on this text. Look for an HTML tag with an unclosed quote, or very deep nesting.",
  ),
});
