import { readdir, readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod/mini';
import { errorCode, replaceFile } from '../disk/files';

/** A folder of JSON files in one versioned format. Each entry is its own file, so windows never undo each other. */
export class Shelf<Entry extends object> {
  constructor(
    private readonly folder: string,
    private readonly version: number,
    private readonly shape: z.ZodMiniType<Entry>,
  ) {}

  /** An entry that is damaged, or from a later release, reads as absent. */
  async get(name: string): Promise<Entry | undefined> {
    try {
      const json: unknown = JSON.parse(await readFile(this.#file(name), 'utf8'));
      if (!z.object({ version: z.literal(this.version) }).safeParse(json).success) return undefined;
      return this.shape.safeParse(json).data;
    } catch (error) {
      if (error instanceof SyntaxError || errorCode(error) === 'ENOENT') return undefined;
      throw error;
    }
  }

  put(name: string, entry: Entry, options?: { flush: boolean }): Promise<void> {
    return replaceFile(this.#file(name), JSON.stringify({ version: this.version, ...entry }), options);
  }

  remove(name: string): Promise<void> {
    return rm(this.#file(name), { force: true });
  }

  async names(): Promise<string[]> {
    const files = await readdir(this.folder).catch((error: unknown) => {
      if (errorCode(error) === 'ENOENT') return [];
      throw error;
    });
    return files.flatMap((file) => (file.endsWith('.json') ? [path.basename(file, '.json')] : [])).sort();
  }

  /** In the order of their names. */
  async all(): Promise<Entry[]> {
    const entries = await Promise.all((await this.names()).map((name) => this.get(name)));
    return entries.filter((entry) => entry !== undefined);
  }

  #file(name: string): string {
    if (!/^[\w-]+$/.test(name)) throw new TypeError(`Not a name for a stored entry: ${name}`);
    return path.join(this.folder, `${name}.json`);
  }
}
