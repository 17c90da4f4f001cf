import type { Job } from '../document/job';

/** Waits, and reports the time that is left each second, as `4:59`. */
export async function countDown({ caller, host: { clock } }: Job, waitMs: number, words: (time: string) => string) {
  const end = clock.now() + waitMs;
  for (let left = waitMs; left > 0; left = end - clock.now()) {
    const seconds = Math.ceil(left / 1000);
    caller.report(words(`${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`));
    await clock.sleep(Math.min(left, 1000), caller.signal);
  }
}
