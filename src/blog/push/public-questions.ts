import * as l10n from '@vscode/l10n';
import { postAddress } from '../../velog/addresses';
import type { Post, PostInput, Viewer } from '../../velog/operations';
import { isSlugFor, toSlug } from '../../velog/rules';
import { agreement } from '../model/content';
import { hostNames } from '../model/host-names';
import { descriptionOf, visibilityOf, type Visibility } from '../model/post';
import { choose, compareInstead, type Caller } from '../model/question';
import { firstImageOf } from '../model/thumbnail';
import { accountLine, brief, draftMarkText, listed, paragraphs } from '../model/wording';
import { deadLinksText } from '../remote/dead-links';
import { slugChangeText } from '../remote/slugs';
import type { Change } from './plan';

/** A save that starts or ends in public. */
interface PublicChange extends Change {
  account: Viewer;
  isFile: boolean;
  /** By name, since a stand-in address says nothing. */
  pictures: { all: string[]; unsent: string[]; thumbnail?: string };
  warningCount: number | undefined;
  junk: readonly string[];
  deadLinks: readonly string[];
  draftMark: string | undefined;
  show: () => Promise<unknown>;
}

/** Resolves with the visibility that the person agreed to. */
export async function confirmPublicChange(caller: Caller, change: PublicChange): Promise<Visibility> {
  const { post, input } = change;
  if (!post || visibilityOf(post) !== 'public') return confirmPublish(caller, change);
  if (visibilityOf(input) !== 'public') return confirmUnpublish(caller, post, change);
  await confirmUpdate(caller, post, change);
  return 'public';
}

const addressLine = (username: string, { url_slug }: PostInput) =>
  l10n.t('Address: {0}', brief(postAddress(username, url_slug), 150));

/** An image that is not uploaded yet has only a stand-in address, and a footnote's link is not the writer's text. */
const withoutStandIns = (text: string) =>
  text
    .replace(/<a href="#fn-\d+">\\\[(\d+)\\\]<\/a>/g, '[$1]')
    .replaceAll('&lt;', '<')
    .replace(/https:\/\/velog\.velcdn\.com\/[\w./%-]+/g, '…');

const checksWarning = ({ warningCount = 0 }: PublicChange) =>
  warningCount > 0 && l10n.t('Places that may look wrong on Velog: {0}. {1}', warningCount, hostNames.warnings());

const MOST_JUNK_LINES = 5;

const junkWarning = ({ junk }: PublicChange) =>
  junk.length > 0 &&
  [
    l10n.t('Syntax that Velog does not understand, and that readers would see broken ({0}):', junk.length),
    ...junk.slice(0, MOST_JUNK_LINES),
    ...(junk.length > MOST_JUNK_LINES ? ['…'] : []),
  ].join('\n');

const thumbnailName = ({ input: { thumbnail, body }, pictures }: PublicChange) =>
  pictures.thumbnail ?? (thumbnail && thumbnail === firstImageOf(body) ? l10n.t('its first image') : thumbnail);

const spamWarning = ({ is_trusted }: Viewer) =>
  is_trusted === false &&
  l10n.t("This account is new, so Velog's spam filter may make the post private a few minutes later.");

async function confirmPublish(caller: Caller, change: PublicChange): Promise<Visibility> {
  const { post, input, seriesName, account, pictures } = change;
  const images = pictures.all;
  const text = withoutStandIns(input.body);
  const facts = [
    addressLine(account.username, input),
    change.isFile &&
      post?.is_temp &&
      post.url_slug === input.url_slug &&
      !isSlugFor(toSlug(input.title), input.url_slug) &&
      l10n.t('(The slug key in the front matter chooses the address.)'),
    input.tags.length > 0 && l10n.t('Tags: {0}', brief(input.tags.join(', '), 150)),
    seriesName && l10n.t('Series: {0}', brief(seriesName)),
    input.thumbnail && l10n.t('Thumbnail: {0}', brief(thumbnailName(change) ?? '', 150)),
    images.length > 0 && l10n.t('Images ({0}): {1}', images.length, listed(images)),
    descriptionOf(input) && l10n.t('Description: {0}', brief(descriptionOf(input), 150)),
  ];
  const detail = paragraphs(
    change.draftMark && draftMarkText(change.draftMark),
    l10n.t(
      'Publish lets anyone read it. Publish Privately shows it to you alone. Either way, its images get public addresses.',
    ),
    facts.filter(Boolean).join('\n'),
    text.trim()
      ? l10n.t('Its text ({0} characters) begins: {1}', text.length, brief(text, 200))
      : l10n.t('It has no text.'),
    junkWarning(change),
    checksWarning(change),
    deadLinksText(change.deadLinks),
    post && visibilityOf(post) === 'private' && slugWarning(post, change),
    spamWarning(account),
    accountLine(account.username),
  );
  const message = l10n.t('Publish "{0}"?', brief(input.title));
  const answer = await choose(caller, {
    id: 'publish',
    message,
    detail,
    choices: ['publish-privately', 'publish'],
    // A pattern in a script can name a file that nobody meant.
    yes: change.draftMark ? undefined : 'publish',
    isFirstHarmless: true,
  });
  return answer === 'publish' ? 'public' : 'private';
}

const slugWarning = (post: Post, { input: { url_slug }, slugChange }: PublicChange) =>
  slugChange
    ? slugChangeText(post, slugChange)
    : url_slug !== post.url_slug &&
      l10n.t(
        'Its slug becomes "{0}". Links to {1} will stop working.',
        url_slug,
        postAddress(post.user.username, post.url_slug),
      );

/** What a save does to a post's content, one line for each part. */
function changes(post: Post, change: PublicChange): string {
  const { input, seriesName, pictures } = change;
  const agrees = agreement(post, input);
  const shown = (value: string | null | undefined) => (value ? brief(value, 120) : l10n.t('(none)'));
  const [before, after] = [post.body.split('\n'), input.body.split('\n')];
  const line = [...after, undefined].findIndex((text, index) => text !== before[index]);
  const lines = [
    !agrees.title && l10n.t('New title: {0}', shown(input.title)),
    !agrees.body && l10n.t('New text: {0} characters, from {1}.', input.body.length, post.body.length),
    !agrees.body && l10n.t('Its first changed line: {0}', shown(withoutStandIns(after[line] ?? ''))),
    !agrees.tags && l10n.t('New tags: {0}', shown(input.tags.join(', '))),
    !agrees.description && l10n.t('New description: {0}', shown(descriptionOf(input))),
    !agrees.thumbnail && l10n.t('New thumbnail: {0}', shown(thumbnailName(change))),
    pictures.unsent.length > 0 && l10n.t('New images ({0}): {1}', pictures.unsent.length, listed(pictures.unsent)),
    !agrees.series && l10n.t('New series: {0}', shown(seriesName)),
  ];
  return paragraphs(lines.filter(Boolean).join('\n'), slugWarning(post, change));
}

async function confirmUpdate(caller: Caller, post: Post, change: PublicChange) {
  const { account } = change;
  const detail = paragraphs(
    l10n.t('It stays published, and readers see the change at once.'),
    addressLine(account.username, change.input),
    changes(post, change),
    junkWarning(change),
    checksWarning(change),
    deadLinksText(change.deadLinks),
    spamWarning(account),
    accountLine(account.username),
  );
  const message = change.slugChange
    ? l10n.t('Update the public post "{0}", and lose its address?', brief(post.title))
    : l10n.t('Update the public post "{0}"?', brief(post.title));
  // An agent can run the command too, and a stray space presses the first button.
  const answer = await choose(caller, {
    id: 'update',
    message,
    detail,
    choices: ['compare', 'update'],
    yes: 'update',
    isFirstHarmless: true,
  });
  if (answer === 'compare') await compareInstead(change.show);
}

async function confirmUnpublish(caller: Caller, post: Post, change: PublicChange): Promise<Visibility> {
  const { input, account } = change;
  const mayChoose = !caller.isAgent && visibilityOf(input) === 'draft';
  const detail = paragraphs(
    visibilityOf(input) === 'draft'
      ? l10n.t('It becomes a draft, and readers can no longer open it.')
      : l10n.t('It becomes private, and readers can no longer open it.'),
    mayChoose && l10n.t('Make Private leaves it on your blog, for you alone to see.'),
    changes(post, change),
    beyondRecall(),
    accountLine(account.username),
  );
  const message = l10n.t('Take "{0}" out of public view?', brief(post.title));
  const answer = await choose(caller, {
    id: 'unpublish',
    message,
    detail,
    choices: mayChoose ? ['unpublish', 'make-private'] : ['unpublish'],
    yes: 'unpublish',
  });
  return answer === 'make-private' ? 'private' : visibilityOf(input);
}

const beyondRecall = () => l10n.t('Its images stay public, and copies in feeds and search engines cannot be recalled.');

/** A plan asks about visibility only for public posts. */
export async function confirmBackToDraft(caller: Caller, post: Post): Promise<void> {
  const message = l10n.t('Turn the private post "{0}" back into a draft?', brief(post.title));
  const detail = paragraphs(beyondRecall(), accountLine(post.user.username));
  await choose(caller, { id: 'unpublish', message, detail, choices: ['unpublish'], yes: 'unpublish' });
}
