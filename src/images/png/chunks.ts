import { crc32 } from 'node:zlib';
import { type ByteReader, latin1, totalLength, uint32BE } from '../bytes';
import { checkPieceCount } from '../limits';
import { damaged } from '../refusal';

export interface Chunk {
  readonly type: string;
  readonly data: Buffer;
}

const CRITICAL = /^[A-Z]/;
const ANIMATION = /^(?:acTL|fcTL|fdAT)$/;

/** The chunks before IEND. An optional chunk with a wrong checksum is left out, as viewers leave it out. */
export function readChunks(reader: ByteReader): Chunk[] {
  const chunks: Chunk[] = [];
  for (let count = 1; ; count++) {
    checkPieceCount(count);
    const head = reader.take(8);
    const type = head.toString('latin1', 4);
    if (!/^[A-Za-z]{4}$/.test(type)) throw damaged('invalid chunk name');
    const data = reader.take(head.readUInt32BE(0));
    if (reader.take(4).readUInt32BE(0) !== checksum(type, [data])) {
      if (isCritical(type) || ANIMATION.test(type)) throw damaged('wrong chunk checksum');
      continue;
    }
    if (type === 'IEND') return chunks;
    chunks.push({ type, data });
  }
}

export function isCritical(type: string): boolean {
  return CRITICAL.test(type);
}

export function writeChunk(type: string, ...data: Uint8Array[]): Uint8Array[] {
  return [uint32BE(totalLength(data)), latin1(type), ...data, uint32BE(checksum(type, data))];
}

function checksum(type: string, data: readonly Uint8Array[]): number {
  // zlib starts over when it is handed an empty buffer that has no memory behind it.
  return data.reduce((sum, part) => (part.length === 0 ? sum : crc32(part, sum)), crc32(type));
}
