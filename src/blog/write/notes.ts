import * as l10n from '@vscode/l10n';
import { toSlug } from '../../velog/rules';
import { visibilityOf } from '../post';
import { explain, Problem } from '../problem';
import { brief } from '../wording';
import type { Content } from './content';
import type { Saved } from './save';

/** In characters. Sending back only the first page of a long post looks like this. */
const LARGE_CUT = 2_000;

export const isLargeCut = ({ body: before }: { body: string }, { body: after }: { body: string }) =>
  before.length - after.length > Math.max(LARGE_CUT, before.length / 4) ||
  (after.trim() === '' && before.trim() !== '');

/** What a writer should hear about a save. A warning is something that they have to act on. */
export interface Note {
  text: string;
  isWarning: boolean;
}

/** Where what Velog stored differs from what was asked for. */
export function differences(
  { action, post, before, askedVisibility, seriesFailure, wasHidden }: Saved,
  asked: Content,
): Note[] {
  const notes: Note[] = [];
  const tell = (text: string, isWarning = false) => notes.push({ text, isWarning });

  if (askedVisibility === 'public' && visibilityOf(post) !== 'public') {
    tell(l10n.t('Velog made the post private. Its spam filter or a block on the account can do that.'), true);
  } else if (wasHidden) tell(l10n.t('You published it, but it has since been made private on Velog.'), true);
  if (action === 'unchanged') return notes;
  if (seriesFailure !== undefined || (asked.series && !post.series)) {
    const reason = explain(seriesFailure);
    tell(l10n.t('It is not in its series yet: save it again to add it.'), true);
    if (reason instanceof Problem) tell(reason.wording.what, true);
  }
  // What was said about the draft is said again when it is published.
  const known = before && visibilityOf(before) === visibilityOf(post) ? before : undefined;
  const respelt = asked.tags?.some((tag) => !post.tags.includes(tag));
  if (respelt && post.tags.join() !== known?.tags.join()) {
    tell(l10n.t('Velog stored the tags as: {0}.', brief(post.tags.join(', '))));
  }
  if (asked.slug && post.url_slug !== asked.slug && post.url_slug !== known?.url_slug) {
    tell(
      post.url_slug === toSlug(asked.slug)
        ? l10n.t('Velog stored the slug as "{0}".', post.url_slug)
        : l10n.t('Another post has that slug, so Velog stored "{0}".', post.url_slug),
    );
  }
  const titleSlug = toSlug(post.title);
  if (action === 'created' && !asked.slug && titleSlug !== '' && post.url_slug !== titleSlug) {
    tell(l10n.t('Another of your posts has this title. This is a second one, with the slug "{0}".', post.url_slug));
  }
  if (before && isLargeCut(before, post)) {
    const lengths = [before.body.length, post.body.length];
    tell(l10n.t('Its text went from {0} characters to {1}. The longer version is kept on this computer.', ...lengths));
  }
  return notes;
}
