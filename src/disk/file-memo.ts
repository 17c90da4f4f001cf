import { stat } from 'node:fs/promises';

/** What has been worked out from files. It is worked out again when the file has changed. */
export class FileMemo<Value> {
  readonly #known = new Map<string, { stamp: string; value: Value }>();

  /** `variant` is whatever else the value depends on. `isFresh` distrusts the file's times, which can be coarse. */
  async of(file: string, work: () => Promise<Value>, { variant = '', isFresh = false } = {}): Promise<Value> {
    const stats = await stat(file).catch(() => undefined);
    const stamp = [stats?.size, stats?.mtimeMs, stats?.ctimeMs, variant].join();
    const known = this.#known.get(file);
    if (known?.stamp === stamp && !isFresh) return known.value;
    const value = await work();
    this.#known.set(file, { stamp, value });
    return value;
  }
}
