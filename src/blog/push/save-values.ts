import * as l10n from '@vscode/l10n';
import { textIn } from '../../disk/files';
import type { Post } from '../../velog/operations';
import type { Job } from '../document/job';
import { leaksIn } from '../document/on-velog';
import { readDocument } from '../document/read-document';
import type { Content } from '../model/content';
import { digestOf } from '../model/digest';
import type { Saved, Target } from '../model/draft';
import type { FileName } from '../model/host';
import { hostNames } from '../model/host-names';
import { partsOf, remoteDigest, visibilityOf, type Visibility } from '../model/post';
import { Problem } from '../model/problem';
import { isUnedited } from '../model/rev';
import { draftMarkText } from '../model/wording';
import { fileOf } from '../pull/pull-post';
import { deadLinksText } from '../remote/dead-links';
import { readOwnPost } from '../remote/own-post';
import type { AgentReads } from '../store/agent-reads';
import { lookupKeysOf } from '../store/sync-records';
import { isWithinReach } from '../workspace/confine';
import { draftMarkOf } from '../workspace/draft-mark';
import { openPostFile, requirePostId } from '../workspace/post-file';
import { withReplacements, type Replacement } from './edits';
import { mayHaveComments, newWarningsIn, refuseFileText, refuseFlaws, sendableFields } from './given-fields';
import type { PushJob } from './job';
import { wasEditMade } from './lost-replies';
import { lineNotes, warningNotes } from './notes';
import { confirmBackToDraft } from './public-questions';
import { requireVisibility } from './refusals';
import { savePost } from './save';

/** In characters. To lose less than this is ordinary editing. */
const SHORT_TEXT = 1000;

/** A save whose content comes as values, and not from a file. */
export interface PostWrite {
  content: Content;
  /** In place of a body: changes to the text that Velog holds. */
  edits?: readonly Replacement[];
  visibility?: Visibility;
  /** Absent for a new post. `rev` is the remote digest that the change was made to. */
  existing?: { id: string; rev?: string; mustBe?: Target['mustBe'] };
  /** What this client has seen. */
  reads?: AgentReads;
}

/** Reads what a write of values is made of, and refuses what needs no plan to refuse. */
export async function readValues(job: PushJob, request: PostWrite) {
  const { content, visibility, existing, edits, reads } = request;
  const account = job.client.account();
  if (!mayHaveComments(content)) refuseFlaws(content);
  const publishes = visibility !== undefined && visibility !== 'draft';
  const needsBase = content.body !== undefined || edits !== undefined || publishes || mayHaveComments(content);
  const base = existing && needsBase ? await readOwnPost(job, existing.id, job.caller.signal) : undefined;
  const { fields, hadComments } = sendableFields(content, base);
  refuseFlaws(fields);
  if (base) requireVisibility(base, existing?.mustBe);
  const isReleased = base && publishes && visibilityOf(base) !== 'public' && visibilityOf(base) !== visibility;
  const draftMark = isReleased ? await refuseUnsentEdits(job, base) : undefined;

  const keys = { ...lookupKeysOf(fields.title ?? ''), ...(edits && { all: [`edits:${digestOf(edits)}`] }) };
  if (base && edits && (await wasEditMade(job, base, keys))) return { alreadyMade: base };
  const text = base && edits ? withReplacements(base.body, edits) : fields.body;
  const document = await readDocument(job, {
    text: text ?? '',
    now: text === undefined ? undefined : base,
    isBody: true,
  });
  refuseFileText(document);
  const written = Object.keys(fields).filter((key) => key !== 'series' && fields[key as keyof Content] !== undefined);
  const syncedDigest = base && edits ? remoteDigest(base) : existing?.rev;
  const seen = existing && (await reads?.before(existing.id, written));
  const target = existing && { ...existing, syncedDigest, takesLatest: syncedDigest === undefined, seen };
  const source = {
    account,
    document,
    keys,
    visibility,
    draftMark,
    given: { fields, hasBody: text !== undefined, target },
  };
  return { source, written, hadComments, seen };
}

export async function saveValues(job: PushJob, request: PostWrite): Promise<Saved> {
  const { visibility, existing, reads } = request;
  const values = await readValues(job, request);
  if (values.alreadyMade) return { action: 'updated', post: values.alreadyMade, notes: [] };
  const { source, written, hadComments, seen } = values;
  const { account, document, keys, draftMark } = source;
  const { fields } = source.given;

  // A repeat of a creation that is still under way must not take it for lost.
  const run = () =>
    existing
      ? savePost(job, source)
      : job.locks.run(`${account.id} ${keys.title}`, (lock) => savePost(job, { ...source, lock }), job.caller);
  // Calls take turns, so that a limit refuses the surplus of a burst before any of it opens a dialog.
  const { saved, save } = await (visibility === 'public' ? job.queues.publishing(run) : run());
  const { post, before = existing && post, askedVisibility } = saved;
  await reads?.noteWritten(post.id, before && partsOf(before), partsOf(post), written);

  const replacedUnread = seen && !('body' in seen.digests) && fields.body !== undefined && before?.body !== post.body;
  // A model can also leave text out with no word of it, or with a comment, which is not sent.
  const isHalved = fields.body !== undefined && before && before.body.length > 2 * post.body.length + SHORT_TEXT;
  const warnings = [...save.inspected.warnings, ...newWarningsIn(job, document)];
  saved.notes.push(
    ...warningNotes(
      hadComments && l10n.t('Private comments were left out of its title, description or tags.'),
      replacedUnread &&
        l10n.t(
          'This replaced a text that you had not read. The person can bring it back with {0}.',
          hostNames.restore(),
        ),
      isHalved &&
        l10n.t(
          'The text went from {0} to {1} characters. If that was not meant, the person can bring it back with {2}.',
          ...[before.body.length, post.body.length, hostNames.restore()],
        ),
      draftMark && draftMarkText(draftMark),
      deadLinksText(save.deadLinks ?? []),
    ),
    ...lineNotes({ text: document.text, privateLines: document.post.privateLines, warnings }, []),
  );
  if (job.caller.isAgent && visibility === 'public' && askedVisibility !== 'public' && visibilityOf(post) !== 'public')
    saved.notes.push({ text: l10n.t('The person chose to publish it privately.'), isWarning: false });
  if (save.creation) job.pending.clearOnceAnswered(save.creation);
  return saved;
}

/** A post, by its id or by its file. */
export type PostOrFile = { id: string } | { file: FileName };

export const idOf = async (job: Job, target: PostOrFile) =>
  'id' in target ? target.id : requirePostId(await openPostFile(job, target.file));

/** It changes who can see the post, and sends none of its file's edits. */
export async function unpublish(job: PushJob, target: PostOrFile): Promise<Saved> {
  const id = await idOf(job, target);
  const post = await readOwnPost(job, id, job.caller.signal);
  if (visibilityOf(post) === 'private') await confirmBackToDraft(job.caller, post);
  return saveValues(job, { content: {}, visibility: 'draft', existing: { id } });
}

/** Publishing without a file sends Velog's text, which must not be older than the writer's. Resolves with the file's draft mark. */
async function refuseUnsentEdits(job: Job, post: Post): Promise<string | undefined> {
  const { workspace, unsaved } = job;
  const synced = (await job.records.get(post.id))?.path;
  // An extra folder or a hidden one is not searched.
  const file =
    (await fileOf(job, post.id)) ??
    (synced !== undefined && (await isWithinReach(synced, workspace)) ? synced : undefined);
  if (file === undefined) return undefined;
  const document = await readDocument(job, { text: await textIn(file, unsaved), file, now: post });
  if (document.id !== post.id) return undefined;
  if (isUnedited(document) && !leaksIn(post, document.post))
    return draftMarkOf(document.post, file, workspace.folderOf(file));
  throw new Problem('post.unsent-edits', {
    what: l10n.t('{0} has changes that are not on Velog, so older text would be published.', workspace.label(file)),
    state: l10n.t('The post is untouched.'),
    next: l10n.t('Save that file to Velog first.'),
  });
}
