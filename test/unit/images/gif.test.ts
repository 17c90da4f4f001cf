import { describe, expect, test } from 'vitest';
import { SRGB } from './profiles';
import { brokenRule, bytes, clean, type Field, le, lowBitsFirst, type Piece, repeat, SECRET } from './support';

function blocks(...data: Piece[]) {
  const pieces =
    bytes(...data)
      .toString('latin1')
      .match(/.{1,255}/gs) ?? [];
  return bytes(...pieces.map((piece) => bytes([piece.length], piece)), [0]);
}
const screen = (width: number, height: number) =>
  bytes('GIF89a', le(width, 2), le(height, 2), [0x80, 0, 0], Buffer.alloc(6));
const gif = (...pieces: Piece[]) => bytes(screen(2, 1), ...pieces, ';');
const codes = (...values: number[]) => lowBitsFirst(values.map((value): Field => [value, 3]));
const [CLEAR, END] = [4, 5];
const STREAM = codes(CLEAR, 0, 1, END);
const frame = (stream: Buffer, { left = 0, width = 2, height = 1, rootWidth = 2 } = {}) =>
  bytes(',', le(left, 2), le(0, 2), le(width, 2), le(height, 2), [0, rootWidth], blocks(stream));
const FRAME = frame(STREAM);
const control = (delay: number, extra = '') => bytes([0x21, 0xf9], blocks([1, delay, 0, 1], extra));
const application = (name: string, ...data: Piece[]) => bytes([0x21, 0xff, 11], name, blocks(...data));
const loop = (extra = '') => application('NETSCAPE2.0', [1, 3, 0], extra);

/** One colour in as few codes as LZW allows. */
function flat(pixels: number) {
  const fields: Field[] = [[0, 3]];
  for (let drawn = 1, next = 6; drawn < pixels; next++) {
    const code = Math.min(next, 4095);
    fields.push([code, code.toString(2).length]);
    drawn += code - 4;
  }
  return lowBitsFirst(fields);
}

describe('a GIF is refused', () => {
  const huge = frame(flat(15_000 ** 2), { width: 15_000, height: 15_000 });
  test.each([
    ['image.truncated', gif(FRAME).subarray(0, -1)],
    ['unknown GIF block', gif(FRAME, SECRET)],
    ['no picture', gif(loop())],
    ['no palette', bytes('GIF89a', le(2, 2), le(1, 2), [0, 0, 0], FRAME, ';')],
    ['invalid frame control', gif([0x21, 0xf9], blocks([0]), FRAME)],
    ['frame outside the canvas', gif(frame(STREAM, { left: 1 }))],
    ['zero width or height', gif(frame(STREAM, { width: 0 }))],
    ['invalid LZW code size', gif(frame(STREAM, { rootWidth: 12 }))],
    ['too little pixel data', gif(frame(codes(CLEAR, 0, END, 0)))],
    ['too little pixel data', gif(frame(codes(CLEAR, 0)))],
    ['undefined LZW code', gif(frame(codes(CLEAR, 0, 7, 1, END)))],
    ['image.too-large', bytes(screen(65_000, 65_000), FRAME, ';')],
    ['image.too-large', gif(repeat(FRAME, 10_001))],
    ['too many pixels in all frames', bytes(screen(15_000, 15_000), repeat(huge, 30), ';')],
    ['too many pieces', gif(repeat(bytes([0x21, 0xfe, 0]), 200_000), FRAME)],
  ])('for: %s (%#)', async (rule, file) => {
    expect(await brokenRule(file)).toBe(rule);
  });
});

describe('a GIF loses', () => {
  test.each([
    ['data after the end code', gif(frame(bytes(STREAM, SECRET))), gif(FRAME)],
    ['codes after the last pixel', gif(frame(bytes(codes(CLEAR, 0, 1, 1), SECRET))), gif(FRAME)],
    ['the tail of a frame control', gif(control(5, SECRET), FRAME), gif(control(5), FRAME)],
    ['controls that apply to no frame', gif(control(1), control(5), FRAME, control(2)), gif(control(5), FRAME)],
    ['the tail of a loop count', gif(loop(SECRET), FRAME), gif(loop(), FRAME)],
    ['plain text, with its control', gif(control(5), [0x21, 0x01], blocks(SECRET), FRAME), gif(FRAME)],
    ['text that claims to be a profile', gif(application('ICCRGBG1012', SECRET), FRAME), gif(FRAME)],
    ['padding between blocks', gif(FRAME, [0]), gif(FRAME)],
  ])('%s', async (_, file, expected) => {
    expect(await clean(file)).toEqual(expected);
  });
});

describe('a GIF keeps', () => {
  test.each([
    ['its loop count and the timing of each frame', gif(loop(), control(5), FRAME, FRAME, control(9), FRAME)],
    ['its colour profile', gif(application('ICCRGBG1012', SRGB), FRAME)],
    ['10,000 frames', gif(repeat(FRAME, 10_000))],
  ])('%s', async (_, file) => {
    expect((await clean(file)).equals(file)).toBe(true);
  });
});
