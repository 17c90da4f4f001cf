import { damaged, truncated } from '../refusal';
import { COEFFICIENTS } from './frame';
import { type HuffmanTable, peek, SIXTEEN_ZEROS } from './huffman';
import type { Walk } from './intervals';

const WINDOW = 13;
const ENDS_BLOCK = 0x80;
const NO_STRIDE = COEFFICIENTS << 8;

export interface BlockCoding {
  readonly dc: HuffmanTable;
  readonly ac: HuffmanTable;
  readonly strides: Uint16Array;
}

/**
 * For every window of bits, what all the whole codes in it add up to: `coefficients << 8 | ENDS_BLOCK? | bits`.
 * No value is needed, so one look-up can pass several codes, which is what keeps a large photo fast.
 */
export function blockCoding(dc: HuffmanTable, ac: HuffmanTable): BlockCoding {
  const strides = new Uint16Array(1 << WINDOW);
  for (let window = 0; window < strides.length; window++) {
    let bits = 0;
    let coefficients = 0;
    let ends = 0;
    while (bits < WINDOW && ends === 0) {
      const entry = ac.find(window << (32 - WINDOW + bits));
      if (entry === 0 || bits + (entry >> 8) > WINDOW) break;
      bits += (entry >> 8) + (entry & 0x0f);
      if (endsBlock(entry & 0xff)) ends = ENDS_BLOCK;
      else coefficients += ((entry >> 4) & 0x0f) + 1;
    }
    strides[window] = bits === 0 ? NO_STRIDE : (coefficients << 8) | ends | bits;
  }
  return { dc, ac, strides };
}

/** `unit` has the coding of each block in one unit. */
export function sequentialWalk(unit: readonly BlockCoding[]): Walk {
  return (data, start, end, _first, count) => {
    let position = start;
    for (let left = count; left > 0; left--) {
      for (const coding of unit) position = skipBlock(data, position, coding);
      if (position > end) throw truncated();
    }
    return position;
  };
}

export function skipDc(data: DataView, position: number, dc: HuffmanTable): number {
  const entry = dc.read(peek(data, position));
  if (entry & 0xf0) throw damaged('invalid DC size');
  return position + (entry >> 8) + (entry & 0x0f);
}

function skipBlock(data: DataView, start: number, { dc, ac, strides }: BlockCoding): number {
  let position = skipDc(data, start, dc);
  let coefficient = 1;
  while (coefficient < COEFFICIENTS) {
    const bits = peek(data, position);
    const stride = strides[bits >>> (32 - WINDOW)] ?? NO_STRIDE;
    if (coefficient + (stride >> 8) < COEFFICIENTS) {
      position += stride & (ENDS_BLOCK - 1);
      if (stride & ENDS_BLOCK) return position;
      coefficient += stride >> 8;
    } else {
      // A full block has no end code, so near the end the window may reach into the next one.
      const entry = ac.read(bits);
      position += (entry >> 8) + (entry & 0x0f);
      if (endsBlock(entry & 0xff)) return position;
      coefficient += ((entry >> 4) & 0x0f) + 1;
    }
  }
  if (coefficient > COEFFICIENTS) throw damaged('coefficient outside its block');
  return position;
}

function endsBlock(symbol: number): boolean {
  return (symbol & 0x0f) === 0 && symbol !== SIXTEEN_ZEROS;
}
