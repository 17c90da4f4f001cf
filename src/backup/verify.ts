import { isUtf8 } from 'node:buffer';
import * as l10n from '@vscode/l10n';
import { brief, hashesOf, MANIFEST, parseRev, postIdIn, Problem, sha256, type Blog, type UploadRecord } from '../blog';
import { readOrdinaryFile, textIn } from '../disk/files';
import { relativePath } from '../disk/paths';
import { MAX_FILE_CHARACTERS } from '../markdown/limits';
import { parsePost } from '../markdown/post';
import { isSendableAsTyped, isVelogImage } from '../velog/addresses';
import { checkOnline, type Claim } from './check-online';
import { ReferenceCheck } from './check-references';
import { rootFor, type FolderRequest } from './choose-folder';
import { error, warning, type Finding } from './findings';
import { BackupFolder, hashOfFile } from './folder';
import { readManifest, type CommentsEntry, type ImageEntry, type Manifest, type PostEntry } from './manifest';
import { inPool } from './pool';
import { labelIn } from './post-text';

export interface Verdict {
  root: string;
  /** `changed` has edited posts, and no error. */
  status: 'intact' | 'changed' | 'faulty';
  manifest: Manifest;
  findings: Finding[];
  /** The checks that were not made, and why. */
  skipped?: string;
}

const entriesOf = ({
  posts,
  images,
  comments = [],
}: Manifest): (PostEntry | ((ImageEntry | CommentsEntry) & { id?: undefined }))[] => [...posts, ...images, ...comments];

const FILES_AT_ONCE = 8;
const LEVELS = ['error', 'edit', 'warning'];

/** Sets a backup's manifest against its real files, and against Velog where it can. It changes nothing. */
export async function verifyBackup(blog: Blog, request: FolderRequest): Promise<Verdict> {
  const { caller } = request;
  const access = blog.backupAccess(caller);
  const root = await rootFor(access, request, 'verify');
  const folder = await BackupFolder.open(root);
  const manifest = await readManifest(root);
  if (!manifest)
    throw new Problem('backup.none', { what: l10n.t('{0} has no {1}, so it is not a backup.', root, MANIFEST) });
  const findings = await checkCoverage(folder, manifest, await access.uploadRecord(manifest.account.id, root));
  const claims = new Map<string, Claim>();
  const bodyOf = async (file: string) => parsePost(await textIn(folder.at(file)), '').typedBody;
  const references = new ReferenceCheck(folder, manifest.posts, bodyOf);
  const listed = entriesOf(manifest).filter(({ file }) => folder.has(file));
  let done = 0;
  await inPool(FILES_AT_ONCE, listed, async (entry) => {
    caller.signal.throwIfAborted();
    if (++done % 100 === 1) caller.report(l10n.t('Checking file {0} of {1}', done, listed.length));
    const changed = error(
      'changed',
      entry.file,
      l10n.t('Its bytes have changed. Delete it and back up again, to get it back.'),
    );
    if (entry.id === undefined) {
      const file = folder.at(entry.file);
      // Git can change the line ends of a text.
      const hashes = 'post_id' in entry ? hashesOf(await textIn(file)) : [await hashOfFile(file).catch(() => '')];
      if (!hashes.includes(entry.sha256)) findings.push(changed);
      return;
    }
    const bytes = await readOrdinaryFile(folder.at(entry.file), MAX_FILE_CHARACTERS).catch(() => undefined);
    const text = bytes?.toString() ?? '';
    const [post, id] = [parsePost(text, ''), postIdIn(text)];
    const isAsWritten = hashesOf(text).includes(entry.sha256);
    if (
      !isAsWritten &&
      (!bytes || !isUtf8(bytes) || text.includes('\0') || id === undefined || !post.typedBody.trim())
    ) {
      findings.push(changed);
      return;
    }
    if (!isAsWritten)
      findings.push({ ...changed, level: 'edit', message: l10n.t('It has been changed since the backup wrote it.') });
    findings.push(...checkLabel(entry, id, post.head));
    const bodyHash = isAsWritten && !entry.edited ? sha256(post.typedBody) : undefined;
    claims.set(entry.file, { id, remoteDigest: parseRev(post.fields.rev?.value)?.remote, bodyHash });
    references.add(entry, post);
  });
  const online = await checkOnline(blog, manifest, claims, caller);
  const all = [...findings, ...(await references.findings(caller.signal)), ...online.findings].sort(
    (a, b) =>
      LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level) ||
      a.file.localeCompare(b.file) ||
      (a.line ?? 0) - (b.line ?? 0),
  );
  const status = all[0]?.level === 'error' ? 'faulty' : all[0]?.level === 'edit' ? 'changed' : 'intact';
  return { root, status, manifest, findings: all, skipped: online.skipped };
}

function checkLabel({ file, ...entry }: PostEntry, id: string | undefined, head: string): Finding[] {
  const differs = (key: string, listed: string, found = '') =>
    error(
      'label',
      file,
      l10n.t('The manifest gives its {0} as "{1}", but the file says "{2}".', key, brief(listed), brief(found)),
    );
  const visibility = labelIn(head);
  // No run updates the label in a file that the writer has made their own.
  const isLabelled = visibility !== undefined && !entry.edited;
  return [
    ...(id === entry.id ? [] : [differs('id', entry.id, id)]),
    ...(isLabelled && visibility !== entry.visibility ? [differs('visibility', entry.visibility, visibility)] : []),
  ];
}

function lackingImages({ file, failed_images = [], missing_images = [], remote_images = [] }: PostEntry): Finding[] {
  return [
    ...failed_images.map((url) =>
      error('gap', file, l10n.t('Its image {0} could not be downloaded.', brief(url, 200))),
    ),
    ...missing_images.map((url) =>
      warning('missing', file, l10n.t('Velog no longer has its image {0}.', brief(url, 200))),
    ),
    // Earlier releases took Velog's old hosts for other sites.
    ...remote_images
      .filter(isVelogImage)
      .map((url) =>
        warning('gap', file, l10n.t('Its image {0} is not in the backup. Back up again.', brief(url, 200))),
      ),
  ];
}

/** That the manifest and the folder have the same files. */
async function checkCoverage(folder: BackupFolder, manifest: Manifest, record: UploadRecord): Promise<Finding[]> {
  const { images } = manifest;
  const findings: Finding[] = [];
  const [files, ids] = [new Set<string>(), new Set<string>()];
  for (const entry of entriesOf(manifest)) {
    const { file } = entry;
    if (!folder.has(file))
      findings.push(error('missing', file, l10n.t('The manifest lists it, but it is not there. Back up again.')));
    if (files.has(file) || (entry.id !== undefined && ids.has(entry.id)))
      findings.push(error('label', file, l10n.t('The manifest lists it, or its post, twice.')));
    files.add(file);
    if (entry.id === undefined) continue;
    ids.add(entry.id);
    findings.push(...lackingImages(entry));
  }
  const uncovered = l10n.t(
    'The manifest does not cover it. A backup takes in a post or a picture of your own once it is saved to Velog.',
  );
  for (const file of [...folder.files, ...folder.others].filter((name) => !files.has(name))) {
    findings.push((file.includes('/') ? error : warning)('gap', file, uncovered));
  }
  const reasons = (await folder.isUnfinished())
    ? [l10n.t('It was stopped before it finished.')]
    : manifest.incomplete_because;
  if (reasons ?? !manifest.complete) {
    findings.push(
      error('gap', MANIFEST, l10n.t('The last backup was not complete. {0}', brief(reasons?.join(' ') ?? '', 400))),
    );
  }
  for (const { file, url, sha256: hash } of images) {
    const recorded = record.originOf(url)?.file;
    const isOthers =
      recorded !== undefined && record.originOf(url)?.hash !== hash && relativePath(folder.root, recorded) !== file;
    if (isOthers) findings.push(error('label', file, l10n.t("The manifest gives it another image's address.")));
    else if (recorded !== undefined && file.startsWith('images/') && record.addressOf(hash) === undefined) {
      findings.push(
        error('changed', file, l10n.t('It is not what was downloaded. Delete it and back up again, to get it back.')),
      );
    }
  }
  if (
    images.some(({ file, url }) => folder.has(file) && isSendableAsTyped(url) && record.originOf(url) === undefined)
  ) {
    const message = l10n.t('It lacks the addresses of some images, which a save would upload again. Back up again.');
    findings.push(warning('missing', '.velog/assets.jsonl', message));
  }
  return findings;
}
