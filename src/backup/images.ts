import { readFile } from 'node:fs/promises';
import * as l10n from '@vscode/l10n';
import { digestOf, Problem, sha256, type UploadRecord } from '../blog';
import { relativePath } from '../disk/paths';
import { cdnAddressOf, isSendableAsTyped } from '../velog/addresses';
import { isMissingPicture } from '../velog/cdn';
import { hashOfFile, type BackupFolder } from './folder';
import type { ImageEntry } from './manifest';
import { inPool } from './pool';

const DOWNLOADS_AT_ONCE = 4;
/** After this many in a row the CDN is taken to be down, and the rest wait for the next run. */
const MOST_OUTAGES = 12;

/** From the address alone, so that a run which was killed finds its pictures again. */
function nameFor(address: string): string {
  const extension = /\.(png|jpe?g|jfif|gif|webp|svg|avif|bmp|ico|tiff?|heic)(?=$|[?#])/i.exec(address)?.[1];
  return `images/${digestOf(address)}.${extension?.toLowerCase() ?? 'img'}`;
}

/** The pictures of one run. A file that is there is never written again. */
export class BackupImages {
  downloaded = 0;
  /** Why, for each address. */
  readonly failures = new Map<string, string>();
  /** Addresses that Velog has no picture for. No run could do better, though each one asks. */
  readonly missing = new Set<string>();
  /** Files that are not what was downloaded. */
  readonly changed: string[] = [];
  readonly shown = new Set<string>();
  readonly #byAddress = new Map<string, ImageEntry>();
  /** The same by where each is on the CDN, which all spellings of an address share. */
  readonly #bySource = new Map<string | undefined, ImageEntry>();
  /** Two spellings of an address take turns, so that the second finds the first's bytes. */
  readonly #turns = new Map<string | undefined, Promise<void>>();
  #outages = { count: 0, reason: '' };

  constructor(
    private readonly folder: BackupFolder,
    entries: readonly ImageEntry[],
    private readonly record: UploadRecord,
    private readonly journal: ReadonlySet<string>,
    private readonly download: (address: string) => Promise<Buffer>,
  ) {
    for (const entry of entries) this.#add(entry);
  }

  /** Takes in the upload record's pictures: those that the writer added or changed and sent, or all if the manifest was lost. */
  async adopt(): Promise<void> {
    const listed = new Map([...this.#byAddress.values()].map((entry) => [entry.file, entry]));
    for (const [url, { hash, file }] of this.record.origins) {
      const name = file && relativePath(this.folder.root, file);
      if (!name || !this.folder.has(name) || this.#byAddress.has(url)) continue;
      const earlier = listed.get(name);
      if (earlier && (earlier.sha256 === hash || (await hashOfFile(this.folder.at(name))) !== hash)) continue;
      if (earlier) this.#byAddress.delete(earlier.url);
      listed.set(name, this.#add({ file: name, sha256: hash, url }));
    }
  }

  /** A listed picture whose file is gone stays listed only while a post may show it. */
  entries(isShown: (address: string) => boolean): ImageEntry[] {
    return [...this.#byAddress.values()].filter(({ file, url }) => this.folder.has(file) || isShown(url));
  }

  get(address: string): ImageEntry | undefined {
    const entry = this.#byAddress.get(address);
    return entry && this.folder.has(entry.file) ? entry : undefined;
  }

  fetch(addresses: Iterable<string>, onProgress: () => void): Promise<void> {
    const fresh = [...new Set(addresses)].filter((address) => !this.shown.has(address));
    for (const address of fresh) this.shown.add(address);
    return inPool(DOWNLOADS_AT_ONCE, fresh, (address) => {
      const source = cdnAddressOf(address);
      const turn = Promise.resolve(this.#turns.get(source)).then(() => this.#fetch(address));
      this.#turns.set(source, turn);
      return turn.then(onProgress);
    });
  }

  /** Lets a save map each picture back to its address, on any machine that has the folder. */
  save(): Promise<void> {
    const entries = this.entries(() => false).filter(({ url }) => isSendableAsTyped(url));
    return this.record.add(entries.map(({ file, sha256: hash, url }) => ({ hash, url, file: this.folder.at(file) })));
  }

  async #fetch(url: string): Promise<void> {
    const file = this.#byAddress.get(url)?.file ?? nameFor(url);
    const found = this.folder.has(file) ? await hashOfFile(this.folder.at(file)) : undefined;
    const known = this.#byAddress.get(url)?.sha256 ?? (found && this.journal.has(found) ? found : undefined);
    if (found && known) {
      this.#add({ file, sha256: known, url });
      if (found !== known) this.changed.push(file);
      return;
    }
    const source = cdnAddressOf(url);
    if (source === undefined) {
      this.missing.add(url);
      return;
    }
    if (this.#outages.count >= MOST_OUTAGES) {
      this.failures.set(url, this.#outages.reason);
      return;
    }
    try {
      const held = await this.#bytesHere(source);
      const bytes = held ?? (await this.download(source));
      this.#outages.count = 0;
      const hash = sha256(bytes);
      await this.folder.announce([hash], false);
      if (!found && !(await this.folder.write(file, bytes, () => Promise.resolve(false)))) throw inTheWay(file);
      if (found && found !== hash) this.changed.push(file);
      this.#add({ file, sha256: hash, url });
      if (!held) this.downloaded++;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (isMissingPicture(error.status)) this.missing.add(url);
      else this.failures.set(url, error.wording.what);
      if (error.code !== 'velog.refused')
        this.#outages = { count: this.#outages.count + 1, reason: error.wording.what };
    }
  }

  /** The backup may hold the picture under another spelling, even if Velog no longer does. */
  async #bytesHere(source: string): Promise<Buffer | undefined> {
    const entry = this.#bySource.get(source);
    const bytes = entry && this.folder.has(entry.file) ? await readFile(this.folder.at(entry.file)) : undefined;
    return bytes && sha256(bytes) === entry?.sha256 ? bytes : undefined;
  }

  #add(entry: ImageEntry): ImageEntry {
    this.#byAddress.set(entry.url, entry);
    this.#bySource.set(cdnAddressOf(entry.url), entry);
    return entry;
  }
}

const inTheWay = (file: string) => new Problem('file.taken', { what: l10n.t('Something else is called {0}.', file) });
