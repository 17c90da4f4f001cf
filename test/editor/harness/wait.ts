import { setTimeout as delay } from 'node:timers/promises';

/** For one step in the editor. Generous, because it only matters when something is wrong or the machine is busy. */
export const STEP_TIMEOUT = 30_000;
export const BOOT_TIMEOUT = 120_000;

/** Asks until the answer is truthy, and returns that answer. */
export async function waitFor<T>(
  what: string,
  ask: () => T | false | undefined | Promise<T | false | undefined>,
  timeout = STEP_TIMEOUT,
): Promise<T> {
  const deadline = Date.now() + timeout;
  for (;;) {
    const answer = await ask();
    if (answer) return answer;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await delay(50);
  }
}

/** VS Code shows three toasts in 800 ms at most, and no person runs commands that fast. */
export const pauseForToasts = () => new Promise((resolve) => globalThis.setTimeout(resolve, 850));
