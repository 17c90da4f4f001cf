import * as l10n from '@vscode/l10n';
import type { Visibility } from './content';

export const nameOfVisibility = (visibility: Visibility) =>
  ({ draft: l10n.t('draft'), private: l10n.t('private'), public: l10n.t('public') })[visibility];
