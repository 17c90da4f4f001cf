import * as l10n from '@vscode/l10n';
import { postAddress } from '../../velog/addresses';
import type { Post, PostInput, Viewer } from '../../velog/operations';
import { choose, type Caller } from '../caller';
import { agreement, asText, descriptionOf, visibilityOf, type Visibility } from './content';
import { accountLine, brief, compareInstead, paragraphs } from './questions';

/** A save that starts or ends in public. */
export interface PublicChange {
  post: Post | undefined;
  input: PostInput;
  seriesName: string | undefined;
  account: Viewer;
}

/**
 * Resolves with the visibility that the person agreed to. A dialog can open while they are typing,
 * and Enter presses its first button, so for an agent that one makes nothing public.
 */
export async function confirmPublicChange(caller: Caller, change: PublicChange): Promise<Visibility> {
  const { post, input } = change;
  if (!post || visibilityOf(post) !== 'public') return confirmPublish(caller, change);
  await (visibilityOf(input) === 'public' ? confirmUpdate : confirmUnpublish)(caller, post, change);
  return visibilityOf(input);
}

const spamWarning = ({ is_trusted }: Viewer) =>
  !is_trusted && l10n.t("This account is new, so Velog's spam filter may make the post private a few minutes later.");

async function confirmPublish(caller: Caller, { input, seriesName, account }: PublicChange): Promise<Visibility> {
  const [privately, publish] = [l10n.t('Publish Privately'), l10n.t('Publish')];
  const facts = [
    l10n.t('Address: {0}', brief(postAddress(account.username, input.url_slug), 150)),
    input.tags.length > 0 && l10n.t('Tags: {0}', brief(input.tags.join(', '), 150)),
    seriesName && l10n.t('Series: {0}', brief(seriesName)),
    descriptionOf(input) && l10n.t('Description: {0}', brief(descriptionOf(input), 150)),
  ];
  const detail = paragraphs(
    l10n.t('Anyone will be able to read it and see its images.'),
    facts.filter(Boolean).join('\n'),
    l10n.t('Its text ({0} characters) begins: {1}', input.body.length, brief(input.body, 200)),
    spamWarning(account),
    accountLine(account.username),
  );
  const message = l10n.t('Publish "{0}" for everyone to read?', brief(input.title));
  return (await choose(caller, { message, detail, buttons: [privately, publish] })) === publish ? 'public' : 'private';
}

const slugWarning = (post: Post, { url_slug }: PostInput) =>
  url_slug !== post.url_slug &&
  l10n.t(
    'Its slug becomes "{0}". Links to {1} will stop working.',
    url_slug,
    postAddress(post.user.username, post.url_slug),
  );

async function confirmUpdate(caller: Caller, post: Post, { input, seriesName, account }: PublicChange) {
  const [compare, update] = [l10n.t('Compare'), l10n.t('Update')];
  const agrees = agreement(post, input);
  const others = (['tags', 'description', 'thumbnail', 'series'] as const).filter((part) => !agrees[part]);
  const detail = paragraphs(
    l10n.t('It stays published, and readers see the change at once.'),
    input.title !== post.title && l10n.t('Its title becomes "{0}".', brief(input.title)),
    input.body !== post.body &&
      l10n.t('Its text changes, from {0} characters to {1}.', post.body.length, input.body.length),
    others.length > 0 && l10n.t('It also changes: {0}.', others.join(', ')),
    slugWarning(post, input),
    spamWarning(account),
    accountLine(account.username),
  );
  const message = l10n.t('Update the public post "{0}"?', brief(post.title));
  const buttons = caller.agent ? [compare, update] : [update, compare];
  if ((await choose(caller, { message, detail, buttons })) === update) return;
  await compareInstead(caller, post, asText(input, seriesName));
}

async function confirmUnpublish(caller: Caller, post: Post, { input, account }: PublicChange) {
  const detail = paragraphs(
    visibilityOf(input) === 'draft'
      ? l10n.t('It becomes a draft, and readers can no longer open it.')
      : l10n.t('It becomes private, and readers can no longer open it.'),
    (input.title !== post.title || input.body !== post.body) && l10n.t('Its title or text changes as well.'),
    slugWarning(post, input),
    l10n.t('Its images stay public, and copies in feeds and search engines cannot be recalled.'),
    accountLine(account.username),
  );
  const message = l10n.t('Take "{0}" out of public view?', brief(post.title));
  await choose(caller, { message, detail, buttons: [l10n.t('Unpublish')] });
}
