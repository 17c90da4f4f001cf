import * as l10n from '@vscode/l10n';
import { postAddress } from '../../velog/addresses';
import type { Post } from '../../velog/operations';
import { lastingSlug, tagKey } from '../../velog/rules';
import { descriptionOf, visibilityOf } from '../post';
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
  const shown = post.short_description?.trim();
  const isNewDescription = !before || descriptionOf(before) !== descriptionOf(post);
  if (asked.description && shown && shown !== asked.description.trim() && isNewDescription) {
    tell(l10n.t('Velog ignores the description of this old post. Readers still see: "{0}"', brief(shown, 150)), true);
  }
  if (action === 'unchanged') return notes;
  if (seriesFailure !== undefined || (asked.series && !post.series)) {
    const reason = explain(seriesFailure);
    tell(l10n.t('It is not in its series yet: save it again to add it.'), true);
    if (reason instanceof Problem) tell(reason.wording.what, true);
  }
  // What was said about the draft is said again when it is published.
  const known = before && visibilityOf(before) === visibilityOf(post) ? before : undefined;
  const respelt = (asked.tags ?? before?.tags)?.some((tag) => !post.tags.includes(tag));
  if (respelt && post.tags.join() !== known?.tags.join()) {
    tell(l10n.t('Velog stored the tags as: {0}.', brief(post.tags.join(', '))));
  }
  if (asked.slug && post.url_slug !== asked.slug && post.url_slug !== known?.url_slug) {
    tell(
      post.url_slug === lastingSlug(asked.slug)
        ? l10n.t('Velog stored the slug as "{0}".', post.url_slug)
        : l10n.t('Another post has that slug, so Velog stored "{0}".', post.url_slug),
    );
  }
  if (
    before &&
    !before.is_temp &&
    before.url_slug !== post.url_slug &&
    (asked.slug ?? before.url_slug) === before.url_slug
  ) {
    tell(l10n.t('Its address is now {0}.', postAddress(post.user.username, post.url_slug)), true);
  }
  const titleSlug = lastingSlug(post.title);
  if (action === 'created' && !asked.slug && titleSlug !== '' && post.url_slug !== titleSlug) {
    tell(l10n.t('Another of your posts has this title. This is a second one, with the slug "{0}".', post.url_slug));
  }
  if (before && isLargeCut(before, post)) {
    const lengths = [before.body.length, post.body.length];
    tell(l10n.t('Its text went from {0} characters to {1}. The longer version is kept on this computer.', ...lengths));
  }
  return notes;
}

/** Why an edit left nothing to send: Velog takes the new spelling for the old one. */
export function whyUnchanged(post: Post, { tags = [], slug, series }: Content): Note[] {
  const spelling = (tag: string) => post.tags.find((stored) => tagKey(stored) === tagKey(tag));
  const respelt = tags.filter((tag) => (spelling(tag) ?? tag) !== tag);
  const texts = [
    respelt.length > 0 &&
      l10n.t(
        'Velog has one spelling of each tag for the whole site, so "{0}" stays "{1}".',
        ...[respelt, respelt.map(spelling)].map((names) => brief(names.join(', '))),
      ),
    slug && slug !== post.url_slug && l10n.t('Velog stored the slug as "{0}".', post.url_slug),
    series &&
      post.series &&
      series !== post.series.name &&
      l10n.t('On Velog its series is called "{0}".', brief(post.series.name)),
  ];
  return texts.flatMap((text) => (text ? { text, isWarning: false } : []));
}
