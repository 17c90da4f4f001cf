import * as l10n from '@vscode/l10n';
import { requestBytes } from '../../velog/client';
import { VelogError } from '../../velog/error';
import type { Post, PostInput } from '../../velog/operations';
import { MAX_REQUEST_BYTES } from '../../velog/rules';
import { unfounded } from '../check/prepare';
import { secretsIn, secretsRefused, type Secret } from '../check/secrets';
import { publicNotAllowed, staleForAgent, tooManyPosts } from '../model/agent-limits';
import { isRepeatOf } from '../model/content';
import type { Draft } from '../model/draft';
import { hostNames } from '../model/host-names';
import { descriptionOf, partsOf, visibilityOf, type Visibility } from '../model/post';
import { fileProblem, Problem } from '../model/problem';
import { brief, nameOfVisibility } from '../model/wording';
import { addressWouldDie } from '../remote/slugs';
import { requireSeen } from '../store/agent-reads';
import { abridgementIn } from './abridged';
import type { Change, Situation } from './plan';
import { guardAgainstSweep } from './sweep';

/** Throws for a post that this save is not meant for. */
export function requireMeantFor(post: Post, { target, excused, content }: Draft): void {
  requireVisibility(post, target?.mustBe);
  const flaws = unfounded(excused, post);
  if (flaws.length > 0) throw fileProblem(flaws);
  // A repeat of a write whose reply was lost replaces nothing.
  if (target?.seen && !isRepeatOf(post, content)) requireSeen(target.seen, partsOf(post));
}

export function requireVisibility(post: Post, mustBe: 'draft' | 'published' | undefined): void {
  const isDraft = visibilityOf(post) === 'draft';
  if (mustBe === undefined || isDraft === (mustBe === 'draft')) return;
  const what = isDraft
    ? l10n.t('"{0}" is a draft.', brief(post.title))
    : l10n.t('"{0}" is already published ({1}).', brief(post.title), nameOfVisibility(visibilityOf(post)));
  throw new Problem(isDraft ? 'post.is-draft' : 'post.is-published', { what, state: l10n.t('The post is untouched.') });
}

export const isEmptying = ({ post, input }: Change) =>
  post !== undefined && post.body.trim() !== '' && input.body.trim() === '';

export const emptyingText = ({ body, title }: Post) =>
  l10n.t('This would replace the {0} characters of "{1}" with no text at all.', body.length, brief(title));

/** Throws for what nobody may send, and for what an agent may not even ask about. */
export function requireAllowed(change: Change, draft: Draft, situation: Situation): void {
  const { post, input, slugChange } = change;
  const { byAgent, uploads } = draft;
  const [wasPublic, isPublic] = [
    post !== undefined && visibilityOf(post) === 'public',
    visibilityOf(input) === 'public',
  ];
  const isNow = !situation.isForLater;
  if (isNow && byAgent && isPublic && !situation.permissions.allowPublic) throw publicNotAllowed();
  if (byAgent && post && slugChange && wasPublic && isPublic) throw addressWouldDie(post, slugChange);
  if (requestBytes(input) > MAX_REQUEST_BYTES) throw new VelogError('too-large');
  if (isNow) guardAgainstSweep(situation.overview, isPublic && !wasPublic);
  if (!byAgent) return;

  const state = l10n.t('Nothing was sent.');
  if (isNow && !post && situation.creationWaitMs > 0) throw tooManyPosts(situation.creationWaitMs);
  if (change.conflict) throw staleForAgent(draft.isFile);
  if (post && isEmptying(change)) {
    const next = l10n.t('Only the person can empty a post.');
    throw new Problem('post.emptied', { what: emptyingText(post), state: l10n.t('The post is untouched.'), next });
  }
  const abridgement = post && abridgementIn(input.body, post.body);
  if (abridgement !== undefined) {
    throw new Problem('post.abridged', {
      what: l10n.t(
        'The new text has "{0}" where a part of the post was, and that part would be lost.',
        brief(abridgement),
      ),
      state: l10n.t('The post is untouched.'),
      next: l10n.t('Send the whole text. If that line is meant for readers, only the person can send it.'),
    });
  }
  if (change.secrets.length > 0) throw secretsRefused(change.secrets, draft.source);
  if (!draft.isFile && uploads.length > 0 && situation.permissions.disabledTools.includes('upload_image')) {
    const what = l10n.t(
      'A diagram has to be uploaded, and {0} lists upload_image.',
      hostNames.setting('disabledTools'),
    );
    throw new Problem('tool.withheld', { what, state });
  }
  // An upload is for good, so an agent is told once.
  const smallText = uploads.flatMap((upload) => upload.smallText ?? []);
  if (smallText.some(({ wasWarnedOf }) => !wasWarnedOf)) {
    const what = l10n.t('A diagram would be hard to read, and an upload can never be deleted.');
    const next = l10n.t('Simplify it, or do the same again to upload it as it is.');
    throw new Problem('diagram.small-text', { what, state, next }, smallText);
  }
}

const REACH: readonly Visibility[] = ['draft', 'private', 'public'];

/** One that Velog holds already counts only when the post goes further, so that it can always be mended or taken back. */
export function newSecretsIn({ content, uploads }: Draft, { post, input, newSeries }: Change): Secret[] {
  const held = post && REACH.indexOf(visibilityOf(input)) <= REACH.indexOf(visibilityOf(post)) ? wordsOf(post) : '';
  const sent = [
    wordsOf(input),
    content.slug,
    newSeries,
    ...uploads.map(({ diagram, words }) => diagram?.text ?? words),
  ].join('\n');
  return secretsIn(sent).filter(({ text }) => !held.includes(text));
}

const wordsOf = (post: Post | PostInput) =>
  [post.title, post.body, ...post.tags, descriptionOf(post), post.url_slug, post.thumbnail ?? ''].join('\n');
