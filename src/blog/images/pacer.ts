import path from 'node:path';
import { z } from 'zod/mini';
import { UPLOAD_LIMITS } from '../../velog/rules';
import type { Clock } from '../caller';
import { Shelf } from '../store/shelf';

/** Velog counts an upload when it arrives, and may round its windows. */
const MARGIN_MS = 1_000;
const LONGEST = Math.max(...UPLOAD_LIMITS.map(({ count }) => count));

/** Keeps uploads under Velog's rates, across reloads and windows. Each refusal would alert Velog's operators. */
export class Pacer {
  readonly #shelf: Shelf<{ times: number[] }>;

  constructor(
    storage: string,
    private readonly clock: Clock,
  ) {
    this.#shelf = new Shelf(path.join(storage, 'upload-times'), 1, z.object({ times: z.array(z.number()) }));
  }

  /** How long until the next upload may start. */
  async wait(accountId: string): Promise<number> {
    const times = await this.#times(accountId);
    const now = this.clock.now();
    const waits = UPLOAD_LIMITS.map(
      ({ count, withinMs }) => (times.at(-count) ?? -Infinity) + withinMs + MARGIN_MS - now,
    );
    return Math.max(0, ...waits);
  }

  /** Counts an upload from its start, in case of a crash, and then from its end, which is after Velog counted it. */
  async counting<Result>(accountId: string, upload: () => Promise<Result>): Promise<Result> {
    const started = this.clock.now();
    await this.#shelf.put(accountId, { times: [...(await this.#times(accountId)), started].slice(-LONGEST) });
    try {
      return await upload();
    } finally {
      const times = await this.#times(accountId);
      const own = times.lastIndexOf(started);
      if (own >= 0) await this.#shelf.put(accountId, { times: [...times.toSpliced(own, 1), this.clock.now()] });
    }
  }

  /** Times in the future are from before the clock was set back, and would block uploads until then. */
  async #times(accountId: string): Promise<number[]> {
    const times = (await this.#shelf.get(accountId))?.times ?? [];
    return times.filter((time) => time <= this.clock.now() + MARGIN_MS);
  }
}
