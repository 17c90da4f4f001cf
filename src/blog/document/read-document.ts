import path from 'node:path';
import { HeldText } from '../../markdown/held';
import { MAX_FRONT_MATTER_CHARACTERS } from '../../markdown/limits';
import { keysForGivenText } from '../../markdown/merge/typed-on-velog';
import { parsePost, type LocalImage, type ParsedPost, type Surroundings } from '../../markdown/post';
import { cdnAddressesIn } from '../../velog/addresses';
import type { Post } from '../../velog/operations';
import { parseRev, type Rev } from '../model/rev';
import { UploadRecord } from '../store/upload-record';
import { ImageFinder, type Place } from '../workspace/find-image';
import { siteOf } from '../workspace/sites';
import { assetsOf, readAssetFiles, type Asset } from './assets';
import type { Job } from './job';
import { onVelogOf, type OnVelog } from './on-velog';

export interface DocumentSource {
  text: string;
  /** Absent for a document that has no file yet, and for a tool's argument. */
  file?: string;
  /** Its post, if that has just been read. */
  now?: Post;
  /** The text is a tool's argument, with no front matter. What Velog holds of it was read as it is, and so is not private. */
  isBody?: boolean;
  /** A status needs nothing of the post but a title. A save trusts nothing that is remembered of a picture's file. */
  purpose?: 'status' | 'save';
}

export interface ParsedDocument {
  text: string;
  post: ParsedPost;
  /** All that reading it took from outside it. */
  around: Surroundings & OnVelog;
  place: Place;
  id: string | undefined;
  rev: Rev | undefined;
}

/** A text as it is now. Nothing of it has been drawn or validated, and no flaw has stopped it. */
export interface Document extends ParsedDocument {
  assets: Map<LocalImage, Asset>;
  /** The last part of `velog_rev`. */
  localDigest: string;
  /** What release 0.1.0 made of the same file, in which it found fewer pictures. */
  earlierDigest: string;
}

/** The one way from a file, or a tool's argument, to its text, its pictures and its digest. */
export const readDocument = async (job: Job, source: DocumentSource): Promise<Document> =>
  withAssets(job, await parseDocument(job, source), source.purpose === 'save');

/** The first half, which reads no picture. */
export async function parseDocument(job: Job, source: DocumentSource): Promise<ParsedDocument> {
  const { text, file } = source;
  const { workspace, unsaved } = job;
  const folder = file === undefined ? workspace.folders[0] : path.dirname(file);
  const place = { folder, fileName: path.basename(file ?? ''), workspace, unsaved };
  const isLiquidOff = /^(render_with_liquid:\s*false|disableNunjucks:\s*true)/m.test(
    text.slice(0, MAX_FRONT_MATTER_CHARACTERS),
  );
  const site = source.isBody
    ? undefined
    : { ...(await siteOf(file && folder, place.fileName, workspace)), isLiquidOff };
  const alone = source.purpose === 'status' ? parsePost(text, place.fileName, { site }) : undefined;
  const around = { site, ...(alone && !alone.isTitledByName ? { kept: [] } : await surroundingsOf(job, source)) };
  const post = alone && !('base' in around) ? alone : parsePost(text, place.fileName, around);
  return { text, post, around, place, id: post.fields.id?.value || undefined, rev: parseRev(post.fields.rev?.value) };
}

export async function withAssets(job: Job, parsed: ParsedDocument, isFresh = false): Promise<Document> {
  const { id, post, place } = parsed;
  const formerFiles = async () => {
    const stored = id === undefined ? undefined : (await job.records.get(id))?.stored;
    if (!stored) return [];
    const record = await openUploadRecord(job, stored.user.id, place);
    return [...addressesIn([stored])].flatMap((address) => record.originOf(address)?.file ?? []);
  };
  const files = await readAssetFiles(
    post,
    new ImageFinder(place, post.fields, formerFiles, parsed.around.site),
    job,
    isFresh,
  );
  return { ...parsed, ...assetsOf(post, (image) => files.get(image)) };
}

async function surroundingsOf(job: Job, { text, now, isBody }: DocumentSource): Promise<Document['around']> {
  if (isBody) {
    const held = now && new HeldText(now.body);
    return { base: now, held, isBare: true, kept: held ? keysForGivenText(text, held) : [] };
  }
  return onVelogOf(job, text, now);
}

export const openUploadRecord = (
  { state }: Job,
  accountId: string,
  { folder, workspace }: Pick<Place, 'folder' | 'workspace'>,
) => UploadRecord.open(accountId, folder, workspace, state);

export const addressesIn = (posts: readonly Post[]) =>
  new Set(posts.flatMap(({ body, thumbnail }) => cdnAddressesIn(`${body} ${thumbnail ?? ''}`)));
