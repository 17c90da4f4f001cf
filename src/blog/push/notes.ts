import * as l10n from '@vscode/l10n';
import { breaksIn, lineFinder, type Flaw, type TextEdit } from '../../markdown/text';
import { postAddress } from '../../velog/addresses';
import type { Post } from '../../velog/operations';
import { lastingSlug, tagKey } from '../../velog/rules';
import type { Content } from '../model/content';
import type { Note } from '../model/draft';
import { descriptionOf, isLargeCut, visibilityOf } from '../model/post';
import { explain, Problem } from '../model/problem';
import { brief } from '../model/wording';
import type { Committed } from './commit';
import type { Save } from './job';

export const warningNotes = (...texts: (string | false | undefined)[]): Note[] =>
  texts.flatMap((text) => (text ? { text, isWarning: true } : []));

/** What every save has to say, whatever it was made from. */
export async function notesOf({ draft, caller, releases }: Save, saved: Committed): Promise<Note[]> {
  const { action, post } = saved;
  const isLate = caller.signal.aborted && action !== 'unchanged';
  return [
    ...warningNotes(isLate && l10n.t('Cancel came too late: it had already been sent.')),
    ...differences(saved, draft.content, visibilityOf(post) === 'private' && (await releases.has(post.id))),
    ...(action === 'unchanged' && !draft.target?.isUnedited ? whyUnchanged(post, draft.content) : []),
  ];
}

/** Where what Velog stored differs from what was asked for. `wasHidden` says that it was made public from here. */
function differences(
  { action, post, before, askedVisibility, seriesFailure }: Committed,
  asked: Content,
  wasHidden: boolean,
) {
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
function whyUnchanged(post: Post, { tags = [], slug, series }: Content): Note[] {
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

/** What a save has to say about lines of the text that it read. */
interface LineRemarks {
  text: string;
  privateLines: readonly number[];
  warnings: readonly Flaw[];
}

const MOST_WARNINGS = 5;

/** The notes are read after `velog_id` is written, so they count lines as `insertions` leave them. */
export function lineNotes({ text, privateLines, warnings }: LineRemarks, insertions: readonly TextEdit[]): Note[] {
  const lineAt = lineFinder(text, 1);
  const moved = (line: number) =>
    insertions.reduce((sum, edit) => sum + (lineAt(edit.from) <= line ? breaksIn(edit.text) : 0), line);
  const notes = warnings
    .slice(0, MOST_WARNINGS)
    .map(({ line, message }) => ({ text: l10n.t('Line {0}: {1}', moved(line), message), isWarning: true }));
  const more = warnings.length - MOST_WARNINGS;
  if (more > 0) notes.push({ text: l10n.t('There are {0} more warnings.', more), isWarning: true });
  if (privateLines.length === 0) return notes;
  const lines = brief(privateLines.map(moved).join(', '), 40);
  return [
    { text: l10n.t('Comments and other private text were left out (line {0}).', lines), isWarning: false },
    ...notes,
  ];
}
