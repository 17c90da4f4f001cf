import * as l10n from '@vscode/l10n';
import type { Overview } from '../../velog/client';
import type { Post, PostInput } from '../../velog/operations';
import type { Secret } from '../check/secrets';
import { hasLeakedSlug } from '../document/untouched-fields';
import { FLAGS, holds, merge } from '../model/content';
import type { Draft, Target } from '../model/draft';
import type { Permissions } from '../model/host';
import { remoteDigest, visibilityOf, type PostVersion, type Visibility } from '../model/post';
import { explain, Problem } from '../model/problem';
import type { QuestionId } from '../model/question';
import { ownPost } from '../remote/own-post';
import { slugChangeOf, type SlugChange } from '../remote/slugs';
import { explainsChange, type PendingEdit } from '../store/pending-writes';
import { isEmptying, newSecretsIn, requireAllowed, requireMeantFor } from './refusals';
import { seriesFor } from './series';

/** All that a plan depends on, beside the draft and the consent. */
export interface Situation {
  overview: Overview;
  permissions: Permissions;
  /** Until an agent may create its next post. */
  creationWaitMs: number;
  /** This saver's earlier edit of the post, if its outcome was lost. */
  pendingEdit?: PendingEdit;
  hasOlderTwin?: boolean;
  /** It is planned now and sent later, so the limits of rate and an agent's switch are left to that time. */
  isForLater?: boolean;
}

/** What the person has agreed to so far. */
export interface Consent {
  /** Each names one version of the post, or one text or path, so that a yes covers nothing that it was not given for. */
  agreed: readonly string[];
  /** Where they chose another than the one that was asked for. */
  visibility?: Visibility;
  keepsSeries?: boolean;
  reviewed?: Reviewed;
}

/** A save that the person was shown among many, and agreed to with them. It holds for nothing else. */
export interface Reviewed {
  /** Absent for a new post. */
  before?: PostVersion;
  after: Visibility;
  newSeries?: string;
  /** An earlier try may have made the post. */
  wasTried?: boolean;
}

export type Conflict = 'changed' | 'no-rev' | 'file-is-older';

/** What would be sent, and what that would do. */
export interface Change {
  post: Post | undefined;
  input: PostInput;
  seriesName: string | undefined;
  /** A series that has to be made first. */
  newSeries: string | undefined;
  /** What Velog does to the slug by itself. */
  slugChange?: SlugChange;
  conflict?: Conflict;
  secrets: Secret[];
}

/** A yes adds `covers` to the consent. */
export interface Ask {
  id: keyof ReturnType<typeof subjectsOf>;
  covers: string[];
}

export type Step =
  | { kind: 'unchanged'; post: Post }
  | { kind: 'refuse'; problem: Problem }
  | { kind: 'ask'; change: Change; asks: [Ask, ...Ask[]] }
  | { kind: 'upload'; change: Change }
  | { kind: 'send'; change: Change };

/** What a save does next. It is pure, so it is also the dry run. */
export function plan(draft: Draft, situation: Situation, consent: Consent): Step {
  try {
    const post = draft.target && ownPost(situation.overview);
    if (post) requireMeantFor(post, draft);
    const change = changeOf(draft, post, situation, consent);
    if (post && isUnchanged(post, draft, change)) return { kind: 'unchanged', post };
    if (consent.reviewed && !isAsReviewed(change, situation, consent.reviewed)) throw changedSinceReview();
    const whole = withRisks(change, draft, situation);
    requireAllowed(whole, draft, situation);
    const [ask, ...more] = asksFor(whole, draft, consent);
    if (ask) return { kind: 'ask', change: whole, asks: [ask, ...more] };
    return { kind: draft.uploads.length > 0 ? 'upload' : 'send', change: whole };
  } catch (error) {
    const problem = explain(error, l10n.t('The post was not saved.'));
    if (problem instanceof Problem) return { kind: 'refuse', problem };
    throw error;
  }
}

function changeOf(draft: Draft, post: Post | undefined, { overview }: Situation, consent: Consent): Change {
  const { target, isFile } = draft;
  const content = { ...draft.content };
  const isInItsSeries = target?.syncedSeriesId !== undefined && target.syncedSeriesId === post?.series?.id;
  if (consent.keepsSeries || isInItsSeries) content.series = undefined;
  if (post && isFile && !content.slug && hasLeakedSlug(post, content.title)) content.slug = content.title;
  const series = seriesFor(content, overview.series, post);
  const newSeries = content.series && !series ? content.series : undefined;
  const from = post ? visibilityOf(post) : 'draft';
  const to = consent.visibility ?? (draft.staysPrivate && from === 'private' ? from : draft.visibility) ?? from;
  const input = { ...merge(post, content, series, { ...target, isFile }), ...FLAGS[to] };
  const seriesName = newSeries ?? series?.name ?? (input.series_id === null ? undefined : post?.series?.name);
  return { post, input, newSeries, seriesName, secrets: [] };
}

function isUnchanged(post: Post, { target, uploads }: Draft, { input, newSeries }: Change): boolean {
  if (visibilityOf(post) !== visibilityOf(input)) return false;
  const isSame = !newSeries && uploads.length === 0 && holds(post, input) && post.url_slug === input.url_slug;
  return isSame || (target?.isUnedited === true && remoteDigest(post) === target.syncedDigest);
}

function isAsReviewed({ post, input }: Change, { pendingEdit }: Situation, { before, after, wasTried }: Reviewed) {
  if (visibilityOf(input) !== after) return false;
  if (!post || !before) return post ? wasTried === true : !before;
  const isSame = remoteDigest(post) === before.digest || explainsChange(pendingEdit, post, before.digest);
  // A public post becomes private on its way to being a draft.
  const isHalfway = wasTried && after === 'draft' && visibilityOf(post) === 'private';
  return isSame && (visibilityOf(post) === before.visibility || isHalfway === true);
}

export const changedSinceReview = () =>
  new Problem('plan.outdated', { what: l10n.t('It has changed on Velog since the plan was made.') });

/** The questions that a review of many posts answers. Any other needs a dialog of its own. */
export const isAnsweredByReview = (id: QuestionId, { slugChange }: Pick<Change, 'slugChange'>) =>
  id === 'update' ? !slugChange : id === 'publish' || id === 'unpublish' || id === 'create-series';

function withRisks(change: Change, draft: Draft, { overview, hasOlderTwin = false, pendingEdit }: Situation): Change {
  const { post } = change;
  const hasTwin =
    hasOlderTwin || overview.recent.some(({ id, url_slug }) => url_slug === post?.url_slug && id !== post.id);
  const slugChange = post?.url_slug === change.input.url_slug ? slugChangeOf(post, hasTwin) : undefined;
  const input = { ...change.input, url_slug: slugChange?.slug ?? change.input.url_slug };
  const conflict = post && draft.target && conflictOf(post, draft.target, pendingEdit);
  return { ...change, input, slugChange, conflict, secrets: newSecretsIn(draft, { ...change, input }) };
}

function conflictOf(post: Post, target: Target, pendingEdit: PendingEdit | undefined): Conflict | undefined {
  const { syncedDigest, latestDigest, takesLatest } = target;
  const digest = remoteDigest(post);
  if (takesLatest || digest === syncedDigest || explainsChange(pendingEdit, post, syncedDigest)) return undefined;
  if (syncedDigest === undefined) return 'no-rev';
  return digest === latestDigest ? 'file-is-older' : 'changed';
}

function asksFor(change: Change, draft: Draft, { agreed, reviewed }: Consent): Ask[] {
  const wasShown = (id: Ask['id']) =>
    reviewed && isAnsweredByReview(id, change) && (id !== 'create-series' || change.newSeries === reviewed.newSeries);
  return Object.entries(subjectsOf(change, draft)).flatMap(([name, subjects]) => {
    const id = name as Ask['id'];
    const keys = subjects.flatMap((subject) => (subject ? `${id} ${subject}` : []));
    const covers = keys.filter((key) => !agreed.includes(key));
    return covers.length > 0 && !wasShown(id) ? { id, covers } : [];
  });
}

/** What each question would be about, in the order in which they are put. */
function subjectsOf(change: Change, { uploads, exposedComment, byAgent }: Draft) {
  const { post, input, conflict, newSeries, slugChange, secrets } = change;
  const [from, to, digest] = [post && visibilityOf(post), visibilityOf(input), post ? remoteDigest(post) : 'new'];
  const version = `${from ?? ''} ${digest} ${slugChange?.slug ?? ''}`;
  return {
    'exposed-comment': [exposedComment],
    overwrite: [conflict && digest],
    empty: [isEmptying(change) && digest],
    credential: secrets.map(({ text }) => text),
    publish: [from !== 'public' && to === 'public' && version],
    update: [from === 'public' && to === 'public' && version],
    unpublish: [from === 'public' && to !== 'public' && version],
    'create-series': [newSeries],
    'small-text': uploads.map(({ smallText, hash }) => !byAgent && smallText && hash),
    'outside-image': uploads.map(({ outside }) => outside),
  } satisfies Partial<Record<QuestionId, unknown[]>>;
}
