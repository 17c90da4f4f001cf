import * as l10n from '@vscode/l10n';
import type { Saved } from '../model/draft';
import { linkTo, visibilityOf } from '../model/post';
import { brief } from '../model/wording';

/** What a save did, in one sentence. */
export function headlineOf({ action, post, before, askedVisibility }: Saved): string {
  const [title, now, was] = [brief(post.title), visibilityOf(post), before && visibilityOf(before)];
  if (action === 'unchanged') return l10n.t('"{0}" is already up to date on Velog.', title);
  if (now === 'draft') {
    return was && was !== now ? l10n.t('"{0}" is a draft again.', title) : l10n.t('Saved the draft "{0}".', title);
  }
  if (now === 'public') {
    return was === now
      ? l10n.t('Updated the public post "{0}".', title)
      : l10n.t('Published "{0}" ({1}).', title, linkTo(post));
  }
  if (askedVisibility === 'public') return l10n.t('"{0}" was saved, but is not public.', title);
  if (was === now) return l10n.t('Updated the private post "{0}".', title);
  return was === 'public' ? l10n.t('"{0}" is private now.', title) : l10n.t('Published "{0}" privately.', title);
}
