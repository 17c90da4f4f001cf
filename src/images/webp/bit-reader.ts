import { damaged, tooComplex } from '../refusal';

const FREE_STEPS = 100_000_000;
const STEPS_PER_BYTE = 32;

/** A lossless stream can ask for work without spending a bit, so one file's work is tied to its size. */
export class WorkBudget {
  #left: number;

  constructor(fileLength: number) {
    this.#left = FREE_STEPS + STEPS_PER_BYTE * fileLength;
  }

  spend(steps: number): void {
    this.#left -= steps;
    if (this.#left < 0) throw tooComplex('too much lossless work');
  }
}

/** Reads bits from the lowest up. Past the end it gives zeros, until `checkInside` is asked. */
export class BitReader {
  position = 0;

  constructor(private readonly bytes: Buffer) {}

  /** At least 25 bits. */
  peek(): number {
    const { bytes } = this;
    const at = this.position >>> 3;
    const word =
      (bytes[at] ?? 0) | ((bytes[at + 1] ?? 0) << 8) | ((bytes[at + 2] ?? 0) << 16) | ((bytes[at + 3] ?? 0) << 24);
    return word >> (this.position & 7);
  }

  read(count: number): number {
    const value = this.peek() & ((1 << count) - 1);
    this.position += count;
    return value;
  }

  checkInside(): void {
    if (this.position > this.bytes.length * 8) throw damaged('too little pixel data');
  }
}
