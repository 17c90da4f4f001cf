export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export const timeOf = (timestamp: string) => new Date(timestamp).getTime();

/** Real time plus an offset. */
export class Clock {
  #offset = 0;
  #lastStamp = 0;

  now(): number {
    return Date.now() + this.#offset;
  }

  advance(ms: number): void {
    this.#offset += ms;
  }

  /** Never the same instant twice: paging skips ties, so accidental ones would make tests flaky. */
  stamp(msAgo = 0): string {
    this.#lastStamp = Math.max(Date.now(), this.#lastStamp + 1);
    return new Date(this.#lastStamp + this.#offset - msAgo).toISOString();
  }

  reset(): void {
    this.#offset = 0;
    this.#lastStamp = 0;
  }
}
