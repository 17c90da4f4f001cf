import path from 'node:path';
import * as l10n from '@vscode/l10n';
import { textIn } from '../../disk/files';
import { PathMap } from '../../disk/path-map';
import { readFrontMatter } from '../../markdown/front-matter/fields';
import { parsePost } from '../../markdown/post';
import { plainSource } from '../../markdown/text';
import { isPlainPath, whyUnreachable, type Destination } from '../document/links';
import { inputOf } from '../model/content';
import { parseDate } from '../model/dates';
import { digestOf } from '../model/digest';
import { visibilityOf } from '../model/post';
import { explain, needsSignIn, Problem } from '../model/problem';
import { brief, draftMarkText, listed } from '../model/wording';
import { namesakeTest } from '../push/adopt';
import { warningsOfFile } from '../push/confirm';
import { foreseeFile, type DryRun } from '../push/dry-run';
import type { PushJob } from '../push/job';
import { isAnsweredByReview } from '../push/plan';
import type { FileSave } from '../push/save-file';
import { entryKey, type Entry, type Plan } from '../store/plans';
import { draftMarkOf } from '../workspace/draft-mark';
import { filesByPost, isSavedPost } from '../workspace/post-index';
import { leftOutLastTime } from './earlier-plans';
import { whyNotShown } from './not-posts';
import { startPlan } from './plans';
import { adoptedIdsFor, unasked } from './send-entry';
import { asksAlone, byFile, itemOf, type PlanItem } from './summary';

/** Far above a blog, and a sign that the wrong folder was named. */
export const MAX_FILES = 10_000;

export interface FileToPlan extends Pick<FileSave, 'privacy' | 'redraws'> {
  file: string;
  /** It is passed over if it is a draft, a page or dated ahead. Otherwise publishing a draft needs a question of its own. */
  skipsDraft?: boolean;
  /** The folder that was chosen, if it was not the file itself. A site's pages in there are always passed over. */
  foundIn?: string;
}

export interface FilesRequest {
  files: readonly FileToPlan[];
  publishes?: boolean;
  /** For the review. */
  notes?: string[];
}

/** What became of a file in planning. One that `asks` needs a dialog that the review cannot stand for. */
export type PlannedFile = { file: string } & (
  | { kind: 'planned' | 'asks'; dryRun: DryRun }
  | { kind: 'passed-over'; reason: string }
  | { kind: 'problem'; error: Problem }
);

type Read = Awaited<ReturnType<typeof readFiles>>[number];

/** Oldest first, by the front matter or else the name. Those with no date come last, as they were given. */
async function readFiles(job: PushJob, files: readonly FileToPlan[]) {
  const { unsaved, workspace } = job;
  const read = [];
  for (const chosen of files) {
    const { file } = chosen;
    const text = await textIn(file, unsaved);
    const frontMatter = readFrontMatter(plainSource(text));
    const inName = /(?:^|[\\/])(\d{4}-\d\d?-\d\d?)[^\\/]*(?:[\\/]index\.\w+)?$/.exec(file)?.[1];
    const name = isSavedPost(text)
      ? undefined
      : { title: parsePost(text, path.basename(file)).title.value, slug: frontMatter.fields.slug?.value };
    const mark = await draftMarkOf(frontMatter, file, workspace.folderOf(file));
    const time = parseDate(frontMatter.date ?? '') ?? parseDate(inName ?? '');
    const notShown = await whyNotShown(job, chosen, frontMatter, time);
    read.push({
      ...{ ...chosen, name, mark, digest: name && digestOf([plainSource(text).trim(), name.title]) },
      ...{ time: time ?? Number.MAX_VALUE, notShown },
      passedOver: chosen.skipsDraft && mark ? draftMarkText(mark) : name && notShown,
    });
  }
  // A copy is named after its original, and more.
  const originals = new Map(
    read
      .toSorted((a, b) => b.file.length - a.file.length)
      .flatMap(({ digest, file, passedOver }) => (digest && !passedOver ? [[digest, file] as const] : [])),
  );
  for (const each of read) {
    const original = originals.get(each.digest ?? '') ?? each.file;
    if (original !== each.file) each.passedOver ??= l10n.t('It is a copy of {0}.', workspace.label(original));
  }
  return read.sort((a, b) => a.time - b.time).map((file, index) => ({ ...file, key: entryKey(index) }));
}

/** The post that each file with no `velog_id` may be, so that files which link to each other can all be recognised. */
async function namesakesByFile(job: PushJob, files: readonly Read[]) {
  const { client, caller, postLists } = job;
  if (!files.some(({ name }) => name)) return new PathMap<string>([]);
  const overview = await client.overview(client.account(), { series: false, since: () => Infinity }, caller.signal);
  const taken = await filesByPost(job);
  const free = (await postLists.all(overview, caller.signal, 0)).filter(({ id }) => !taken.has(id));
  return new PathMap(
    files.flatMap(({ file, name }) => {
      const [post, other] = name ? free.filter(namesakeTest(name)) : [];
      return post && !other ? [[file, post.id] as const] : [];
    }),
  );
}

/** Works out what saving many files would do, and stores it. It sends nothing, and leaves the files alone. */
export async function planFiles(job: PushJob, { files, publishes, notes = [] }: FilesRequest) {
  if (files.length > MAX_FILES)
    throw new Problem('plan.invalid', { what: l10n.t('A plan can have {0} files.', MAX_FILES) });
  const read = await readFiles(job, files);
  const namesakes = await namesakesByFile(job, read);
  const title = publishes ? l10n.t('Publish the posts of these files') : l10n.t('Save these files to Velog');
  const tools = ['save_file', ...(publishes ? ['publish_draft', 'publish_post'] : [])];
  const request = digestOf([files.map(({ file }) => file), publishes]);
  const plan = await startPlan(job, { kind: 'files', title, request, tools, notes });
  const entries = job.plans.entriesOf(plan);
  const [outcomes, items, links] = [
    new Map<string, PlannedFile>(),
    [] as PlanItem[],
    new Map<string, Map<string, Destination>>(),
  ];
  // Those that may adopt a post come first, since the others link to what is found.
  const order = read.toSorted((a, b) => Number(namesakes.has(b.file)) - Number(namesakes.has(a.file)));
  for (const [done, chosen] of order.entries()) {
    job.caller.signal.throwIfAborted();
    const report = () =>
      job.caller.report(l10n.t('Checking file {0} of {1}', done + 1, read.length), { done, total: read.length });
    const adoptedIds = namesakes.has(chosen.file) ? namesakes : adoptedIdsFor(false, items);
    const planning = { ...job, adoptedIds, adoptsPosts: true, isForLater: true, caller: { ...job.caller, report } };
    const { outcome, entry, destinations } = await unasked(planning, (quiet) => planOne(quiet, chosen, publishes));
    if (entry.file) entry.file.namesake = entry.file.adopts ? entry.post?.id : namesakes.get(chosen.file);
    await entries.put(entry.key, entry, { flush: false });
    outcomes.set(chosen.file, outcome);
    items.push(itemOf(entry));
    if (destinations) links.set(entry.key, destinations);
  }
  const leftOut = await leftOutLastTime(job, items);
  const linked = await withLinks(
    job,
    await job.plans.put({ ...plan, notes: [...notes, ...leftOut] }),
    items,
    links,
    outcomes,
  );
  return { plan: linked, files: files.flatMap(({ file }) => outcomes.get(file) ?? []) };
}

async function planOne(
  job: PushJob,
  { file, key, mark, passedOver, notShown, privacy, redraws }: Read,
  publishes: boolean | undefined,
) {
  const label = job.workspace.label(file);
  const about = {
    path: file,
    label,
    localDigest: '',
    publishes,
    privacy,
    redraws,
    uploads: [],
    warnings: 0,
    linksTo: [],
  };
  const skipped = (outcome: PlannedFile, reason: string) => ({
    outcome,
    entry: { key, title: label, status: 'skipped', reason, asks: outcome.kind === 'asks', file: about } as Entry,
    destinations: undefined,
  });
  const passOver = (reason: string) => skipped({ file, kind: 'passed-over', reason }, reason);
  if (passedOver) return passOver(passedOver);
  try {
    const { save, slugChange, dryRun } = await foreseeFile(job, { file, publishes, privacy, redraws });
    const { post, input, newSeries } = dryRun;
    // Having been saved as a draft makes it no readier for readers.
    if (notShown && dryRun.questions.includes('publish')) return passOver(notShown);
    const isAnswered = dryRun.questions.every(
      (id) => isAnsweredByReview(id, { slugChange }) && !(id === 'publish' && mark),
    );
    if (!save || !isAnswered) return skipped({ file, kind: 'asks', dryRun }, asksAlone().reason);
    const warnings = input ? (await warningsOfFile(save)).filter(({ code }) => code !== 'unpublished-link') : [];
    const entry: Entry = {
      ...{ key, title: input?.title ?? post?.title ?? label, status: 'waiting', post, input, newSeries },
      seriesName: input?.series_id === post?.series?.id ? post?.series?.name : save.draft.content.series,
      file: {
        ...{ ...about, localDigest: save.document.localDigest, warnings: warnings.length },
        ...{ uploads: save.draft.uploads.map(({ hash }) => hash), adopts: post && save.document.id === undefined },
      },
    };
    return {
      outcome: { file, kind: 'planned', dryRun } as PlannedFile,
      entry,
      destinations: save.translation && save.destinations,
    };
  } catch (thrown) {
    const error = explain(thrown, l10n.t('The post was not saved.'));
    if (!(error instanceof Problem) || needsSignIn(error) || /^velog\.(unreachable|timeout|changed)$/.test(error.code))
      throw error;
    const [flaw] = error.flaws;
    return skipped(
      { file, kind: 'problem', error },
      flaw ? l10n.t('Line {0}: {1}', flaw.line, flaw.message) : error.wording.what,
    );
  }
}

/** Notes which links wait for another entry. A file that has nothing else to send changes with them too. */
async function withLinks(
  job: PushJob,
  plan: Plan,
  items: readonly PlanItem[],
  links: Map<string, Map<string, Destination>>,
  outcomes: ReadonlyMap<string, PlannedFile>,
) {
  const entries = job.plans.entriesOf(plan);
  const waiting = byFile(items.filter(({ status }) => status === 'waiting'));
  const asking = byFile(items.filter(({ asks }) => asks));
  const moved = new Set<string>();
  for await (const { key, post, input } of job.plans.read(plan))
    if (input && input.url_slug !== post?.url_slug) moved.add(key);
  const withDeadLinks: string[] = [];
  for (const [key, destinations] of links) {
    const entry = await entries.get(key);
    if (!entry?.file) continue;
    let hasDeadLink = false;
    for (const [target, destination] of destinations) {
      const other = waiting.get(destination.file ?? '');
      const isOpen = other?.willBe === 'public';
      // A link by name has an address only once its post is public.
      const changes =
        other &&
        (isPlainPath(target)
          ? moved.has(other.key)
          : isOpen && (moved.has(other.key) || other.visibility !== 'public'));
      if (changes) entry.file.linksTo.push(other.key);
      if (other && isOpen && other.visibility !== 'public') (entry.file.needs ??= []).push(other.key);
      if (asking.has(destination.file ?? '')) entry.file.linksToAsking = true;
      else hasDeadLink ||= !isOpen && whyUnreachable(target, destination, true) !== undefined;
    }
    if (entry.file.linksTo.length > 0) entry.input ??= entry.post && inputOf(entry.post);
    const outcome = outcomes.get(entry.file.path);
    if (outcome?.kind === 'planned' && outcome.dryRun.action === 'unchanged' && entry.input)
      outcome.dryRun = { ...outcome.dryRun, action: 'updated', changes: ['body'] };
    if (entry.file.linksTo.length > 0 || entry.file.needs || entry.file.linksToAsking)
      await entries.put(key, entry, { flush: false });
    if (hasDeadLink && entry.input && visibilityOf(entry.input) === 'public')
      withDeadLinks.push(brief(entry.file.label));
  }
  if (withDeadLinks.length === 0) return plan;
  const note = l10n.t(
    'Files that link to a post which readers cannot open ({0}): {1}',
    withDeadLinks.length,
    listed(withDeadLinks, 40),
  );
  return job.plans.put({ ...plan, notes: [...plan.notes, note] });
}
