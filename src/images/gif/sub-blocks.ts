import type { ByteReader } from '../bytes';

const MAX_LENGTH = 255;

/** Joins a run of length-prefixed blocks. Measures first, since a hostile file can hold millions of them. */
export function readSubBlocks(reader: ByteReader): Buffer {
  const { bytes, offset: start } = reader;
  let total = 0;
  for (let length = reader.byte(); length > 0; length = reader.byte()) {
    reader.offset += length;
    total += length;
  }
  const joined = Buffer.alloc(total);
  for (let from = start, to = 0; to < total;) {
    const end = to + (bytes[from++] ?? 0);
    while (to < end) joined[to++] = bytes[from++] ?? 0;
  }
  return joined;
}

export function writeSubBlocks(data: Buffer): Buffer {
  const blocks = Buffer.alloc(data.length + Math.ceil(data.length / MAX_LENGTH) + 1);
  for (let from = 0, to = 0; from < data.length; from += MAX_LENGTH, to += MAX_LENGTH + 1) {
    blocks[to] = data.copy(blocks, to + 1, from, from + MAX_LENGTH);
  }
  return blocks;
}
