import { ByteReader, latin1, totalLength } from '../bytes';
import { checkPieceCount } from '../limits';

export interface Chunk {
  readonly type: string;
  readonly data: Buffer;
}

/** Reads the chunks of one file, counting those inside frames too. */
export class ChunkReader {
  #count = 0;

  read(bytes: Buffer): Chunk[] {
    const chunks: Chunk[] = [];
    for (const reader = new ByteReader(bytes); !reader.atEnd;) {
      checkPieceCount(++this.#count);
      const head = reader.take(8);
      const data = reader.take(head.readUInt32LE(4));
      reader.offset += data.length % 2;
      chunks.push({ type: head.toString('latin1', 0, 4), data });
    }
    return chunks;
  }
}

export function findChunk(chunks: readonly Chunk[], type: string): Buffer | undefined {
  return chunks.find((chunk) => chunk.type === type)?.data;
}

export function writeChunk(type: string, data: readonly Uint8Array[]): Uint8Array[] {
  const length = totalLength(data);
  const head = Buffer.alloc(8);
  head.set(latin1(type));
  head.writeUInt32LE(length, 4);
  return [head, ...data, new Uint8Array(length % 2)];
}
