import { damaged } from '../refusal';

const MAX_LENGTH = 16;
const SHORT_LENGTH = 9;

export const SIXTEEN_ZEROS = 0xf0;

/** At least 25 bits from a bit position, in the top of a 32-bit number. */
export function peek(data: DataView, position: number): number {
  return data.getInt32(position >>> 3) << (position & 7);
}

export class HuffmanTable {
  readonly #all = new Uint16Array(1 << MAX_LENGTH);
  /** The common codes again, in a table that fits the processor's cache. */
  readonly #short = new Uint16Array(1 << SHORT_LENGTH);

  /** `definition` is the number of codes of each length, then their symbols. */
  constructor(definition: Buffer) {
    let next = 0;
    let symbolAt = MAX_LENGTH;
    for (let length = 1; length <= MAX_LENGTH; length++) {
      for (let left = definition.readUInt8(length - 1); left > 0; left--) {
        const entry = (length << 8) | definition.readUInt8(symbolAt++);
        const end = next + (1 << (MAX_LENGTH - length));
        if (end > this.#all.length) throw damaged('invalid Huffman table');
        this.#all.fill(entry, next, end);
        const shift = MAX_LENGTH - SHORT_LENGTH;
        if (length <= SHORT_LENGTH) this.#short.fill(entry, next >> shift, end >> shift);
        next = end;
      }
    }
  }

  /** The code at the top of `bits`, as `length << 8 | symbol`; 0 if there is none. */
  find(bits: number): number {
    return (this.#short[bits >>> (32 - SHORT_LENGTH)] ?? 0) || (this.#all[bits >>> (32 - MAX_LENGTH)] ?? 0);
  }

  read(bits: number): number {
    const entry = this.find(bits);
    if (entry === 0) throw damaged('undefined Huffman code');
    return entry;
  }
}
