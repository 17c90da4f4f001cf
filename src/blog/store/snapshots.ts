import * as z from 'zod/mini';
import type { Summary } from '../../velog/reading';
import type { Clock } from '../model/host';
import { JsonStore } from './json-store';
import type { StateFolder } from './state-folder';

/** Of older ones, each month's first is kept. */
const DAILY_FOR_MS = 92 * 86_400_000;

/** The views of each published post at one time, by its id. */
const Snapshot = z.object({ time: z.number(), views: z.record(z.string(), z.number()) });
export type Snapshot = z.infer<typeof Snapshot>;

/** In this computer's time zone, as `2026-01-31`. */
export const dayOf = (time: number) =>
  new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/** Velog keeps no daily figures. So the first whole reading of each day is kept. */
export class Snapshots {
  constructor(
    private readonly state: StateFolder,
    private readonly clock: Pick<Clock, 'now'>,
  ) {}

  async note(accountId: string, posts: readonly Pick<Summary, 'id' | 'views'>[]): Promise<void> {
    const [store, time] = [this.#of(accountId), this.clock.now()];
    const days = await store.names();
    if (days.includes(dayOf(time)) || posts.some(({ views }) => views === null)) return;
    await store.put(dayOf(time), { time, views: Object.fromEntries(posts.map(({ id, views }) => [id, views ?? 0])) });
    for (const [index, day] of days.entries()) {
      if (day < dayOf(time - DAILY_FOR_MS) && days[index - 1]?.startsWith(day.slice(0, 7))) await store.remove(day);
    }
  }

  /** Oldest first. */
  all(accountId: string): Promise<Snapshot[]> {
    return this.#of(accountId).all();
  }

  #of(accountId: string) {
    return new JsonStore(this.state, `snapshots/${accountId}`, Snapshot);
  }
}
