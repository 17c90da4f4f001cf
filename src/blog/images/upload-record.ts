import path from 'node:path';
import * as z from 'zod/mini';
import { cdnAddressOf, isSendableAsTyped } from '../../velog/addresses';
import { errorCode, exists, NotReadable, readOrdinaryFile, replaceFile } from '../disk/files';
import { folded } from '../disk/spellings';
import { foldersUp, isInside, relativePath, type Workspace } from '../disk/workspace';
import type { Picture } from './picture';

const RECORD = path.join('.velog', 'assets.jsonl');
const MAX_RECORD_BYTES = 64 * 1024 * 1024;

// Anything that edits the workspace can edit the record, so it is trusted for addresses on Velog's own hosts only.
const Line = z.object({
  version: z.literal(1),
  account: z.string(),
  sha256: z.string(),
  path: z.catch(z.optional(z.string()), undefined),
  url: z.string().check(z.refine(isSendableAsTyped)),
});

/** What one account has uploaded, as seen from one folder. */
export class UploadRecord {
  readonly #addresses = new Map<string, string>();
  readonly origins = new Map<string, { hash: string; file: string | undefined }>();
  readonly #parsed = new Set<string>();

  private constructor(
    private readonly account: string,
    /** The folder whose record takes new lines, and all whose records are read. */
    private readonly home: string,
    private readonly known: ReadonlySet<string>,
    private readonly storage: string,
  ) {}

  /** `storage` keeps the uploads that are made outside any open folder, or in one that cannot be written. */
  static async open(account: string, folder: string | undefined, workspace: Workspace, storage: string) {
    const home = (folder === undefined ? undefined : await homeFor(folder, workspace)) ?? storage;
    const known = new Set([home, ...(folder === undefined ? [] : foldersUp(folder)), storage]);
    const record = new UploadRecord(account, home, known, storage);
    await record.refresh();
    return record;
  }

  /** The record of one folder alone, such as a backup's. */
  static async at(account: string, home: string) {
    const record = new UploadRecord(account, home, new Set([home]), home);
    await record.refresh();
    return record;
  }

  /** The same bytes can be at several addresses, and then a file keeps its own. */
  addressOf(hash: string, file?: string): string | undefined {
    return this.#addresses.get(`${hash} ${folded(file ?? '')}`) ?? this.#addresses.get(hash);
  }

  /** What was uploaded to an address. The file may have changed or gone since. */
  originOf(address: string) {
    return this.origins.get(address);
  }

  /** Takes in what other saves and other windows have added. */
  async refresh(): Promise<void> {
    for (const home of this.known) {
      for (const text of await readLines(home).catch(ifUnusable([]))) {
        if (this.#parsed.has(text)) continue;
        this.#parsed.add(text);
        const line = parseLine(text);
        if (line?.account !== this.account) continue;
        if (!this.#addresses.has(line.sha256)) this.#addresses.set(line.sha256, forAnyPost(line.url));
        const file = line.path && path.join(home, line.path);
        if (file) this.#addresses.set(`${line.sha256} ${folded(file)}`, line.url);
        this.origins.set(line.url, { hash: line.sha256, file: file && isInside(home, file) ? file : undefined });
      }
    }
  }

  add({ hash, file }: Picture, url: string): Promise<void> {
    return this.addAll([{ hash, file, url }]);
  }

  async addAll(uploads: readonly { hash: string; file?: string; url: string }[]): Promise<void> {
    for (const { hash, url } of uploads) this.#addresses.set(hash, forAnyPost(url));
    const addTo = async (home: string) => {
      const added = uploads.map(({ hash, file, url }) => {
        const relative = file !== undefined && isInside(home, file) ? relativePath(home, file) : undefined;
        return JSON.stringify({ version: 1, account: this.account, sha256: hash, path: relative, url });
      });
      const before = new Set(await readLines(home));
      const lines = new Set([...before, ...added]);
      if (lines.size > before.size || lines.size === 0)
        await replaceFile(
          path.join(home, RECORD),
          [...lines]
            .sort()
            .map((line) => `${line}\n`)
            .join(''),
        );
      return true;
    };
    if (!(await addTo(this.home).catch(ifUnusable(false)))) await addTo(this.storage);
  }
}

/** An address with a space works where its own post has it, as in a tag, but not everywhere. */
const forAnyPost = (url: string) => (url.includes(' ') ? (cdnAddressOf(url) ?? url) : url);

async function homeFor(folder: string, workspace: Workspace): Promise<string | undefined> {
  const top = workspace.folderOf(folder);
  if (top === undefined) return undefined;
  let home = top;
  for (const candidate of foldersUp(folder, top).reverse()) {
    if (await exists(path.join(candidate, RECORD))) home = candidate;
  }
  for (const part of [path.join(home, RECORD), path.join(home, '.velog')]) {
    if ((await exists(part)) && (await workspace.locate(part)).inside === undefined) return undefined;
  }
  return home;
}

/** Keeps lines that it cannot read. Git's conflict marks go, since both sides of such a conflict are right. */
async function readLines(home: string): Promise<string[]> {
  try {
    const text = new TextDecoder().decode(await readOrdinaryFile(path.join(home, RECORD), MAX_RECORD_BYTES));
    return text.split(/\r?\n/).filter((line) => line.trim() !== '' && !/^[<=>|]{7}/.test(line));
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return [];
    throw error;
  }
}

function parseLine(text: string): z.infer<typeof Line> | undefined {
  try {
    return Line.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}

const ifUnusable =
  <Fallback>(fallback: Fallback) =>
  (error: unknown) => {
    if (error instanceof NotReadable || errorCode(error) !== undefined) return fallback;
    throw error;
  };
