import { ByteReader } from '../bytes';
import { checkPieceCount } from '../limits';
import type { Size } from '../picture';
import { damaged, truncated } from '../refusal';

/** HEIC and AVIF are both HEIF files, which are boxes inside boxes. */
export interface Box {
  type: string;
  data: Buffer;
}

export interface Heif {
  /** The size of each picture, tile and track in the file. */
  sizes: Size[];
  /** Those of the main picture, in the order in which they apply. */
  properties: Box[];
  /** Its colour boxes, which some cameras give only to its tiles. */
  colours: Buffer[];
  isAnimated: boolean;
}

const VERSION_AND_FLAGS = 4;

/** Reads what is said about the pictures, and decodes none. */
export function readHeif(file: Buffer): Heif {
  const top = boxesIn(file);
  const meta = inside(top, 'meta', VERSION_AND_FLAGS);
  const all = inside(inside(meta, 'iprp'), 'ipco');
  const tracks = named(inside(top, 'moov'), 'trak').flatMap((track) => named(boxesIn(track), 'tkhd'));
  const sizes = [
    ...named(all, 'ispe').map((data) => sizeAt(data.subarray(VERSION_AND_FLAGS), 1)),
    ...tracks.map((data) => sizeAt(data.subarray(-8), 0x10000)).filter(({ width }) => width > 0),
  ];
  if (sizes.length === 0) throw damaged('no picture');
  const properties = mainIndexes(meta).flatMap((index) => all[index - 1] ?? []);
  const own = named(properties, 'colr');
  const colours = own.length > 0 ? own : named(all, 'colr').slice(0, 1);
  return { sizes, properties, colours, isAnimated: tracks.length > 0 };
}

const named = (boxes: readonly Box[], name: string) => boxes.flatMap(({ type, data }) => (type === name ? [data] : []));

const inside = (boxes: readonly Box[], name: string, skipped = 0) =>
  boxesIn(named(boxes, name)[0]?.subarray(skipped) ?? Buffer.alloc(0));

const uint = (reader: ByteReader, length: number) => reader.take(length).readUIntBE(0, length);

function sizeAt(data: Buffer, unit: number): Size {
  const reader = new ByteReader(data);
  return { width: uint(reader, 4) / unit, height: uint(reader, 4) / unit };
}

function boxesIn(bytes: Buffer): Box[] {
  const boxes: Box[] = [];
  for (const reader = new ByteReader(bytes); reader.rest().length >= 8;) {
    checkPieceCount(boxes.length);
    const [start, short, type] = [reader.offset, uint(reader, 4), reader.take(4).toString('latin1')];
    const length = short === 1 ? Number(reader.take(8).readBigUInt64BE()) : short || bytes.length - start;
    if (start + length < reader.offset || start + length > bytes.length) {
      if (/^(meta|moov|mdat)$/.test(type)) throw truncated();
      // Phones put trailers of their own after the last box.
      break;
    }
    boxes.push({ type, data: reader.take(start + length - reader.offset) });
  }
  return boxes;
}

/** Which properties are the main picture's, counted from 1. */
function mainIndexes(meta: readonly Box[]): number[] {
  const [[primary], [associations]] = [named(meta, 'pitm'), named(inside(meta, 'iprp'), 'ipma')];
  if (!primary || !associations) return [];
  const main = uint(new ByteReader(primary, VERSION_AND_FLAGS), primary[0] === 0 ? 2 : 4);
  const reader = new ByteReader(associations);
  const [idLength, indexLength] = [reader.byte() === 0 ? 2 : 4, uint(reader, 3) & 1 ? 2 : 1];
  for (let left = uint(reader, 4); left > 0; left--) {
    const id = uint(reader, idLength);
    // The top bit says whether the property is essential.
    const indexes = Array.from({ length: reader.byte() }, () => uint(reader, indexLength) % 2 ** (8 * indexLength - 1));
    if (id === main) return indexes;
  }
  return [];
}
