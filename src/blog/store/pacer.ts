import * as z from 'zod/mini';
import type { Clock } from '../clock';
import { Shelf } from './shelf';

/** Velog counts a request when it arrives, and may round its windows. */
const MARGIN_MS = 1_000;

/** Counts one kind of request against its rates, across reloads and windows. */
export class Pacer {
  readonly #shelf: Shelf<{ times: number[] }>;

  constructor(
    folder: string,
    private readonly limits: readonly { count: number; withinMs: number }[],
    private readonly clock: Clock,
  ) {
    this.#shelf = new Shelf(folder, 1, z.object({ times: z.array(z.number()) }));
  }

  /** How long until the next request may start. */
  async wait(accountId: string): Promise<number> {
    const times = await this.#times(accountId);
    const now = this.clock.now();
    const waits = this.limits.map(
      ({ count, withinMs }) => (times.at(-count) ?? -Infinity) + withinMs + MARGIN_MS - now,
    );
    return Math.max(0, ...waits);
  }

  /** Counts a request from its start, in case of a crash, and then from its end, which is after Velog counted it. */
  async counting<Result>(accountId: string, request: () => Promise<Result>): Promise<Result> {
    const kept = Math.max(...this.limits.map(({ count }) => count));
    const started = this.clock.now();
    await this.#shelf.put(accountId, { times: [...(await this.#times(accountId)), started].slice(-kept) });
    try {
      return await request();
    } finally {
      const times = await this.#times(accountId);
      const own = times.lastIndexOf(started);
      if (own >= 0) await this.#shelf.put(accountId, { times: [...times.toSpliced(own, 1), this.clock.now()] });
    }
  }

  /** Times in the future are from before the clock was set back, and would block requests until then. */
  async #times(accountId: string): Promise<number[]> {
    const times = (await this.#shelf.get(accountId))?.times ?? [];
    return times.filter((time) => time <= this.clock.now() + MARGIN_MS);
  }
}
