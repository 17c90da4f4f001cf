import type { Picture, Size } from '../picture';
import { damaged } from '../refusal';
import type { WorkBudget } from './bit-reader';
import { type Chunk, findChunk, writeChunk } from './chunks';
import { LOSSLESS_HEADER_LENGTH, losslessLength, readLosslessHeader } from './lossless';
import { readLossyHeader } from './lossy';

const ALPHA_COMPRESSED = 0x01;
const ALPHA_RESERVED = 0xe2;

export function isBitmap({ type }: Chunk): boolean {
  return type === 'VP8 ' || type === 'VP8L';
}

/** Rewrites the one picture among the chunks of a still file or of a frame, with its transparency. */
export function cleanBitmap(chunks: readonly Chunk[], budget: WorkBudget): Picture {
  const [picture, second] = chunks.filter(isBitmap);
  if (picture === undefined) throw damaged('no picture');
  if (second !== undefined) throw damaged('second frame');
  const { type, data } = picture;
  if (type === 'VP8L') {
    const header = readLosslessHeader(data);
    const length = LOSSLESS_HEADER_LENGTH + losslessLength(data.subarray(LOSSLESS_HEADER_LENGTH), header, budget);
    return { ...header, parts: writeChunk(type, [data.subarray(0, length)]) };
  }
  const size = readLossyHeader(data);
  const alpha = findChunk(chunks.slice(0, chunks.indexOf(picture)), 'ALPH');
  const alphaParts = alpha ? writeChunk('ALPH', [trimAlpha(alpha, size, budget)]) : [];
  return { ...size, parts: [...alphaParts, ...writeChunk(type, [data])] };
}

function trimAlpha(data: Buffer, size: Size, budget: WorkBudget): Buffer {
  const flags = data[0] ?? 0;
  if (flags & ALPHA_RESERVED) throw damaged('invalid alpha header');
  const length =
    1 + (flags & ALPHA_COMPRESSED ? losslessLength(data.subarray(1), size, budget) : size.width * size.height);
  if (length > data.length) throw damaged('too little pixel data');
  return data.subarray(0, length);
}
