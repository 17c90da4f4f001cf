import { ByteReader, latin1 } from '../bytes';
import { orientationOnly } from '../exif';
import { cleanProfile } from '../icc';
import { checkSize, FrameTally } from '../limits';
import type { Picture, Size } from '../picture';
import { damaged } from '../refusal';
import { checkTrailer } from '../trailer';
import { WorkBudget } from './bit-reader';
import { cleanBitmap, isBitmap } from './bitmap';
import { type Chunk, ChunkReader, findChunk, writeChunk } from './chunks';

const FLAG = { animation: 0x02, exif: 0x08, alpha: 0x10, profile: 0x20 } as const;
const ANIMATION_LENGTH = 6;
const FRAME_HEADER_LENGTH = 16;

interface Context {
  readonly chunkReader: ChunkReader;
  readonly budget: WorkBudget;
}

export function cleanWebp(file: Buffer): Picture {
  const reader = new ByteReader(file);
  const body = reader.take(reader.take(8).readUInt32LE(4));
  const context = { chunkReader: new ChunkReader(), budget: new WorkBudget(file.length) };
  const [first, ...rest] = context.chunkReader.read(body.subarray('WEBP'.length));
  if (first === undefined) throw damaged('no picture');
  // Without a VP8X header, viewers read the first chunk and nothing else.
  const picture =
    first.type === 'VP8X' ? cleanExtended(first.data, rest, context) : cleanBitmap([first], context.budget);
  checkTrailer(reader.rest());
  return { ...picture, parts: writeChunk('RIFF', [latin1('WEBP'), ...picture.parts]) };
}

function cleanExtended(header: Buffer, chunks: readonly Chunk[], context: Context): Picture {
  if (header.length !== 10) throw damaged('invalid VP8X header');
  const flags = header.readUInt8(0);
  const canvas = readSize(header, 4);
  checkSize(canvas);
  const content =
    flags & FLAG.animation ? cleanAnimation(chunks, canvas, context) : cleanSized(chunks, canvas, context.budget);

  const foundProfile = findChunk(chunks, 'ICCP');
  const profile = foundProfile && cleanProfile(foundProfile);
  const foundExif = findChunk(chunks, 'EXIF');
  const exif = foundExif && orientationOnly(foundExif);
  const newFlags = (flags & (FLAG.animation | FLAG.alpha)) | (profile ? FLAG.profile : 0) | (exif ? FLAG.exif : 0);
  const parts = [
    ...writeChunk('VP8X', [Uint8Array.of(newFlags, 0, 0, 0), header.subarray(4)]),
    ...(profile ? writeChunk('ICCP', [profile]) : []),
    ...content.parts,
    ...(exif ? writeChunk('EXIF', [exif]) : []),
  ];
  return { ...canvas, parts };
}

function cleanAnimation(chunks: readonly Chunk[], canvas: Size, context: Context): Picture {
  const settings = findChunk(chunks, 'ANIM');
  if (settings === undefined || settings.length < ANIMATION_LENGTH || chunks.some(isBitmap)) {
    throw damaged('invalid animation');
  }
  const parts = writeChunk('ANIM', [settings.subarray(0, ANIMATION_LENGTH)]);
  const tally = new FrameTally(canvas);
  for (const { type, data } of chunks) {
    if (type !== 'ANMF') continue;
    const reader = new ByteReader(data);
    const header = reader.take(FRAME_HEADER_LENGTH);
    const size = readSize(header, 6);
    tally.add({ ...size, left: 2 * header.readUIntLE(0, 3), top: 2 * header.readUIntLE(3, 3) });
    const bitmap = cleanSized(context.chunkReader.read(reader.rest()), size, context.budget);
    const blendAndDispose = header.readUInt8(15) & 0x03;
    parts.push(...writeChunk('ANMF', [header.subarray(0, 15), Uint8Array.of(blendAndDispose), ...bitmap.parts]));
  }
  if (tally.count === 0) throw damaged('no picture');
  return { ...canvas, parts };
}

function cleanSized(chunks: readonly Chunk[], size: Size, budget: WorkBudget): Picture {
  const bitmap = cleanBitmap(chunks, budget);
  if (bitmap.width !== size.width || bitmap.height !== size.height) throw damaged('sizes disagree');
  return bitmap;
}

function readSize(data: Buffer, offset: number): Size {
  return { width: data.readUIntLE(offset, 3) + 1, height: data.readUIntLE(offset + 3, 3) + 1 };
}
