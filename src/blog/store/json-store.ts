import { readdir, readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import pMap from 'p-map';
import * as z from 'zod/mini';
import { ifMissing, parseJson, replaceFile } from '../../disk/files';
import { fromLaterRelease } from '../model/problem';
import type { StateFolder } from './state-folder';

const VERSION = 1;
const READ_AT_ONCE = 16;

/** A folder of JSON files in one versioned format. Each entry is its own file, replaced whole or not at all. */
export class JsonStore<Entry extends object> {
  constructor(
    private readonly state: StateFolder,
    private readonly folder: string,
    private readonly shape: z.ZodMiniType<Entry>,
  ) {}

  /** An entry that is damaged reads as absent. */
  async get(name: string): Promise<Entry | undefined> {
    return this.shape.safeParse(await readEntry(await this.#file(name))).data;
  }

  async put(name: string, entry: Entry, options?: { flush: boolean }): Promise<void> {
    const file = await this.#file(name);
    await readEntry(file);
    await writeEntry(file, entry, options);
  }

  /** For an entry that several processes change. Returning nothing leaves it as it is. */
  async update(name: string, change: (entry: Entry | undefined) => Entry | undefined): Promise<void> {
    const file = await this.#file(name);
    await this.state.locks.run(file, async () => {
      const changed = change(await this.get(name));
      if (changed) await writeEntry(file, changed);
    });
  }

  async remove(name: string): Promise<void> {
    const file = await this.#file(name);
    await readEntry(file);
    await rm(file, { force: true });
  }

  async names(): Promise<string[]> {
    const files = await readdir(await this.state.at(this.folder)).catch(ifMissing([]));
    return files.flatMap((file) => (file.endsWith('.json') ? [path.basename(file, '.json')] : [])).sort();
  }

  /** In the order of their names. */
  async all(): Promise<Entry[]> {
    const entries = await pMap(await this.names(), (name) => this.get(name), { concurrency: READ_AT_ONCE });
    return entries.filter((entry) => entry !== undefined);
  }

  #file(name: string): Promise<string> {
    if (!/^[\w-]+$/.test(name)) throw new TypeError(`Not a name for a stored entry: ${name}`);
    return this.state.at(this.folder, `${name}.json`);
  }
}

/** Throws for an entry from a later release, which must neither pass for absent nor be replaced. */
export async function readEntry(file: string): Promise<unknown> {
  const json = parseJson(await readFile(file, 'utf8').catch(ifMissing('')));
  const { version = 0 } = Versioned.safeParse(json).data ?? {};
  if (version > VERSION) throw fromLaterRelease(file);
  return version === VERSION ? json : undefined;
}

const Versioned = z.object({ version: z.number() });

export const writeEntry = (file: string, entry: object, options?: { flush: boolean }) =>
  replaceFile(file, JSON.stringify({ version: VERSION, ...entry }), { ...options, mode: 0o600 });
