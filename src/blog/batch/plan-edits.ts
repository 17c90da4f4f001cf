import * as l10n from '@vscode/l10n';
import { groupBy } from '../../group-by';
import { requestBytes } from '../../velog/client';
import { VelogError } from '../../velog/error';
import type { Post } from '../../velog/operations';
import { MAX_REQUEST_BYTES } from '../../velog/rules';
import { isSameTag } from '../check/similar-tags';
import type { Job } from '../document/job';
import { holds, inputOf } from '../model/content';
import { visibilityOf, type Visibility } from '../model/post';
import { describe, Problem } from '../model/problem';
import { brief, listed } from '../model/wording';
import { requireSeries } from '../push/create-series';
import { emptyingText } from '../push/refusals';
import { bodyKeyOf, searchKey } from '../remote/search';
import { slugChangeOf, slugChangeText } from '../remote/slugs';
import { entryKey, type Entry, type Plan } from '../store/plans';
import { editFor, invalidPlan, tagOf, type Edit, type EditRequest } from './edits';
import { makePlan, readAllPosts } from './plans';

/** A post is chosen if it meets every condition that is given. */
export interface Where {
  ids?: readonly string[];
  exceptIds?: readonly string[];
  tag?: string;
  contains?: string;
  /** By its id or its name. */
  series?: string;
  visibility?: readonly Visibility[];
}

export interface EditsRequest {
  edit: EditRequest;
  where?: Where;
}

/** Works out one change for many posts, drafts too, and stores it. It sends nothing. */
export function planEdits(job: Job, { edit: request, where = {} }: EditsRequest): Promise<Plan> {
  const editOf = editFor(job, request);
  if (request.kind === 'series' && !Object.values(where).some(Boolean))
    throw invalidPlan(l10n.t('Choose the posts to move.'));
  // It is what an unset variable gives, and an empty text is in every post.
  if (where.contains?.trim() === '') throw invalidPlan(l10n.t('The text to choose posts by is empty.'));
  return makePlan(job, [request, where], async () => {
    const all = await readAllPosts(job);
    const [edit, chosen] = [await editOf(all), await choosePosts(job, all, where)];
    const bySlug = groupBy(all, ({ url_slug }) => url_slug);
    const changesText = request.kind === 'replace' || request.kind === 'fix';
    function* entries() {
      // Oldest first, which is their order in a series.
      for (const [index, post] of chosen.toReversed().entries()) {
        const entry = entryFor(post, edit, (bySlug.get(post.url_slug)?.length ?? 0) > 1);
        if (entry) yield { ...entry, key: entryKey(index) };
      }
    }
    const tools = ['update_post', ...(changesText ? ['edit_post'] : [])];
    return { kind: 'edit', title: edit.title, tools, notes: edit.notesOn?.(chosen) ?? [], entries: entries() };
  });
}

async function choosePosts(job: Job, all: readonly Post[], { ids, exceptIds, tag, contains, ...where }: Where) {
  const known = new Set(all.map(({ id }) => id));
  const unknown = [...(ids ?? []), ...(exceptIds ?? [])].filter((id) => !known.has(id));
  if (unknown.length > 0) {
    const what = l10n.t('These are not posts of @{0}: {1}.', job.client.account().username, listed(unknown));
    throw new Problem('post.missing', { what, state: l10n.t('Nothing was sent.') });
  }
  const series = where.series === undefined ? undefined : await requireSeries(job, { name: where.series });
  const [named, text] = [ids && new Set(ids), searchKey(contains ?? '')];
  return all.filter(
    (post) =>
      (!named || named.has(post.id)) &&
      !exceptIds?.includes(post.id) &&
      (tag === undefined || post.tags.some((each) => isSameTag(each, tagOf(tag)))) &&
      (!series || post.series?.id === series.id) &&
      (where.visibility?.includes(visibilityOf(post)) ?? true) &&
      (text === '' || searchKey(post.title).includes(text) || bodyKeyOf(post).includes(text)),
  );
}

function entryFor(post: Post, edit: Edit, hasTwin: boolean): Omit<Entry, 'key'> | undefined {
  const { body = post.body, tags = post.tags, series = post.series ?? undefined } = edit.contentFor(post);
  const input = { ...inputOf(post), body, tags, series_id: series?.id ?? null };
  const newSeries = series?.id === undefined ? series?.name : undefined;
  if (holds(post, input) && !newSeries) return undefined;
  const slugChange = slugChangeOf(post, hasTwin);
  const reason = [
    slugChange && !post.is_temp && slugChangeText(post, slugChange),
    body.trim() === '' && post.body.trim() !== '' && emptyingText(post),
    requestBytes(input) > MAX_REQUEST_BYTES && describe(new VelogError('too-large')).what,
  ].find((text) => typeof text === 'string');
  return {
    ...{
      title: brief(post.title, 255),
      post,
      seriesName: series?.name,
      newSeries,
    },
    ...(reason
      ? { status: 'skipped', reason }
      : { status: 'waiting', input: { ...input, url_slug: slugChange?.slug ?? post.url_slug } }),
  };
}
