import { hasText } from '../bytes';
import { checkSize } from '../limits';
import type { Size } from '../picture';
import { damaged } from '../refusal';

const HEADER_LENGTH = 10;
const NOT_KEY_FRAME = 0x01;
const SHOWN = 0x10;
const LAST_PROFILE = 3;

/** Checks the plain header of a VP8 frame. The arithmetic-coded data after it is not followed. */
export function readLossyHeader(data: Buffer): Size {
  if (data.length < HEADER_LENGTH || !hasText(data, '\x9d\x01\x2a', 3)) throw damaged('no VP8 header');
  const tag = data.readUIntLE(0, 3);
  if (tag & NOT_KEY_FRAME || !(tag & SHOWN) || ((tag >> 1) & 7) > LAST_PROFILE) throw damaged('not a VP8 key frame');
  const firstPartition = tag >> 5;
  if (firstPartition === 0 || HEADER_LENGTH + firstPartition >= data.length) throw damaged('wrong partition length');
  const size = { width: data.readUInt16LE(6) & 0x3fff, height: data.readUInt16LE(8) & 0x3fff };
  checkSize(size);
  return size;
}
