import { ByteReader, hasText, latin1 } from '../bytes';
import { cleanProfile } from '../icc';
import { checkPieceCount, checkSize, FrameTally } from '../limits';
import type { Picture } from '../picture';
import { damaged } from '../refusal';
import { checkTrailer } from '../trailer';
import { trimLzw } from './lzw';
import { readSubBlocks, writeSubBlocks } from './sub-blocks';

const BLOCK = { padding: 0x00, extension: 0x21, frame: 0x2c, end: 0x3b } as const;
const EXTENSION = { plainText: 0x01, control: 0xf9, application: 0xff } as const;
const LOOP = 'NETSCAPE2.0';
const LOOP_ALIAS = 'ANIMEXTS1.0';
const PROFILE = 'ICCRGBG1012';

export function cleanGif(file: Buffer): Picture {
  const reader = new ByteReader(file);
  const header = reader.take(13);
  const size = { width: header.readUInt16LE(6), height: header.readUInt16LE(8) };
  checkSize(size);
  const globalPalette = readPalette(reader, header.readUInt8(10));
  const tally = new FrameTally(size);
  const applications = new Map<string, Buffer>();
  const frames: Uint8Array[] = [];
  let control: Buffer | undefined;

  for (let count = 1, block = reader.byte(); block !== BLOCK.end; count++, block = reader.byte()) {
    checkPieceCount(count);
    if (block === BLOCK.frame) {
      if (control) frames.push(Uint8Array.of(BLOCK.extension, EXTENSION.control), writeSubBlocks(control));
      control = undefined;
      frames.push(...cleanFrame(reader, tally, globalPalette));
    } else if (block === BLOCK.extension) {
      const label = reader.byte();
      const data = readSubBlocks(reader);
      if (label === EXTENSION.control) control = cleanControl(data);
      // A control belongs to whatever is drawn next, and text is dropped.
      if (label === EXTENSION.plainText) control = undefined;
      if (label === EXTENSION.application) noteApplication(data, applications);
    } else if (block !== BLOCK.padding) {
      throw damaged('unknown GIF block');
    }
  }
  if (tally.count === 0) throw damaged('no picture');
  checkTrailer(reader.rest());

  const extensions = [...applications].flatMap(([name, data]) => [
    Uint8Array.of(BLOCK.extension, EXTENSION.application, name.length),
    latin1(name),
    writeSubBlocks(data),
  ]);
  return { ...size, parts: [header, globalPalette, ...extensions, ...frames, Uint8Array.of(BLOCK.end)] };
}

function readPalette(reader: ByteReader, flags: number): Buffer {
  return reader.take(flags & 0x80 ? 3 * (2 << (flags & 0x07)) : 0);
}

function cleanFrame(reader: ByteReader, tally: FrameTally, globalPalette: Buffer): Uint8Array[] {
  const descriptor = reader.take(9);
  const width = descriptor.readUInt16LE(4);
  const height = descriptor.readUInt16LE(6);
  tally.add({ left: descriptor.readUInt16LE(0), top: descriptor.readUInt16LE(2), width, height });
  const palette = readPalette(reader, descriptor.readUInt8(8));
  if (palette.length + globalPalette.length === 0) throw damaged('no palette');
  const rootWidth = reader.byte();
  const stream = trimLzw(readSubBlocks(reader), rootWidth, width * height);
  return [Uint8Array.of(BLOCK.frame), descriptor, palette, Uint8Array.of(rootWidth), writeSubBlocks(stream)];
}

/** Disposal, delay and the transparent colour. */
function cleanControl(data: Buffer): Buffer {
  if (data.length < 4) throw damaged('invalid frame control');
  return data.subarray(0, 4);
}

function noteApplication(data: Buffer, kept: Map<string, Buffer>): void {
  const body = data.subarray(LOOP.length);
  if ((hasText(data, LOOP) || hasText(data, LOOP_ALIAS)) && body.length >= 3 && body[0] === 1) {
    kept.set(LOOP, body.subarray(0, 3));
  } else if (hasText(data, PROFILE) && !kept.has(PROFILE)) {
    const profile = cleanProfile(body);
    if (profile) kept.set(PROFILE, profile);
  }
}
