import { damaged, truncated } from '../refusal';
import { type HuffmanTable, peek, SIXTEEN_ZEROS } from './huffman';
import type { Walk } from './intervals';
import { skipDc } from './sequential';

export interface Band {
  readonly from: number;
  readonly to: number;
}

export function firstDcWalk(unit: readonly HuffmanTable[]): Walk {
  return (data, start, end, _first, count) => {
    let position = start;
    for (let left = count; left > 0; left--) {
      for (const dc of unit) position = skipDc(data, position, dc);
      if (position > end) throw truncated();
    }
    return position;
  };
}

/** One more bit for each block. */
export function refiningDcWalk(blocksPerUnit: number): Walk {
  return (_data, start, end, _first, count) => {
    const position = start + count * blocksPerUnit;
    if (position > end) throw truncated();
    return position;
  };
}

export function firstAcWalk(ac: HuffmanTable, { from, to }: Band, nonZero: Int32Array): Walk {
  return (data, start, end, first, count) => {
    let position = start;
    for (let block = first; block < first + count; block++) {
      for (let coefficient = from; coefficient <= to; coefficient++) {
        const entry = ac.read(peek(data, position));
        const zeros = (entry >> 4) & 0x0f;
        const size = entry & 0x0f;
        position += (entry >> 8) + size;
        if (size === 0 && (entry & 0xff) !== SIXTEEN_ZEROS) {
          block += endedBlocks(data, position, zeros) - 1;
          position += zeros;
          break;
        }
        coefficient += zeros;
        if (coefficient > to) throw damaged('coefficient outside its block');
        if (size > 0) mark(nonZero, block, coefficient);
      }
      if (position > end) throw truncated();
    }
    return position;
  };
}

/** Besides its codes, a refining scan has one bare bit for each coefficient that was already non-zero. */
export function refiningAcWalk(ac: HuffmanTable, { from, to }: Band, nonZero: Int32Array): Walk {
  return (data, start, end, first, count) => {
    let position = start;
    let ended = 0;
    for (let block = first; block < first + count; block++) {
      const low = nonZero[2 * block] ?? 0;
      const high = nonZero[2 * block + 1] ?? 0;
      let coefficient = from;
      while (ended === 0 && coefficient <= to) {
        const entry = ac.read(peek(data, position));
        const zeros = (entry >> 4) & 0x0f;
        const size = entry & 0x0f;
        position += (entry >> 8) + size;
        if (size === 0 && (entry & 0xff) !== SIXTEEN_ZEROS) {
          ended = endedBlocks(data, position, zeros);
          position += zeros;
          break;
        }
        const target = zeroAfter(low, high, coefficient, zeros);
        if (size > 1 || target > to) throw damaged('coefficient outside its block');
        position += target - coefficient - zeros;
        if (size > 0) mark(nonZero, block, target);
        coefficient = target + 1;
      }
      if (ended > 0) {
        position += countBits(low & bitsFrom(coefficient) & ~bitsFrom(to + 1));
        position += countBits(high & bitsFrom(coefficient - 32) & ~bitsFrom(to + 1 - 32));
        ended--;
      }
      if (position > end) throw truncated();
    }
    return position;
  };
}

/** How many blocks, this one included, an end-of-band code covers. */
function endedBlocks(data: DataView, position: number, extraBits: number): number {
  return extraBits === 0 ? 1 : (1 << extraBits) + (peek(data, position) >>> (32 - extraBits));
}

function mark(nonZero: Int32Array, block: number, coefficient: number): void {
  const half = 2 * block + (coefficient >> 5);
  nonZero[half] = (nonZero[half] ?? 0) | (1 << (coefficient & 31));
}

/** The first zero coefficient at or after `from` once `skip` zeros are passed; 64 if there is none. */
function zeroAfter(low: number, high: number, from: number, skip: number): number {
  let left = skip;
  let zeros = ~low & bitsFrom(from);
  for (; zeros !== 0 && left > 0; left--) zeros &= zeros - 1;
  if (zeros !== 0) return lowestBit(zeros);
  zeros = ~high & bitsFrom(from - 32);
  for (; zeros !== 0 && left > 0; left--) zeros &= zeros - 1;
  return zeros === 0 ? 64 : 32 + lowestBit(zeros);
}

function bitsFrom(index: number): number {
  if (index >= 32) return 0;
  return index <= 0 ? -1 : -1 << index;
}

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

function countBits(bits: number): number {
  let count = 0;
  for (let left = bits; left !== 0; left &= left - 1) count++;
  return count;
}
