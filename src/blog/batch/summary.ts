import * as l10n from '@vscode/l10n';
import { PathMap } from '../../disk/path-map';
import { sampleUploadAddress } from '../../velog/addresses';
import { SWEEP, UPLOAD_LIMITS } from '../../velog/rules';
import type { Job } from '../document/job';
import { asText, postAsText } from '../model/content';
import { linkTo, visibilityOf, type Visibility } from '../model/post';
import type { Review } from '../model/question';
import { brief, firstLines, listed, nameOfVisibility, paragraphs, uploadsArePublic } from '../model/wording';
import { distinctSeriesNames } from '../push/series';
import { RELEASES_ALLOWED } from '../push/sweep';
import type { Entry, Plan } from '../store/plans';

/** An entry without its texts. */
export interface PlanItem extends Pick<
  Entry,
  'key' | 'title' | 'status' | 'reason' | 'asks' | 'isLeftOut' | 'newSeries' | 'file' | 'warnings'
> {
  /** Absent for a post that does not exist yet. */
  id: string | undefined;
  url: string | undefined;
  /** Who can see it now, and once the plan has run. */
  visibility: Visibility | undefined;
  willBe: Visibility | undefined;
  /** The review shows a change to it. */
  isChange: boolean;
  isChanged: boolean;
  /** The series that it is taken out of. */
  leaves: string | undefined;
}

export function itemOf({
  key,
  title,
  status,
  reason,
  asks,
  isLeftOut,
  newSeries,
  file,
  warnings,
  post,
  input,
  stored,
}: Entry): PlanItem {
  const visibility = stored?.visibility ?? (post && visibilityOf(post));
  return {
    ...{ key, title, status, reason, asks, isLeftOut, newSeries, file, warnings, visibility },
    ...{ id: stored?.id ?? post?.id, url: stored?.url ?? (post && linkTo(post)) },
    willBe: input ? visibilityOf(input) : visibility,
    ...{ isChange: input !== undefined, isChanged: stored !== undefined },
    leaves: input && post?.series && post.series.id !== input.series_id ? post.series.id : undefined,
  };
}

export async function itemsOf({ plans }: Job, plan: Plan): Promise<PlanItem[]> {
  const items: PlanItem[] = [];
  for await (const entry of plans.read(plan)) items.push(itemOf(entry));
  return items;
}

export const asksAlone = () => ({ asks: true, reason: l10n.t('It gets a question of its own, after the others.') });

/** The files that a plan has left for dialogs of their own, and those whose links to them need a second plan after that. */
export const filesLeftBy = (items: readonly PlanItem[]) => ({
  asking: items.flatMap(({ asks, file }) => (asks && file ? file.path : [])),
  linking: items.flatMap(({ status, file }) => (status === 'done' && file?.linksToAsking ? file.path : [])),
});

export const isOpen = ({ status }: Pick<Entry, 'status'>) => status !== 'done' && status !== 'skipped';
export const isPublicChange = ({ isChange, visibility, willBe }: PlanItem) =>
  isChange && (visibility === 'public' || willBe === 'public');
export const openChanges = (items: readonly PlanItem[]) => items.filter((item) => isOpen(item) && item.isChange);

export const byFile = (items: readonly PlanItem[]) =>
  new PathMap(items.flatMap((item) => (item.file ? [[item.file.path, item] as const] : [])));

export const nameOfItem = ({ file, title }: PlanItem) => brief(file?.label ?? title, 60);

export function reviewOf(
  { plans, client }: Job,
  plan: Plan,
  items: readonly PlanItem[],
  leftOut?: ReadonlySet<string>,
): Review {
  const texts = async (key: string) => {
    const { post, input, seriesName, file } = (await plans.entriesOf(plan).get(key)) ?? {};
    const text = input
      ? asText(input, seriesName).replaceAll(sampleUploadAddress(client.account().username), l10n.t('‹to be uploaded›'))
      : '';
    const awaited = items.filter((item) => file?.linksTo.includes(item.key)).map(nameOfItem);
    const links =
      awaited.length > 0 &&
      l10n.t('‹Its links to these get their addresses as the posts go out: {0}›', awaited.join(', '));
    return { before: post ? postAsText(post) : '', after: links ? `${text.trimEnd()}\n\n${links}\n` : text };
  };
  const posts = openChanges(items).map(({ key, title, visibility, willBe = 'draft', file }) => {
    const steps = new Set([visibility ? nameOfVisibility(visibility) : l10n.t('new'), nameOfVisibility(willBe)]);
    const description = [[...steps].join(' → '), file?.label].filter(Boolean).join(' · ');
    return { key, title: brief(title), description, isChosen: !leftOut?.has(key), texts: () => texts(key) };
  });
  return { title: plan.title, posts };
}

/** What the rest of a plan comes to. */
export function countsOf(items: readonly PlanItem[]) {
  const changes = openChanges(items);
  const count = (isCounted: (item: PlanItem) => boolean) => changes.filter(isCounted).length;
  const releases = count(({ visibility, willBe }) => visibility !== 'public' && willBe === 'public');
  const uploads = new Set(changes.flatMap(({ file, isChanged }) => (isChanged ? [] : (file?.uploads ?? [])))).size;
  const waitFor = (total: number, { count: each, withinMs }: { count: number; withinMs: number }) =>
    Math.floor(Math.max(0, total - 1) / each) * withinMs;
  const waits = [
    waitFor(releases, { ...SWEEP, count: RELEASES_ALLOWED }),
    ...UPLOAD_LIMITS.map((limit) => waitFor(uploads, limit)),
  ];
  return {
    ...{ changes: changes.length, releases, uploads, minutes: Math.ceil(Math.max(...waits) / 60_000) },
    created: count(({ id }) => id === undefined),
    public: count(isPublicChange),
    hidden: count(({ visibility, willBe }) => visibility === 'public' && willBe !== 'public'),
  };
}

const skippedLines = (items: readonly PlanItem[]) =>
  items.flatMap((item) => (item.status === 'skipped' ? `• ${nameOfItem(item)}: ${item.reason ?? ''}` : []));

/** All that the one dialog says of a plan. */
export function describePlan(plan: Plan, items: readonly PlanItem[]): string {
  const [counts, changes, skipped] = [countsOf(items), openChanges(items), skippedLines(items)];
  const count = (isCounted: (item: PlanItem) => unknown) => items.filter(isCounted).length;
  const newSeries = distinctSeriesNames(changes.flatMap((item) => item.newSeries ?? []));
  const unsent = new Set(items.flatMap(({ key, status }) => (status === 'skipped' ? key : [])));
  const withDeadLinks = changes
    .filter(({ file, willBe }) => willBe === 'public' && file?.needs?.some((key) => unsent.has(key)))
    .map(nameOfItem);
  const [done, adopted] = [
    count(({ status, isChanged }) => status === 'done' && isChanged),
    count((item) => isOpen(item) && item.file?.adopts),
  ];
  const flawed = changes.filter(({ file }) => file?.warnings).map(nameOfItem);
  const lines = (...texts: (string | false)[]) => texts.filter(Boolean).join('\n');
  return paragraphs(
    lines(
      done > 0 && l10n.t('Changed before it was interrupted: {0}.', done),
      plan.kind === 'files'
        ? l10n.t(
            'New: {0}. Changed: {1}. Already up to date: {2}.',
            counts.created,
            counts.changes - counts.created,
            count((item) => isOpen(item) && !item.isChange),
          )
        : l10n.t('Posts that change: {0}.', counts.changes),
      counts.public === 0
        ? l10n.t('None of them is public.')
        : counts.public > counts.releases + counts.hidden &&
            l10n.t(
              'Public posts among them: {0}. Readers see the change at once.',
              counts.public - counts.releases - counts.hidden,
            ),
      counts.releases > 0 && l10n.t('Posts that become public, for anyone to read: {0}.', counts.releases),
      counts.hidden > 0 && l10n.t('Public posts that readers can no longer open: {0}.', counts.hidden),
      adopted > 0 && l10n.t('Files whose post is on Velog already, and that only get its id: {0}.', adopted),
    ),
    listed(
      changes.map(({ title }) => title),
      40,
    ),
    lines(
      newSeries.length > 0 && l10n.t('New series, whose name anyone can see: {0}', listed(newSeries)),
      counts.uploads > 0 && `${l10n.t('Images to upload: {0}.', counts.uploads)} ${uploadsArePublic()}`,
      changes.some(({ file }) => file?.linksTo.some((key) => !unsent.has(key))) &&
        l10n.t('Links between these posts get their addresses as the posts go out.'),
      withDeadLinks.length > 0 &&
        l10n.t(
          'Files whose link to a skipped post will be dead ({0}): {1}',
          withDeadLinks.length,
          listed(withDeadLinks, 40),
        ),
      flawed.length > 0 &&
        l10n.t('Files with places that may look wrong on Velog ({0}): {1}', flawed.length, listed(flawed, 40)),
      counts.minutes > 0 &&
        l10n.t("Velog's limits make this take about {0} min. You can cancel, and go on later.", counts.minutes),
      ...plan.notes,
    ),
    skipped.length > 0 &&
      `${l10n.t('Skipped ({0}):', skipped.length)}\n${firstLines(
        skipped.map((line) => brief(line, 170)),
        5,
      )}`,
  );
}
