import * as l10n from '@vscode/l10n';
import { nameOfState, nameOfVisibility, type SyncStatus, type Visibility } from '../../blog';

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
): { name: string; icon: string; colour?: string; badge?: string } => ({
  name: nameOfState(state),
  ...{
    'in-sync': { icon: 'check', badge: '✓' },
    'changed-here': {
      icon: 'arrow-up',
      badge: '↑',
      colour: 'gitDecoration.modifiedResourceForeground',
    },
    'changed-there': { icon: 'arrow-down', badge: '↓', colour: 'charts.blue' },
    both: {
      icon: 'arrow-swap',
      badge: '↑↓',
      colour: 'list.errorForeground',
    },
    conflicts: { icon: 'warning', badge: '!', colour: 'list.errorForeground' },
    'no-file': { icon: 'cloud', colour: 'disabledForeground' },
    deleted: { icon: 'trash' },
    'other-account': { icon: 'account' },
  }[state],
});
