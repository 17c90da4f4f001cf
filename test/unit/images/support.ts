import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ImageRefused, validateImage } from '../../../src/images/validate';

export const FIXTURES = fileURLToPath(new URL('../../fixtures/images', import.meta.url));
export const SECRET = 'DUMMY-PRIVATE';

export type Piece = string | number[] | Uint8Array;

export const fixture = (name: string) => readFileSync(join(FIXTURES, name));

export const bytes = (...pieces: Piece[]) =>
  Buffer.concat(pieces.map((piece) => (typeof piece === 'string' ? Buffer.from(piece, 'latin1') : Buffer.from(piece))));

export const le = (value: number, length: number) =>
  Array.from({ length }, (_, index) => Math.floor(value / 256 ** index) % 256);
export const be = (value: number, length: number) => le(value, length).reverse();

export const repeat = (piece: Buffer, times: number) => Buffer.alloc(piece.length * times, piece);

export function patched(file: Buffer, offset: number, piece: Piece) {
  const copy = Buffer.from(file);
  copy.set(bytes(piece), offset);
  return copy;
}

/** A value and how many bits it takes. */
export type Field = [value: number, width: number];

/** Packs fields from the lowest bit up, as GIF and lossless WebP do. */
export function lowBitsFirst(fields: Field[]) {
  const bits = fields.flatMap(([value, width]) => Array.from({ length: width }, (_, bit) => (value >> bit) & 1));
  const packed = Buffer.alloc(Math.ceil(bits.length / 8));
  bits.forEach((bit, index) => (packed[index >> 3]! |= bit << (index & 7)));
  return packed;
}

export const clean = async (file: Uint8Array) => Buffer.from((await validateImage(file)).bytes);

export async function refusal(file: Uint8Array) {
  try {
    await validateImage(file);
    return undefined;
  } catch (error) {
    if (error instanceof ImageRefused) return error;
    throw error;
  }
}

/** The rule that a file breaks, so that a test cannot pass on some other guard's refusal. */
export async function brokenRule(file: Uint8Array) {
  const refused = await refusal(file);
  return refused ? (refused.detail ?? refused.code) : 'accepted';
}
