import { createHash, randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { appendFile, lstat, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import * as l10n from '@vscode/l10n';
import { JOURNAL, MANIFEST, Problem, UNFINISHED_BACKUP } from '../blog';
import { errorCode, exists, moveInPlace } from '../disk/files';
import { isListable } from './manifest';

const MOST_FILES = 500_000;
const CLUTTER = /^(\..*|thumbs\.db|desktop\.ini|Icon\r|__MACOSX)$/i;

export async function hashOfFile(file: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(file), hash);
  return hash.digest('hex');
}

/** A backup's folder. Names are relative, with `/`, and composed, however the disk spells them. */
export class BackupFolder {
  readonly #onDisk = new Map<string, string>();
  /** What lies beside the backup's own parts, is a link, or has a name that a manifest cannot hold. */
  readonly others: string[] = [];

  private constructor(readonly root: string) {}

  static async open(root: string): Promise<BackupFolder> {
    const folder = new BackupFolder(root);
    for (const part of [
      'posts',
      'images',
      'comments',
      MANIFEST,
      '.velog',
      '.velog/assets.jsonl',
      UNFINISHED_BACKUP,
      JOURNAL,
    ]) {
      if ((await lstat(path.join(root, part)).catch(() => undefined))?.isSymbolicLink()) {
        const what = l10n.t('{0} is a link, which could lead out of the backup.', part);
        throw new Problem('backup.link', { what, state: l10n.t('Nothing was changed.') });
      }
    }
    await folder.#list();
    return folder;
  }

  /** The ordinary files under `posts/`, `images/` and `comments/`. */
  get files(): string[] {
    return [...this.#onDisk.keys()];
  }

  has(name: string): boolean {
    return this.#onDisk.has(name);
  }

  at(name: string): string {
    return path.join(this.root, this.#onDisk.get(name) ?? name);
  }

  isUnfinished(): Promise<boolean> {
    return exists(this.at(UNFINISHED_BACKUP));
  }

  /** Resolves with the hashes of the files that a killed run wrote, which its manifest does not know. */
  async begin(): Promise<Set<string>> {
    await mkdir(this.at(UNFINISHED_BACKUP), { recursive: true });
    for (const name of await readdir(this.at(UNFINISHED_BACKUP)))
      if (name.endsWith('.tmp')) await rm(this.at(`${UNFINISHED_BACKUP}/${name}`));
    await this.announce([]);
    return new Set((await readFile(this.at(JOURNAL), 'utf8')).split('\n'));
  }

  announce(hashes: readonly string[], flush = true): Promise<void> {
    return appendFile(this.at(JOURNAL), `\n${hashes.join('\n')}\n`, { flush });
  }

  end(): Promise<void> {
    return rm(this.at(UNFINISHED_BACKUP), { recursive: true, force: true });
  }

  /** Whole or not at all, and only if `mayReplace` still agrees at the last moment. Resolves with whether it wrote. */
  async write(name: string, content: string | Uint8Array, mayReplace: () => Promise<boolean>): Promise<boolean> {
    const [temporary, file] = [this.at(`${UNFINISHED_BACKUP}/${randomUUID()}.tmp`), this.at(name)];
    await writeFile(temporary, content, { flush: true });
    const there = await lstat(file).catch(() => undefined);
    if (there && !(there.isFile() && (await mayReplace()))) return false;
    if (!there) await mkdir(path.dirname(file), { recursive: true });
    await moveInPlace(temporary, file);
    if (name !== MANIFEST && !this.has(name)) this.#onDisk.set(name, name);
    return true;
  }

  async #list(): Promise<void> {
    const folders = new Set(['']);
    for (const folder of folders) {
      const entries = await readdir(path.join(this.root, folder), { withFileTypes: true }).catch((error: unknown) => {
        if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return [];
        throw error;
      });
      for (const entry of entries.filter(({ name }) => !CLUTTER.test(name))) {
        const name = folder + entry.name;
        if (entry.isDirectory() && (folder !== '' || /^(posts|images|comments)$/.test(name))) folders.add(`${name}/`);
        else if (entry.isFile() && folder !== '' && isListable(name)) this.#onDisk.set(name.normalize('NFC'), name);
        else if (name !== MANIFEST) this.others.push(name.normalize('NFC'));
      }
      if (this.#onDisk.size + folders.size > MOST_FILES) {
        throw new Problem('backup.too-large', { what: l10n.t('A backup can hold {0} files.', MOST_FILES) });
      }
    }
  }
}
