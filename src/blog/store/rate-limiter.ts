import * as z from 'zod/mini';
import type { Clock } from '../model/host';
import { JsonStore } from './json-store';
import type { StateFolder } from './state-folder';

/** Velog counts a request when it arrives, and may round its windows. */
const MARGIN_MS = 1_000;

export const RequestTimes = z.object({ times: z.array(z.number()) });

/** Counts one kind of request against its rates, across restarts and processes. */
export class RateLimiter {
  readonly #store: JsonStore<z.infer<typeof RequestTimes>>;

  constructor(
    state: StateFolder,
    folder: string,
    private readonly limits: readonly { count: number; withinMs: number }[],
    private readonly clock: Clock,
  ) {
    this.#store = new JsonStore(state, folder, RequestTimes);
  }

  /** How long until the next request may start. */
  async wait(accountId: string): Promise<number> {
    return this.#waitAfter(this.#past(await this.#store.get(accountId)));
  }

  /**
   * Makes the request if it may start now, and else says how long to wait. It counts from its start, in case of a
   * crash, and then from its end, which is after Velog counted it.
   */
  async run<Result>(
    accountId: string,
    request: () => Promise<Result>,
  ): Promise<{ result: Result } | { waitMs: number }> {
    const kept = Math.max(...this.limits.map(({ count }) => count));
    let [waitMs, started] = [0, 0];
    await this.#store.update(accountId, (entry) => {
      const times = this.#past(entry);
      [waitMs, started] = [this.#waitAfter(times), this.clock.now()];
      return waitMs > 0 ? undefined : { times: [...times, started].slice(-kept) };
    });
    if (waitMs > 0) return { waitMs };
    try {
      return { result: await request() };
    } finally {
      await this.#store.update(accountId, (entry) => {
        const times = this.#past(entry);
        const own = times.lastIndexOf(started);
        return own < 0 ? undefined : { times: [...times.toSpliced(own, 1), this.clock.now()] };
      });
    }
  }

  #waitAfter(times: readonly number[]): number {
    const ends = this.limits.map(({ count, withinMs }) => (times.at(-count) ?? -Infinity) + withinMs + MARGIN_MS);
    return Math.max(0, Math.max(...ends) - this.clock.now());
  }

  /** Times in the future are from before the clock was set back, and would block requests until then. */
  #past(entry: { times: number[] } | undefined): number[] {
    return (entry?.times ?? []).filter((time) => time <= this.clock.now() + MARGIN_MS);
  }
}
