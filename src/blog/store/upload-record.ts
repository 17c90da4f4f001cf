import { realpath } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod/mini';
import { errorCode, exists, ifMissing, NotReadable, parseJson, readOrdinaryFile, replaceFile } from '../../disk/files';
import { foldersUp, isInside, relativePath } from '../../disk/paths';
import { folded } from '../../disk/spellings';
import { cdnAddressOf, isSendableAsTyped } from '../../velog/addresses';
import type { Upload } from '../model/picture';
import type { Workspace } from '../workspace/workspace';
import type { StateFolder } from './state-folder';

const RECORD = path.join('.velog', 'assets.jsonl');
const MAX_RECORD_BYTES = 64 * 1024 * 1024;

// Anything that edits the workspace can edit the record, so it is trusted for addresses on Velog's own hosts only.
const Address = z.string().check(z.refine(isSendableAsTyped));
const Line = z.object({
  version: z.literal(1),
  account: z.string(),
  sha256: z.string(),
  path: z.catch(z.optional(z.string()), undefined),
  url: Address,
  /** Of a diagram: the addresses of its later parts, the hash of its pictures, and how often it has been drawn again. */
  more: z.optional(z.array(Address)),
  drawn: z.optional(z.string()),
  redrawn: z.optional(z.int()),
});

export type Recorded = Pick<Upload, 'hash' | 'file' | 'drawn' | 'parts'> & { url: string };

/** What one account has uploaded, as seen from one folder. */
export class UploadRecord {
  readonly #addresses = new Map<string, string>();
  readonly origins = new Map<string, { hash: string; file: string | undefined; more?: string[] }>();
  /** The latest drawing of each diagram. */
  readonly #drawings = new Map<string, { redrawn: number; drawn?: string }>();
  readonly #parsed = new Set<string>();

  private constructor(
    private readonly account: string,
    /** The folder whose record takes new lines, and all whose records are read. */
    private readonly home: string,
    private readonly known: ReadonlySet<string>,
    private readonly state: StateFolder,
  ) {}

  /** The state folder keeps the uploads that are made outside any open folder, or in one that cannot be written. */
  static async open(account: string, folder: string | undefined, workspace: Workspace, state: StateFolder) {
    const own = await state.at();
    const home = (folder === undefined ? undefined : await homeFor(folder, workspace)) ?? own;
    const known = new Set([home, ...(folder === undefined ? [] : foldersUp(folder)), own]);
    return new UploadRecord(account, home, known, state).refresh();
  }

  /** The record of one folder alone, such as a backup's. */
  static at(account: string, home: string, state: StateFolder) {
    return new UploadRecord(account, home, new Set([home]), state).refresh();
  }

  /** The same bytes can be at several addresses, and then a file keeps its own. */
  addressOf(hash: string, file?: string): string | undefined {
    return this.#addresses.get(`${hash} ${folded(file ?? '')}`) ?? this.#addresses.get(hash);
  }

  /** For this job, a diagram has no address unless that shows these very pictures. */
  requireDrawn(hash: string, drawn: string): void {
    const latest = this.#drawings.get(hash);
    if (latest && latest.drawn !== drawn) this.#supersede(hash, { redrawn: latest.redrawn + 1, drawn });
  }

  /** For this job, a diagram that has been drawn again keeps the picture that its post shows. */
  keepShown(addresses: Iterable<string>): void {
    for (const url of addresses) {
      const hash = this.originOf(url)?.hash ?? '';
      const latest = this.#drawings.get(hash);
      if (!latest?.redrawn) continue;
      this.#supersede(hash, latest);
      this.remember([{ hash, url }]);
    }
  }

  #supersede(hash: string, drawing: { redrawn: number; drawn?: string }): void {
    for (const key of this.#addresses.keys()) if (key.startsWith(hash)) this.#addresses.delete(key);
    this.#drawings.set(hash, drawing);
  }

  /** What was uploaded to an address. The file may have changed or gone since. */
  originOf(address: string) {
    return this.origins.get(address);
  }

  /** Takes in what other saves and other processes have added. */
  async refresh(): Promise<this> {
    for (const home of this.known) {
      for (const text of await readLines(path.join(home, RECORD)).catch(ifUnusable([]))) {
        if (this.#parsed.has(text)) continue;
        this.#parsed.add(text);
        const line = Line.safeParse(parseJson(text)).data;
        if (line?.account !== this.account) continue;
        const { sha256: hash, url, more, drawn, redrawn = 0 } = line;
        const file = line.path && path.join(home, line.path);
        this.origins.set(url, { hash, file: file && isInside(home, file) ? file : undefined, more });
        const latest = this.#drawings.get(hash);
        if (!latest) this.#drawings.set(hash, { redrawn, drawn });
        else if (redrawn > latest.redrawn) this.#supersede(hash, { redrawn, drawn });
        else if (redrawn < latest.redrawn) continue;
        if (!this.#addresses.has(hash)) this.#addresses.set(hash, forAnyPost(url));
        if (file) this.#addresses.set(`${hash} ${folded(file)}`, url);
      }
    }
    return this;
  }

  /** For this job alone. It writes nothing. */
  remember(uploads: readonly { hash: string; url: string }[]): void {
    for (const { hash, url } of uploads) this.#addresses.set(hash, forAnyPost(url));
  }

  async add(uploads: readonly Recorded[]): Promise<void> {
    this.remember(uploads);
    const addTo = async (home: string) => {
      const added = uploads.map(({ hash, file, url, drawn, parts }) => {
        const relative = file !== undefined && isInside(home, file) ? relativePath(home, file) : undefined;
        const more = parts?.flatMap((part) => this.addressOf(part.hash) ?? []);
        const { redrawn = 0 } = this.#drawings.get(hash) ?? {};
        return JSON.stringify({
          version: 1,
          account: this.account,
          sha256: hash,
          path: relative,
          url,
          more,
          drawn,
          ...(redrawn > 0 && { redrawn }),
        });
      });
      // Two processes can know one folder by different names.
      const lock = path.join(home === this.state.root ? home : await realpath(home), RECORD);
      await this.state.locks.run(lock, () => addLines(path.join(home, RECORD), added));
      return true;
    };
    const { root } = this.state;
    if (!(await addTo(this.home).catch(ifUnusable(false)))) await addTo(this.known.has(root) ? root : this.home);
  }
}

/** Sorted lines merge well in Git. The caller holds the file's lock. */
export async function addLines(file: string, added: readonly string[]): Promise<void> {
  const before = new Set(await readLines(file));
  const lines = [...new Set([...before, ...added])].sort().map((line) => `${line}\n`);
  if (lines.length > before.size || lines.length === 0) await replaceFile(file, lines.join(''), { isLocked: true });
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
export async function readLines(file: string): Promise<string[]> {
  const text = new TextDecoder().decode(await readOrdinaryFile(file, MAX_RECORD_BYTES).catch(ifMissing(undefined)));
  return text.split(/\r?\n/).filter((line) => line.trim() !== '' && !/^[<=>|]{7}/.test(line));
}

const ifUnusable =
  <Fallback>(fallback: Fallback) =>
  (error: unknown) => {
    if (error instanceof NotReadable || errorCode(error) !== undefined) return fallback;
    throw error;
  };
