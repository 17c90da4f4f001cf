import { hashesOf, linkTo, parseRev, postIdIn, remoteDigest, sha256, visibilityOf } from '../blog';
import { textIn } from '../disk/files';
import { freeName } from '../disk/names';
import { folded } from '../disk/spellings';
import { isMarkdownName } from '../markdown/file-names';
import { readFrontMatter } from '../markdown/front-matter/fields';
import { plainSource } from '../markdown/text';
import type { BackupFolder } from './folder';
import type { BackupImages } from './images';
import type { PostEntry } from './manifest';
import { inPool } from './pool';
import { labelIn, type PostText } from './post-text';

const FILES_AT_ONCE = 8;

/** `outdated` is an edited file whose post has changed too, so that the backup lacks what Velog has now. */
export type Outcome = 'written' | 'unchanged' | 'edited' | 'outdated' | 'damaged';

export interface Known {
  entries: readonly PostEntry[];
  /** The hashes of what a killed run wrote. */
  journal: ReadonlySet<string>;
  unsaved: ReadonlyMap<string, string>;
  /** Whether a file's text is what it last sent to Velog. */
  isSent(text: string, file: string): Promise<boolean>;
  /** Velog may have lost words that only this text still has. */
  onReplacing(postId: string, text: string): Promise<void>;
  onWritten(post: PostText['post']): Promise<void>;
}

/** The posts of one run. It replaces a file only if that is byte for byte what a run wrote. */
export class BackupPosts {
  readonly entries: Map<string, PostEntry>;
  readonly outcomes = new Map<string, Outcome>();
  readonly #files = new Map<string, string>();
  readonly #taken: Set<string>;

  constructor(
    private readonly folder: BackupFolder,
    private readonly images: BackupImages,
    private readonly known: Known,
  ) {
    this.entries = new Map(known.entries.map((entry) => [entry.id, entry]));
    this.#taken = new Set([...folder.files, ...folder.others, ...known.entries.map(({ file }) => file)].map(folded));
  }

  /** Finds each post's file: the listed one, or else one that carries its id, since it was renamed or never listed. */
  async findFiles(): Promise<void> {
    const listed = new Map(this.known.entries.map((entry) => [entry.file, entry.id]));
    const ids = new Map<string, string | undefined>();
    const files = this.folder.files.filter((file) => file.startsWith('posts/') && isMarkdownName(file)).sort();
    await inPool(FILES_AT_ONCE, files, async (file) => void ids.set(file, postIdIn(await this.#read(file))));
    const isListed = (file: string) => Number(listed.get(file) === (ids.get(file) ?? listed.get(file)));
    for (const file of files.toSorted((a, b) => isListed(b) - isListed(a))) {
      const id = ids.get(file) ?? listed.get(file);
      if (id === undefined || this.#files.has(id)) continue;
      this.#files.set(id, file);
      const entry = this.entries.get(id);
      if (entry) entry.file = file;
    }
  }

  /** After a whole listing. A file of a deleted post is its only copy, so it is listed even if the manifest was lost. */
  async markDeleted(onVelog: ReadonlySet<string>): Promise<void> {
    for (const entry of this.entries.values()) entry.deleted = !onVelog.has(entry.id) || undefined;
    for (const [id, file] of this.#files) {
      const text = this.entries.has(id) ? '' : plainSource(await this.#read(file));
      const visibility = labelIn(text);
      if (visibility)
        this.entries.set(id, {
          file,
          id,
          visibility,
          sha256: sha256(text),
          url: '',
          views: 0,
          likes: 0,
          comments: 0,
          edited: true,
          deleted: true,
        });
    }
  }

  async put(postTexts: readonly PostText[], signal: AbortSignal): Promise<void> {
    const planned = postTexts.map((postText) => {
      const file = this.#fileFor(postText);
      const { text, unresolved } = postText.textAs(file, (address) => this.images.get(address));
      return { postText, file, text, unresolved, hash: sha256(text) };
    });
    await this.folder.announce(planned.map(({ hash }) => hash));
    await inPool(FILES_AT_ONCE, planned, async ({ postText, file, text, unresolved, hash }) => {
      signal.throwIfAborted();
      const { post, remoteImages, downloads } = postText;
      const failed = downloads.filter((address) => this.images.failures.has(address));
      const missing = downloads.filter((address) => this.images.missing.has(address));
      const { outcome, ...kept } = await this.#settle(postText, file, text, hash);
      if (outcome === 'written') await this.known.onWritten(post);
      if (outcome !== 'unchanged' || !this.outcomes.has(post.id)) this.outcomes.set(post.id, outcome);
      // A count that Velog no longer gives stays as it was last known.
      const { views = 0, likes = 0, comments = 0 } = this.entries.get(post.id) ?? {};
      this.entries.set(post.id, {
        ...{ file, id: post.id, visibility: visibilityOf(post), url: linkTo(post), ...kept },
        ...{ views: post.views ?? views, likes: post.likes ?? likes, comments: post.comments_count ?? comments },
        failed_images: failed.length > 0 ? failed : undefined,
        missing_images: missing.length > 0 ? missing : undefined,
        remote_images: remoteImages.length > 0 ? remoteImages : undefined,
        unresolved: unresolved.length > 0 ? unresolved : undefined,
      });
    });
  }

  async #settle(
    { post }: PostText,
    file: string,
    text: string,
    hash: string,
  ): Promise<{ outcome: Outcome; sha256: string; edited?: true }> {
    const entry = this.entries.get(post.id);
    const isOurs = async () => {
      const hashes = hashesOf(await this.#read(file));
      const isListed = entry !== undefined && !entry.edited && hashes.includes(entry.sha256);
      return (
        !this.known.unsaved.has(this.folder.at(file)) && (isListed || hashes.some((one) => this.known.journal.has(one)))
      );
    };
    const now = await this.#read(file);
    if (plainSource(now) === text) return { outcome: 'unchanged', sha256: hash };
    if (now !== '' && (await isOurs())) await this.known.onReplacing(post.id, now);
    if (await this.folder.write(file, text, isOurs)) return { outcome: 'written', sha256: hash };

    const isCurrent = parseRev(readFrontMatter(plainSource(now)).fields.rev?.value)?.remote === remoteDigest(post);
    // An edit that has been sent is the post now, so it stops counting as a change.
    const isSent = isCurrent && (await this.known.isSent(now, this.folder.at(file)));
    if (isSent) return { outcome: 'unchanged', sha256: sha256(plainSource(now)), edited: true };
    return {
      outcome: postIdIn(now) === undefined ? 'damaged' : isCurrent ? 'edited' : 'outdated',
      // Never the hash of unknown text, which would pass damage off as intact.
      sha256: entry?.sha256 ?? hash,
      edited: entry?.edited === true || labelIn(now) !== visibilityOf(post) || undefined,
    };
  }

  #fileFor({ post }: PostText): string {
    const listed = this.entries.get(post.id)?.file;
    const isFree =
      listed !== undefined &&
      /^posts\/[^/]+\.md$/.test(listed) &&
      !this.folder.has(listed) &&
      !this.folder.others.includes(listed);
    const file =
      this.#files.get(post.id) ??
      (isFree ? listed : `posts/${freeName(post, (name) => this.#taken.has(folded(`posts/${name}`)))}`);
    this.#files.set(post.id, file);
    this.#taken.add(folded(file));
    return file;
  }

  #read(file: string): Promise<string> {
    return textIn(this.folder.at(file));
  }
}
