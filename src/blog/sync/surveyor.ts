import path from 'node:path';
import { isDiagramFile } from '../../markdown/images/diagrams';
import { MAX_FRONT_MATTER_CHARACTERS } from '../../markdown/limits';
import { freshBody } from '../../markdown/merge/fresh-body';
import { PictureMap } from '../../markdown/merge/picture-map';
import { addressesBySending } from '../../markdown/merge/projection';
import { parsePost, type LocalImage, type ParsedPost, type Surroundings } from '../../markdown/post';
import { cdnAddressesIn } from '../../velog/addresses';
import type { Post } from '../../velog/operations';
import { MAX_UPLOAD_BYTES } from '../../velog/rules';
import { isWithinReach } from '../agent-paths';
import { sha256 } from '../digest';
import { FileMemo } from '../disk/file-memo';
import { readOrdinaryFile } from '../disk/files';
import { isInJekyllSite } from '../disk/sites';
import { relativePath, type Workspace } from '../disk/workspace';
import { altOf, hashOf, subjectIn } from '../drawing/subject';
import { ImageFinder, type Place } from '../images/find-file';
import { inlineHashOf } from '../images/hash';
import { UploadRecord } from '../images/upload-record';
import type { History } from '../store/history';
import type { SyncRecords } from '../store/sync-records';
import { KnownPosts, type OnVelog } from './on-velog';
import { isUnedited, localDigestOf, parseRev, type Rev } from './rev';
import type { Translator } from './translator';

interface Hashed {
  hash: string;
  file?: string;
  /** A diagram's text. */
  source?: Parameters<typeof subjectIn>[0];
}

/** All that reading a file takes from outside it. */
export type Around = Surroundings & OnVelog;

/** A file as it is now. Unlike preparing a save, this draws and validates nothing, and no flaw stops it. */
export interface Survey {
  post: ParsedPost;
  around: Around;
  place: Place;
  id: string | undefined;
  rev: Rev | undefined;
  localDigest: string;
  pictures: Map<LocalImage, Hashed>;
}

const addressesIn = (posts: readonly Post[]) =>
  new Set(posts.flatMap(({ body, thumbnail }) => cdnAddressesIn(`${body} ${thumbnail ?? ''}`)));

/** Reads files to compare them with Velog. */
export class Surveyor {
  readonly #hashes = new FileMemo<Hashed | undefined>();
  readonly #known: KnownPosts;

  constructor(
    private readonly records: SyncRecords,
    private readonly history: History,
    private readonly storage: string,
    private readonly translator: Translator,
  ) {
    this.#known = new KnownPosts(records, history);
  }

  placeOf(file: string | undefined, workspace: Workspace, unsaved: ReadonlyMap<string, string>): Place {
    const folder = file === undefined ? workspace.folders[0] : path.dirname(file);
    const formerPictures = async (postId: string) => {
      const { stored } = (await this.records.get(postId)) ?? {};
      if (!stored) return [];
      const record = await UploadRecord.open(stored.user.id, folder, workspace, this.storage);
      return [...addressesIn([stored])].flatMap((address) => record.originOf(address)?.file ?? []);
    };
    const brokenOnVelog = async (postId: string) => {
      const known = [(await this.records.get(postId))?.stored, await this.history.base(postId)];
      return new Set(known.flatMap((post) => (post ? [...freshBody(post.body).images, post.thumbnail ?? ''] : [])));
    };
    return { folder, fileName: path.basename(file ?? ''), workspace, unsaved, formerPictures, brokenOnVelog };
  }

  /** `now` is the file's post, if it has just been read. */
  async around(text: string, { folder, workspace }: Place, now?: Post): Promise<Around> {
    const hasSpacedTags = /^(tags|categories)[ \t]*:[ \t]*[^\s[][^\n]* \S/im.test(
      text.slice(0, MAX_FRONT_MATTER_CHARACTERS),
    );
    const isJekyll = hasSpacedTags && (await isInJekyllSite(folder, folder && workspace.folderOf(folder)));
    return { ...(await this.#known.of(text, now)), isJekyll };
  }

  /** Without `now` it is for a file's state alone, which needs nothing of its post but a title. */
  async survey(text: string, place: Place, now?: Post): Promise<Survey> {
    const alone = now ? undefined : parsePost(text, place.fileName);
    const around: Around = alone && !alone.isTitledByName ? { kept: [] } : await this.around(text, place, now);
    const post = alone && !around.base ? alone : parsePost(text, place.fileName, around);
    const finder = new ImageFinder(place, post.fields);
    const pictures: Survey['pictures'] = new Map();
    for (const image of post.images) {
      const { source, role } = image;
      if (source.kind !== 'file') {
        pictures.set(image, { hash: inlineHashOf(source), source: source.kind === 'fence' ? source : undefined });
      } else {
        const [file, other] = await finder.find(source.spellings, role);
        const hashed = file !== undefined && other === undefined && (await this.#inFile(file, place));
        if (hashed) pictures.set(image, { ...hashed, file });
      }
    }
    const { id, rev } = post.fields;
    const localDigest = localDigestOf(post, pictures.values());
    return { post, around, place, id: id?.value || undefined, rev: parseRev(rev?.value), localDigest, pictures };
  }

  /** Maps a file's pictures, and the other files that these versions of its post show, to their addresses. */
  async pictureMap(survey: Survey, accountId: string, versions: readonly Post[], base?: Post): Promise<PictureMap> {
    const { place, pictures } = survey;
    const sentAs = base && isUnedited(survey) ? addressesBySending(survey.post, base) : undefined;
    const { folder, workspace } = place;
    const record = await UploadRecord.open(accountId, folder, workspace, this.storage);
    const map = new PictureMap(survey.around);
    // Two machines can each have uploaded a picture, and then the address that the post uses counts.
    const inUse = new Map<string, string>();
    const used = addressesIn(versions);
    for (const address of used) {
      const { hash, file } = record.originOf(address) ?? {};
      if (hash === undefined) continue;
      if (!inUse.has(hash)) inUse.set(hash, address);
      if (file === undefined || folder === undefined || !(await isWithinReach(file, workspace))) continue;
      if ((await this.#inFile(file, place))?.hash === hash) map.addFile(relativePath(folder, file), address);
    }
    for (const [image, { hash, file, source }] of pictures) {
      const own = record.addressOf(hash, file);
      const address = own !== undefined && used.has(own) ? own : (inUse.get(hash) ?? sentAs?.get(image) ?? own);
      const subject = source && subjectIn(source);
      if (address)
        map.add(image, { address, alt: subject && 'drawing' in subject ? altOf(subject.drawing) : undefined });
    }
    return map;
  }

  /** With a `signal`, Velog is asked about linked posts that this computer has never seen. */
  async translationOf({ post, place, around }: Survey, signal?: AbortSignal) {
    const translation = await this.translator.lastTranslation(post, place, signal);
    return translation && { ...translation, held: around.held };
  }

  /** Nothing, for a file that cannot be read. */
  async #inFile(file: string, { unsaved }: Place): Promise<Hashed | undefined> {
    const ofDiagram = (text: string): Hashed => {
      const source = { language: 'velog-diagram', text } as const;
      return { hash: hashOf(source), source };
    };
    const typed = unsaved.get(file);
    if (typed !== undefined) return ofDiagram(typed);
    return this.#hashes.of(file, async () => {
      const bytes = await readOrdinaryFile(file, MAX_UPLOAD_BYTES).catch(() => undefined);
      if (!bytes) return undefined;
      return isDiagramFile(file) ? ofDiagram(new TextDecoder().decode(bytes)) : { hash: sha256(bytes) };
    });
  }
}
