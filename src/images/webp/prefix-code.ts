import { damaged } from '../refusal';
import type { BitReader, WorkBudget } from './bit-reader';

const MAX_LENGTH = 15;
const MAX_TABLE_BITS = 8;
const LENGTH_CODE_ORDER = [17, 18, 0, 1, 2, 3, 4, 5, 16, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
const REPEAT_PREVIOUS = 16;
const SHORT_ZERO_RUN = 17;
/** Making a code costs about as much as this many pixels, before its alphabet is counted. */
const SETUP_STEPS = 200;

/** A canonical prefix code. With one symbol, reading it takes no bits. */
export class PrefixCode {
  readonly onlySymbol: number | undefined;
  readonly #counts = new Uint16Array(MAX_LENGTH + 1);
  /** In the order of their codes. */
  readonly #symbols: Uint16Array;
  /** `symbol << 4 | length` for the short codes, by the next bits. */
  readonly #table: Uint16Array;

  constructor(lengths: Uint8Array) {
    const byLength = Array.from(this.#counts, (): number[] => []);
    lengths.forEach((length, symbol) => length > 0 && byLength[length]?.push(symbol));
    this.#counts.set(byLength.map((symbols) => symbols.length));
    this.#symbols = Uint16Array.from(byLength.flat());
    this.onlySymbol = this.#symbols.length === 1 ? this.#symbols[0] : undefined;
    const coverage = this.#counts.reduce((sum, count, length) => sum + count / 2 ** length, 0);
    if (this.onlySymbol === undefined && coverage !== 1) throw damaged('invalid prefix code');

    const longest = this.#counts.findLastIndex((count) => count > 0);
    const tableBits = Math.min(MAX_TABLE_BITS, longest);
    this.#table = new Uint16Array(1 << tableBits);
    for (let length = 1, code = 0; length <= tableBits; length++, code <<= 1) {
      for (const symbol of byLength[length] ?? []) {
        for (let at = reversed(code++, length); at < this.#table.length; at += 1 << length) {
          this.#table[at] = (symbol << 4) | length;
        }
      }
    }
  }

  read(reader: BitReader): number {
    if (this.onlySymbol !== undefined) return this.onlySymbol;
    const entry = this.#table[reader.peek() & (this.#table.length - 1)] ?? 0;
    if (entry === 0) return this.#readLong(reader);
    reader.position += entry & 0x0f;
    return entry >> 4;
  }

  #readLong(reader: BitReader): number {
    let bits = reader.peek();
    // The code is complete, so some length matches.
    for (let length = 1, rank = 0, shorter = 0; ; length++, bits >>= 1) {
      rank = (rank << 1) | (bits & 1);
      const count = this.#counts[length] ?? 0;
      if (rank < count) {
        reader.position += length;
        return this.#symbols[shorter + rank] ?? 0;
      }
      rank -= count;
      shorter += count;
    }
  }
}

export function readPrefixCode(reader: BitReader, alphabet: number, budget: WorkBudget): PrefixCode {
  budget.spend(SETUP_STEPS + alphabet);
  const lengths = new Uint8Array(alphabet);
  if (reader.read(1)) {
    const hasSecond = reader.read(1);
    lengths[reader.read(reader.read(1) ? 8 : 1)] = 1;
    if (hasSecond) lengths[reader.read(8)] = 1;
  } else {
    readLengths(reader, lengths);
  }
  return new PrefixCode(lengths);
}

function readLengths(reader: BitReader, lengths: Uint8Array): void {
  const lengthsOfLengths = new Uint8Array(LENGTH_CODE_ORDER.length);
  for (const symbol of LENGTH_CODE_ORDER.slice(0, 4 + reader.read(4))) lengthsOfLengths[symbol] = reader.read(3);
  const code = new PrefixCode(lengthsOfLengths);
  let tokens = reader.read(1) ? 2 + reader.read(2 + 2 * reader.read(3)) : lengths.length;
  if (tokens > lengths.length) throw damaged('invalid prefix code');

  for (let at = 0, previous = 8; at < lengths.length && tokens > 0; tokens--) {
    const token = code.read(reader);
    if (token < REPEAT_PREVIOUS) {
      lengths[at++] = token;
      if (token > 0) previous = token;
      continue;
    }
    const isRepeat = token === REPEAT_PREVIOUS;
    const run = isRepeat || token === SHORT_ZERO_RUN ? 3 + reader.read(isRepeat ? 2 : 3) : 11 + reader.read(7);
    if (at + run > lengths.length) throw damaged('invalid prefix code');
    if (isRepeat) lengths.fill(previous, at, at + run);
    at += run;
  }
}

function reversed(code: number, length: number): number {
  let result = 0;
  for (let bit = 0; bit < length; bit++) result = (result << 1) | ((code >> bit) & 1);
  return result;
}
