import { expect } from 'vitest';

/**
 * Counts what the runs of a property come to. A property holds of inputs that are all refused, skipped or left
 * unchanged, so it proves nothing until enough of them have reached the case that it is about.
 */
export class Tally {
  #runs = 0;
  readonly #counts = new Map<string, number>();

  /** Call it once in each run. */
  add(cases: Record<string, boolean>): void {
    this.#runs++;
    for (const [name, isReached] of Object.entries(cases))
      this.#counts.set(name, (this.#counts.get(name) ?? 0) + Number(isReached));
  }

  /** The least share of the runs for each case. Take half of the usual share or less, so that any seed passes. */
  expectShares(least: Record<string, number>): void {
    for (const [name, share] of Object.entries(least))
      expect((this.#counts.get(name) ?? 0) / this.#runs, `the share of runs that are "${name}"`).toBeGreaterThan(share);
  }
}
