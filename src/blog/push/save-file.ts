import * as l10n from '@vscode/l10n';
import type { PathMap } from '../../disk/path-map';
import { syncKeyEdits } from '../../markdown/front-matter/sync-keys';
import { lineFinder, plainSource, type Flaw } from '../../markdown/text';
import type { Account } from '../../velog/session';
import { inspect, unsentPictures } from '../check/prepare';
import { confirmIfWithheld, withFileLock, type Job } from '../document/job';
import { whyUnreachable } from '../document/links';
import { readDocument, type Document } from '../document/read-document';
import type { Saved } from '../model/draft';
import type { FileName } from '../model/host';
import { Problem } from '../model/problem';
import { isUnedited } from '../model/rev';
import { readOwnPost } from '../remote/own-post';
import { lookupKeysOf } from '../store/sync-records';
import { draftMarkOf } from '../workspace/draft-mark';
import { openPostFile, type PostFile } from '../workspace/post-file';
import { warningsOfFile } from './confirm';
import type { PushJob, Save, Source } from './job';
import { lineNotes, warningNotes } from './notes';
import type { Reviewed } from './plan';
import { savePost } from './save';

export interface FileSave {
  file: FileName;
  /** Publishes it, once the person agrees. They may choose to do so privately. */
  publishes?: boolean;
  /** With `publishes`: `private` publishes privately, and `as-it-is` leaves a post that is private on Velog so. */
  privacy?: 'private' | 'as-it-is';
  /** Draws its diagrams again, though they have been uploaded. */
  redraws?: boolean;
  /** From a plan, with the digest of the file as it was shown, and the linked files that the plan has yet to send. */
  planned?: { localDigest: string; reviewed?: Reviewed; awaited: PathMap<unknown> };
}

/** The account is the one that the person was told of, whoever signs in during a wait. */
type FileToSend = PostFile & { account: Account };

export async function openToSend(job: Job, { file: name, publishes }: FileSave): Promise<FileToSend> {
  const account = job.client.account();
  const file = await openPostFile(job, name, account.username);
  if (!publishes) await confirmIfWithheld(job, 'save_file', l10n.t('Save {0} to Velog?', file.label), 'upload');
  return { ...file, account };
}

export async function saveFile(job: PushJob, request: FileSave): Promise<Saved & { file: PostFile }> {
  const file = await openToSend(job, request);
  // A second save of a file waits for the id that the first one writes.
  return withFileLock(job, file, async (lock) => {
    const source = await readFileSource(job, file, request);
    if (request.planned && request.planned.localDigest !== source.document.localDigest)
      throw new Problem('plan.outdated', { what: l10n.t('Its file has changed since the plan was made.') });
    const { saved, save, areKeysWritten } = await savePost(job, {
      ...source,
      lock,
      reviewed: request.planned?.reviewed,
    });
    const { text, post } = save.document;
    const insertions = (areKeysWritten && save.syncKeys && syncKeyEdits(text, save.syncKeys)) || [];
    const isSent = saved.action !== 'unchanged';
    const lines = {
      text,
      privateLines: isSent ? post.privateLines : [],
      warnings: await warningsAfter(save, isSent, request),
    };
    const warnings = warningNotes(
      !areKeysWritten &&
        l10n.t(
          'velog_id could not be written into the file, which may be read-only or moved. Its next save will offer this post.',
        ),
      job.caller.isAgent &&
        job.unsaved.has(file.path ?? '') &&
        l10n.t(
          'The file has unsaved edits in the editor. That text was sent, not the text on disk, and velog_id and velog_rev are only in the editor until the person saves it.',
        ),
    );
    return { ...saved, file, notes: [...saved.notes, ...lineNotes(lines, insertions), ...warnings] };
  });
}

export async function readFileSource(
  job: Job,
  file: FileToSend,
  { publishes, privacy, redraws }: FileSave,
): Promise<Source> {
  job.caller.report(l10n.t('Checking the post…'));
  const request = { text: await file.text(), file: file.path, purpose: 'save' } as const;
  let document = await readDocument(job, request);
  // A machine that has not synced the file asks Velog what it holds, unless there is plainly nothing to send.
  if (
    document.id !== undefined &&
    !document.around.isExact &&
    (publishes || redraws || !(await isPlainlyUnedited(job, document)))
  ) {
    const now = await readOwnPost(job, document.id, job.caller.signal).catch((error: unknown) => {
      // The plan has the questions for these.
      if (error instanceof Problem && /^post\./.test(error.code)) return undefined;
      throw error;
    });
    if (now) document = await readDocument(job, { ...request, now });
  }
  const { localDigest, post } = document;
  const keys = lookupKeysOf(post.title.value, { key: file.key, localDigest });
  return {
    account: file.account,
    document,
    file,
    keys,
    visibility: publishes ? (privacy === 'private' ? 'private' : 'public') : undefined,
    redraws,
    staysPrivate: privacy === 'as-it-is',
    // Only the question about publishing reads it, and finding it reads the folders above.
    draftMark:
      publishes && file.path
        ? await draftMarkOf(post, file.path, job.workspace.folderOf(file.path))
        : post.draftMarks.own,
  };
}

async function isPlainlyUnedited(job: Job, document: Document): Promise<boolean> {
  if (!isUnedited(document) || document.post.unkept.size > 0) return false;
  const inspected = await inspect({ ...job, renderer: undefined }, document);
  return inspected.flaws.length === 0 && unsentPictures(inspected).every(({ file }) => file !== undefined);
}

async function warningsAfter(save: Save, isSent: boolean, { planned }: FileSave): Promise<Flaw[]> {
  const { text, post } = save.document;
  const lineAt = lineFinder(post.typedBody, post.bodyLine);
  const unreachable = (isSent ? post.links() : []).flatMap(({ target, from }) => {
    const destination = save.destinations.get(target) ?? {};
    const message = !planned?.awaited.has(destination.file ?? '') && whyUnreachable(target, destination, true);
    return message ? { line: lineAt(from), message } : [];
  });
  // A person has the checks' warnings underlined. An agent has only this result.
  const lineInFile = lineFinder(plainSource(text), 1);
  const checked = (save.caller.isAgent ? await warningsOfFile(save).catch(() => []) : [])
    .filter(({ code }) => code !== 'picture' && (code !== 'unpublished-link' || !isSent))
    .map(({ from, message }) => ({ line: lineInFile(from), message }));
  return [...save.inspected.warnings, ...unreachable, ...checked];
}
