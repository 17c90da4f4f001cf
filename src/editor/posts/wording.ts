import * as l10n from '@vscode/l10n';
import { nameOfVisibility, type SyncStatus, type Visibility } from '../../blog';

export const VISIBILITY_ICONS: Record<Visibility, string> = { draft: 'edit', private: 'lock', public: 'globe' };

export const visibilityName = (visibility: Visibility, wasHidden = false) =>
  wasHidden ? l10n.t('made private on Velog') : nameOfVisibility(visibility);

export const hiddenAdvice = () =>
  l10n.t(
    "You published it, and it has since been made private. Velog's spam filter can do that. Publish… makes it public again.",
  );

/** `colour` is a theme's. */
export const stateWords = (
  state: SyncStatus['state'],
): { name: string; icon: string; colour?: string; badge?: string } =>
  ({
    'in-sync': { name: l10n.t('in sync'), icon: 'check', badge: '✓' },
    'changed-here': {
      name: l10n.t('changed here'),
      icon: 'arrow-up',
      badge: '↑',
      colour: 'gitDecoration.modifiedResourceForeground',
    },
    'changed-there': { name: l10n.t('changed on Velog'), icon: 'arrow-down', badge: '↓', colour: 'charts.blue' },
    both: {
      name: l10n.t('changed here and on Velog'),
      icon: 'arrow-swap',
      badge: '↑↓',
      colour: 'list.errorForeground',
    },
    conflicts: { name: l10n.t('conflicts to resolve'), icon: 'warning', badge: '!', colour: 'list.errorForeground' },
    'no-file': { name: l10n.t('no file'), icon: 'cloud', colour: 'disabledForeground' },
    deleted: { name: l10n.t('deleted on Velog'), icon: 'trash' },
    'other-account': { name: l10n.t("another account's"), icon: 'account' },
  })[state];
