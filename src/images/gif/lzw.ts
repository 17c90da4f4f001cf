import { damaged } from '../refusal';

const MAX_CODE_WIDTH = 12;
const TABLE_SIZE = 1 << MAX_CODE_WIDTH;

/**
 * Follows the codes of a frame until they have drawn every pixel, and ends the stream there.
 * Only the length of each table entry matters, so the cost follows the codes and not the pixels.
 */
export function trimLzw(stream: Buffer, rootWidth: number, pixels: number): Buffer {
  if (rootWidth < 2 || rootWidth > 8) throw damaged('invalid LZW code size');
  const clearCode = 1 << rootWidth;
  const endCode = clearCode + 1;
  const lengths = new Uint16Array(TABLE_SIZE).fill(1, 0, clearCode);
  let width = rootWidth + 1;
  let nextCode = endCode + 1;
  let previousLength = 0;
  let position = 0;

  for (let drawn = 0; drawn < pixels;) {
    const at = position >>> 3;
    const window = (stream[at] ?? 0) | ((stream[at + 1] ?? 0) << 8) | ((stream[at + 2] ?? 0) << 16);
    const code = (window >>> (position & 7)) & ((1 << width) - 1);
    position += width;
    if (code === endCode || position > stream.length * 8) throw damaged('too little pixel data');
    if (code === clearCode) {
      width = rootWidth + 1;
      nextCode = endCode + 1;
      previousLength = 0;
      continue;
    }
    if (previousLength > 0 && nextCode < TABLE_SIZE) {
      lengths[nextCode++] = previousLength + 1;
      if (nextCode === 1 << width && width < MAX_CODE_WIDTH) width++;
    }
    if (code >= nextCode) throw damaged('undefined LZW code');
    previousLength = lengths[code] ?? 0;
    drawn += previousLength;
  }
  return endAt(stream, position, endCode, width);
}

function endAt(stream: Buffer, position: number, endCode: number, width: number): Buffer {
  const wholeBytes = position >>> 3;
  const spareBits = position & 7;
  const tailLength = Math.ceil((spareBits + width) / 8);
  const tail = ((stream[wholeBytes] ?? 0) & ((1 << spareBits) - 1)) | (endCode << spareBits);
  const ended = Buffer.alloc(wholeBytes + tailLength);
  stream.copy(ended, 0, 0, wholeBytes);
  ended.writeUIntLE(tail, wholeBytes, tailLength);
  return ended;
}
