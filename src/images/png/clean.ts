import { ByteReader, latin1, uint32BE } from '../bytes';
import { orientationOnly } from '../exif';
import { LIMITS } from '../limits';
import type { Picture } from '../picture';
import { damaged, tooComplex } from '../refusal';
import { PNG_SIGNATURE } from '../sniff';
import { checkTrailer } from '../trailer';
import { type Chunk, isCritical, readChunks, writeChunk } from './chunks';
import { type Frames, readFrames } from './frames';
import { type Header, readHeader } from './header';
import { inflatedLength, trimPixelStream } from './pixels';
import { cleanSettings } from './settings';

export async function cleanPng(file: Buffer): Promise<Picture> {
  const reader = new ByteReader(file, PNG_SIGNATURE.length);
  const [first, ...chunks] = readChunks(reader);
  const header = readHeader(first);
  checkTrailer(reader.rest());
  if (chunks.some(({ type }) => isCritical(type) && type !== 'PLTE' && type !== 'IDAT')) {
    throw damaged('unknown critical chunk');
  }
  const pixelsAt = chunks.findIndex((chunk) => chunk.type === 'IDAT');
  if (pixelsAt < 0) throw damaged('no picture');

  const parts = [
    latin1(PNG_SIGNATURE),
    ...writeChunk('IHDR', header.data),
    ...cleanSettings(chunks.slice(0, pixelsAt), header),
    ...(await writeFrames(readFrames(chunks, pixelsAt, header), header)),
    ...lateOrientation(chunks, pixelsAt),
    ...writeChunk('IEND'),
  ];
  return { parts, width: header.width, height: header.height };
}

async function writeFrames({ animation, frames }: Frames, header: Header): Promise<Uint8Array[]> {
  const work = frames.reduce((sum, frame) => sum + inflatedLength(frame.box, header), 0);
  if (work > LIMITS.pngInflatedBytes) throw tooComplex('too much pixel data');

  const parts = animation ? writeChunk('acTL', animation) : [];
  let sequence = 0;
  for (const [index, { box, control, data }] of frames.entries()) {
    const stream = await trimPixelStream(Buffer.concat(data), box, header);
    if (control) parts.push(...writeChunk('fcTL', uint32BE(sequence++), control));
    parts.push(...(index === 0 ? writeChunk('IDAT', stream) : writeChunk('fdAT', uint32BE(sequence++), stream)));
  }
  return parts;
}

/** Viewers disagree on whether EXIF after the pixels counts, so it stays there and each shows what it showed. */
function lateOrientation(chunks: readonly Chunk[], pixelsAt: number): Uint8Array[] {
  const index = chunks.findIndex((chunk) => chunk.type === 'eXIf');
  const late = index > pixelsAt ? chunks[index] : undefined;
  const exif = late && orientationOnly(late.data);
  return exif ? writeChunk('eXIf', exif) : [];
}
