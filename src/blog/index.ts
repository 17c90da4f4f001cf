import * as l10n from '@vscode/l10n';
import pLimit from 'p-limit';
import type { LocalPicture } from '../../webview/post/protocol';
import { VelogClient } from '../velog/client';
import type { Account } from '../velog/session';
import { filesForAgent } from './batch/agent-files';
import { applyPlan, type Applying } from './batch/apply';
import { planEdits } from './batch/plan-edits';
import { planFiles } from './batch/plan-files';
import { discardPlan, requirePlan, unfinishedPlans } from './batch/plans';
import { editSeriesAndFiles } from './batch/rename-series';
import { refusalFor } from './batch/review';
import { saveFiles, saveOrPull, type FilesSave } from './batch/save-files';
import { statusOfFiles } from './batch/status-of-files';
import { itemsOf, reviewOf } from './batch/summary';
import { lastChange, planUndo } from './batch/undo';
import { uploadFiles } from './batch/upload-files';
import { checkBlog } from './check/blog';
import { check } from './check/check';
import { preview } from './check/preview';
import { PreviewPictures } from './check/preview-pictures';
import { diagnose } from './diagnose/diagnose';
import type { DrawingBackend, FileName, Host } from './model/host';
import { explained } from './model/problem';
import { unattended, type Caller } from './model/question';
import { backupAccess } from './pull/backup-access';
import { compareFile } from './pull/compare';
import { readForPull } from './pull/pull';
import { fileOf, pull } from './pull/pull-post';
import { openHistory } from './pull/restore';
import { StatusTracker } from './pull/status-tracker';
import { syncStatusOf } from './pull/sync-status';
import { createSeries, requireSeries } from './push/create-series';
import { planFile, planVisibility } from './push/dry-run';
import type { PushJob } from './push/job';
import { editProfile } from './push/profile/edit';
import { saveFile, type FileSave } from './push/save-file';
import { saveValues, unpublish } from './push/save-values';
import { uploadDrawing, uploadImage } from './push/upload-picture';
import { listComments } from './remote/comments';
import { readerOf, readOwnPost } from './remote/own-post';
import { PostCache } from './remote/post-cache';
import { PostLists } from './remote/post-lists';
import { grepPosts } from './remote/search';
import { readSeriesOrder, withPosts } from './remote/series-order';
import { accountOf, signIn } from './remote/sign-in';
import { SignInBox } from './remote/sign-in-box';
import { Converter } from './render/converter';
import { openCover } from './render/cover';
import { Renderer } from './render/renderer';
import { AgentReads } from './store/agent-reads';
import { openStores } from './store/stores';
import { extraFoldersOf } from './workspace/agent-paths';
import { openPostFile, requirePostId } from './workspace/post-file';
import { Workspace } from './workspace/workspace';

export type Blog = ReturnType<typeof createBlog>;

/** All that can be done to a blog, and the only way into this folder. Several processes can each have one. */
export function createBlog(host: Host) {
  const { clock, documents } = host;
  const client = new VelogClient(host.secrets, { ...host, sleep: clock.sleep });
  const converter = new Converter(host.decoder);
  const core = {
    ...{
      ...openStores(host),
      host,
      client,
      cache: new PostCache(client, clock),
      postLists: new PostLists(client, clock),
    },
    renderer: new Renderer(host.renderer, converter, host.storage.folder),
    queues: { uploads: pLimit(1), publishing: pLimit(1) },
    allowedFiles: new Set<string>(),
  };
  core.renderer.tidySoon();
  // The move starts at once. A failure is met again, and reported, by the first work that needs the folder.
  if (host.storage.formerFolder !== undefined) core.state.at().catch(() => undefined);

  const workspaceOf = ({ isAgent }: Pick<Caller, 'isAgent'> = {}) =>
    new Workspace(documents.folders(), isAgent ? extraFoldersOf(host.settings()) : documents.unsearchedFolders?.());
  const jobFor = (caller = unattended(), workspace = workspaceOf(caller)): PushJob => ({
    ...{ ...core, caller, workspace, adoptsPosts: host.adoptsPosts },
    unsaved: documents.unsaved(),
  });
  /** Makes a job for the request's caller. `state` words what a failure of Velog or the disk leaves. */
  const action =
    <Request, Result>(work: (job: PushJob, request: Request) => Promise<Result>, state?: () => string) =>
    (request: Request & { caller: Caller }) =>
      explained(state?.(), () => work(jobFor(request.caller), request));
  const notSaved = () => l10n.t('The post was not saved.');
  const notUploaded = () => l10n.t('It was not uploaded.');

  return {
    settings: () => host.settings(),
    /** A host may keep one until a file comes or goes, so that a keystroke never lists the folders again. */
    workspace: workspaceOf,
    get signedIn(): Account | undefined {
      return client.signedIn;
    },
    account: () => accountOf(client),
    /** Resolves once the sign-in is the one that is stored now. */
    loadSignIn: () => host.secrets.load(),
    signIn: (pasted: string, signal?: AbortSignal) => explained(undefined, () => signIn(client, pasted, signal)),
    /** Only a host's own prompt may say `isTyped`. */
    openSignInBox: ({ isTyped, signal }: { isTyped: boolean; signal?: AbortSignal }) =>
      new SignInBox(client, isTyped, signal),
    renewSignIn: (signal?: AbortSignal) => explained(undefined, () => client.renew(signal)),
    diagnose: action(diagnose),

    posts: core.cache,
    reader: (signal: AbortSignal) => readerOf(core, signal),
    readPost: (id: string, signal: AbortSignal) => explained(undefined, () => readOwnPost(core, id, signal)),
    download: (address: string, signal: AbortSignal) => explained(undefined, () => client.download(address, signal)),
    /** For one MCP client. With an id it is remembered through a restart. */
    agentReads: (clientId: string | undefined) => new AgentReads(core.state, clientId),

    // These take a text that the host already shows, and never ask anyone.
    check: ({ workspace, ...source }: Shown) => check({ ...jobFor(undefined, workspace), renderer: undefined }, source),
    preview: ({ workspace, ...source }: Shown) => preview(jobFor(undefined, workspace), source),
    previewPictures: (backend: DrawingBackend, send: (picture: LocalPicture) => void) =>
      new PreviewPictures(jobFor, new Renderer(backend, converter, host.storage.folder), send),
    syncStatus: ({ workspace, text, file }: Shown) => syncStatusOf(jobFor(undefined, workspace), text, file),
    statusOfFiles: action(statusOfFiles),
    trackStatus: () => new StatusTracker(jobFor),
    fileOf: (id: string) => fileOf(jobFor(), id),

    renderer: core.renderer,
    openFile: action((job, { file }: { file: FileName }) => openPostFile(job, file)),
    checkFile: action(async (job, request: { file: FileName }) => {
      const file = await openPostFile(job, request.file);
      const text = await file.text();
      return { label: file.label, text, findings: await check(job, { text, file: file.path }) };
    }),
    openCover: action(openCover),

    pull: action(pull),
    compare: action(async (job, request: { file: FileName }) => {
      const file = await openPostFile(job, request.file);
      return compareFile(job, file, await readForPull(job, await requirePostId(file)));
    }),
    openHistory: action(openHistory),

    planFile: action(planFile, notSaved),
    planVisibility: action(planVisibility, notSaved),
    saveFile: action(saveFile, notSaved),
    saveOrPull: (request: FileSave & { caller: Caller }) => saveOrPull(() => jobFor(request.caller), request),
    saveFiles: (request: FilesSave & { caller: Caller }) =>
      explained(undefined, () => saveFiles(() => jobFor(request.caller), request)),
    writePost: action(saveValues, notSaved),
    unpublish: action(unpublish, notSaved),
    createSeries: action(createSeries, () => l10n.t('The series was not created.')),
    editProfile: action(editProfile, () => l10n.t('The profile is unchanged.')),
    uploadImage: action(uploadImage, notUploaded),
    uploadFiles: action(uploadFiles),
    uploadDrawing: action(uploadDrawing, notUploaded),

    grep: action(grepPosts),
    listComments: action(listComments),
    checkBlog: action(checkBlog),
    /** The signed-in account's, oldest first. */
    snapshots: () => explained(undefined, () => core.snapshots.all(accountOf(client).id)),
    requireSeries: action(requireSeries),
    readSeries: action(async (job, { id }: { id: string }) =>
      withPosts(readerOf(job, job.caller.signal), await readSeriesOrder(client, id, job.caller.signal)),
    ),
    editSeries: action(editSeriesAndFiles),

    // Planning sends nothing. Only `applyPlan` does, after its one dialog.
    planEdits: action(planEdits),
    planFiles: action(planFiles),
    filesForAgent: action(filesForAgent),
    planUndo: action(planUndo),
    lastChange: () => explained(undefined, () => lastChange(jobFor())),
    unfinishedPlans: () => explained(undefined, () => unfinishedPlans(jobFor())),
    readPlan: action(async (job, request: { id: string }) => {
      const plan = await requirePlan(job, request);
      const items = await itemsOf(job, plan);
      return { plan, items, review: reviewOf(job, plan, items), refusal: refusalFor(job, plan, items) };
    }),
    applyPlan: (request: Applying & { caller: Caller }) =>
      explained(undefined, () => applyPlan(() => jobFor(request.caller), request)),
    discardPlan: (plan: { id: string }) => explained(undefined, () => discardPlan(jobFor(), plan)),

    history: core.history,
    /** What `src/backup/` needs for one run. */
    backupAccess: (caller: Caller) => backupAccess(jobFor(caller)),
  };
}

interface Shown {
  text: string;
  /** Absent for a document that has no file yet. */
  file: string | undefined;
  workspace?: Workspace;
}

// What a host needs beside a blog: the types of its requests and results, and helpers that hold no state.
export { headlineOfPlan, type Applied } from './batch/apply';
export { each } from './batch/each';
export { tagOf, type EditRequest } from './batch/edits';
export { describeFile, markdownIn, untitledText, type MarkdownFile } from './batch/markdown-in';
export type { Where } from './batch/plan-edits';
export type { FileToPlan, PlannedFile } from './batch/plan-files';
export type { OnEach } from './batch/run';
export type { FilesSave } from './batch/save-files';
export {
  countsOf as countsOfPlan,
  describePlan,
  filesLeftBy,
  isOpen,
  nameOfItem,
  type PlanItem,
} from './batch/summary';
export { FINDING_KINDS, headlineOfBlogCheck, nameOfFindingKind, type BlogCheck, type BlogFinding } from './check/blog';
export type { Previewed } from './check/preview';
export { headlineOfDiagnosis, type Diagnosis } from './diagnose/diagnose';
export type { CheckLine } from './diagnose/line';
export { revOf } from './document/assets';
export { altOf, subjectIn, type Subject } from './document/diagram';
export { keysInPost } from './document/on-velog';
export { AGENT_CREATIONS } from './model/agent-limits';
export { postAsText } from './model/content';
export { parseDate } from './model/dates';
export { digestOf, sha256 } from './model/digest';
export type { Note, Saved } from './model/draft';
export {
  systemClock,
  type Documents,
  type DrawingBackend,
  type DrawOptions,
  type Editing,
  type FileName,
  type OpenFile,
  type Permissions,
  type Settings,
} from './model/host';
export { hostNames, type HostNames } from './model/host-names';
export type { DiagramText } from './model/picture';
export { descriptionOf, factsOf, linkTo, partsOf, remoteDigest, visibilityOf, type Visibility } from './model/post';
export {
  Compared,
  Declined,
  explain,
  fileProblem,
  isCancellation,
  needsSignIn,
  Problem,
  wasAborted,
} from './model/problem';
export {
  choiceLabels,
  notingQuestions,
  type Caller,
  type Choice,
  type Count,
  type Question,
  type QuestionId,
  type Review,
} from './model/question';
export { parseRev } from './model/rev';
export { brief, listed, nameOfVisibility } from './model/wording';
export { pullHeadline, type Pulled } from './pull/pull';
export { nameOfOrigin, restoreHeadline, type Earlier } from './pull/restore';
export type { StatusTracker } from './pull/status-tracker';
export { nameOfState, type SyncState, type SyncStatus } from './pull/sync-status';
export { seriesName } from './push/create-series';
export type { DryRun } from './push/dry-run';
export { partsOfSeries } from './push/edit-series';
export { headlineOf } from './push/headline';
export { MAX_BLOG_TITLE_LENGTH, type ProfileChange } from './push/profile/plan';
export type { PostWrite } from './push/save-values';
export { nameOfCommenter, type PostThread } from './remote/comments';
export { readEveryPost } from './remote/every-post';
export { knownDatesText, viewsOverTime, viewsSince } from './remote/growth';
export { listingOf, type Listing, type Section } from './remote/post-cache';
export type { Head, Page, Reader, View } from './remote/reader';
export { MAX_SEARCH_LENGTH, SEARCH_FRESH_MS, searchPosts, type Hit, type Match } from './remote/search';
export { postIdsOf, type SeriesPosts } from './remote/series-order';
export { wantsNewLink, type SignInBox } from './remote/sign-in-box';
export { statisticsOf } from './remote/statistics';
export { MAX_PAGES } from './remote/walk';
export { readWholeBlog, type WholeBlog } from './remote/whole-blog';
export { DRAWING_TIMEOUT_MS, DrawingQueue, drawingTimedOut } from './render/drawing-queue';
export type { Renderer } from './render/renderer';
export { filesOf, type Finished, type Rendering } from './render/rendering';
export { aboutKey, type AgentReads } from './store/agent-reads';
export type { Thread } from './store/comments';
export { VERSIONS_KEPT } from './store/history';
export type { Plan } from './store/plans';
export { dayOf, type Snapshot } from './store/snapshots';
export { defaultStateFolder } from './store/state-folder';
export type { UploadRecord } from './store/upload-record';
export { extraFoldersOf } from './workspace/agent-paths';
export {
  BACKUP_FORMAT,
  hashesOf,
  JOURNAL,
  MANIFEST,
  MAX_MANIFEST_BYTES,
  UNFINISHED_BACKUP,
} from './workspace/backup-files';
export { isSavedPost, postIdIn } from './workspace/post-index';
export type { Workspace } from './workspace/workspace';
