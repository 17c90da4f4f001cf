import { ByteReader } from '../bytes';
import { checkPieceCount } from '../limits';
import { damaged } from '../refusal';
import { COEFFICIENTS } from './frame';
import { HuffmanTable } from './huffman';
import { MARKER, writeSegment } from './segments';
import { STANDARD_HUFFMAN_TABLES } from './standard-tables';

interface Definition {
  /** With the leading byte that names its slot. */
  readonly bytes: Buffer;
  used: boolean;
}

/** The tables in force. A table is written out only if a scan uses it, since an unused one can hold anything. */
export class Tables {
  readonly #quantisation = new Map<number, Definition>();
  readonly #huffman = new Map<number, Definition>();
  #count = 0;

  constructor() {
    this.define(MARKER.huffmanTables, STANDARD_HUFFMAN_TABLES);
  }

  /** Reads a DQT or DHT segment. Returns a function that writes it back, to be called after the last scan. */
  define(marker: number, data: Buffer): () => Uint8Array[] {
    const definitions: Definition[] = [];
    for (const reader = new ByteReader(data); !reader.atEnd;) {
      checkPieceCount(++this.#count);
      const slot = data.readUInt8(reader.offset);
      if (slot & ~0x13) throw damaged('invalid table number');
      const isHuffman = marker === MARKER.huffmanTables;
      const length = isHuffman ? huffmanLength(reader.rest()) : 1 + COEFFICIENTS * (slot & 0x10 ? 2 : 1);
      const definition = { bytes: reader.take(length), used: false };
      if (isHuffman) this.#huffman.set(slot, definition);
      else this.#quantisation.set(slot & 0x0f, definition);
      definitions.push(definition);
    }
    return () => {
      const used = definitions.filter((definition) => definition.used).map((definition) => definition.bytes);
      return used.length === 0 ? [] : writeSegment(marker, ...used);
    };
  }

  useQuantisation(number: number): void {
    use(this.#quantisation.get(number));
  }

  useHuffman(kind: 'dc' | 'ac', number: number): HuffmanTable {
    return new HuffmanTable(use(this.#huffman.get(kind === 'ac' ? 0x10 | number : number)).subarray(1));
  }
}

function use(definition: Definition | undefined): Buffer {
  if (definition === undefined) throw damaged('missing table');
  definition.used = true;
  return definition.bytes;
}

function huffmanLength(table: Buffer): number {
  const symbols = table.subarray(1, 17).reduce((sum, count) => sum + count, 0);
  if (symbols > 256) throw damaged('invalid Huffman table');
  return 17 + symbols;
}
