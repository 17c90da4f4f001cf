import { crc32, deflateSync, inflateSync } from 'node:zlib';
import { describe, expect, test, vi } from 'vitest';
import { inspect, minimalExif } from './inspect';
import { SRGB } from './profiles';
import { be, brokenRule, bytes, clean, patched, type Piece, refusal, repeat, SECRET } from './support';

vi.mock('node:zlib', async (original) => {
  const zlib = await original<typeof import('node:zlib')>();
  return { ...zlib, inflateSync: vi.fn(zlib.inflateSync) };
});

function chunk(type: string, ...data: Piece[]) {
  const body = bytes(type, ...data);
  return bytes(be(body.length - 4, 4), body, be(crc32(body), 4));
}
const png = (...chunks: Buffer[]) => bytes('\x89PNG\r\n\x1a\n', ...chunks, chunk('IEND'));
const header = ({ width = 2, height = 2, depth = 8, colour = 0, interlace = 0 } = {}) =>
  chunk('IHDR', be(width, 4), be(height, 4), [depth, colour, 0, 0, interlace]);
const pixels = (...raw: Piece[]) => chunk('IDAT', deflateSync(bytes(...raw)));
const wrongChecksum = (whole: Buffer) => patched(whole, whole.length - 4, 'XXXX');
const animation = (frames: number, extra = '') => chunk('acTL', be(frames, 4), be(0, 4), extra);
const control = (sequence: number, { size = 2, left = 0, extra = '' } = {}) =>
  chunk('fcTL', be(sequence, 4), be(size, 4), be(size, 4), be(left, 4), be(0, 4), [0, 1, 0, 10, 0, 0], extra);
const profile = (name: string, data: Buffer, extra = '') => chunk('iCCP', name, [0, 0], deflateSync(data), extra);

const ROWS = [0, 1, 0, 0, 0, 1];
const STREAM = deflateSync(bytes(ROWS));
const GREY = header();
const INDEXED = header({ colour: 3, depth: 1 });
const PIXELS = pixels(ROWS);
const PALETTE = chunk('PLTE', [0, 0, 0, 9, 9, 9]);
const INDEXES = pixels([0, 0, 0, 0]);
const frameData = (sequence: number, extra = '') => chunk('fdAT', be(sequence, 4), STREAM, extra);

describe('a PNG is refused', () => {
  const manyFrames = Array.from({ length: 10_001 }, (_, index) => control(index));
  test.each([
    ['no PNG header', png(chunk('IHDR', GREY.subarray(8, -4), SECRET), PIXELS)],
    ['zero width or height', png(header({ height: 0 }), pixels())],
    ['invalid colour type or depth', png(header({ depth: 7 }), PIXELS)],
    ['unknown PNG method', png(header({ interlace: 2 }), PIXELS)],
    ['invalid chunk name', png(GREY, chunk('a1b2'), PIXELS)],
    ['wrong chunk checksum', png(GREY, wrongChecksum(PIXELS))],
    ['wrong chunk checksum', png(GREY, wrongChecksum(animation(1)), control(0), PIXELS)],
    ['unknown critical chunk', png(GREY, chunk('DATA', SECRET), PIXELS)],
    ['no picture', png(GREY)],
    ['no palette', png(INDEXED, INDEXES)],
    ['wrong palette length', png(INDEXED, chunk('PLTE', SECRET), INDEXES)],
    ['interrupted pixel data', png(GREY, PIXELS, chunk('tEXt', SECRET), chunk('IDAT'))],
    ['more pixel data than the picture holds', png(GREY, pixels(ROWS, SECRET))],
    ['more pixel data than the picture holds', png(GREY, pixels(Buffer.alloc(20_000_000)))],
    ['too little pixel data', png(GREY, pixels(ROWS.slice(0, -1)))],
    ['unknown row filter', png(GREY, pixels([0, 1, 0, 5, 0, 1]))],
    [
      'unknown row filter',
      png(header({ width: 999, height: 2000 }), pixels(Buffer.alloc(1_999_000), repeat(bytes([5]), 1000))),
    ],
    ['pixel data does not inflate', png(GREY, chunk('IDAT', STREAM.subarray(0, -4)))],
    ['pixel data does not inflate', png(GREY, chunk('IDAT', wrongChecksum(STREAM)))],
    ['image.too-large', png(header({ width: 16_000, height: 16_000 }), PIXELS)],
    ['too much pixel data', png(header({ width: 15_000, height: 15_000, depth: 16, colour: 6 }), PIXELS)],
    ['too many pieces', png(GREY, repeat(chunk('teXt'), 200_000), PIXELS)],
    ['frames out of sequence', png(GREY, animation(1), PIXELS, control(0), frameData(2))],
    ['frame data without a frame', png(GREY, animation(1), control(0), PIXELS, frameData(1))],
    ['first frame is not full size', png(GREY, animation(1), control(0, { size: 1 }), PIXELS)],
    ['frame outside the canvas', png(GREY, animation(1), PIXELS, control(0, { left: 1 }), frameData(1))],
    ['invalid frame control', png(GREY, animation(1), control(0, { extra: SECRET }), PIXELS)],
    ['wrong frame count', png(GREY, animation(1), control(0), PIXELS, control(1), frameData(2))],
    ['wrong frame count', png(GREY, animation(1, SECRET), control(0), PIXELS)],
    ['pixel data does not inflate', png(GREY, animation(1), PIXELS, control(0), chunk('fdAT', be(1, 4), SECRET))],
    ['image.too-large', png(GREY, animation(10_001), PIXELS, ...manyFrames)],
  ])('for: %s', async (rule, file) => {
    expect(await brokenRule(file)).toBe(rule);
  });

  test("by name when it is Apple's variant", async () => {
    expect((await refusal(png(chunk('CgBI', be(0, 4)), GREY, PIXELS)))?.message).toContain('CgBI');
  });
});

describe('a PNG loses', () => {
  test.each(['gAMA', 'cHRM', 'sRGB', 'cICP', 'mDCV', 'cLLI', 'pHYs', 'sBIT', 'bKGD', 'tRNS', 'iCCP', 'eXIf', 'PLTE'])(
    'text in a %s chunk',
    async (type) => {
      expect(await clean(png(GREY, chunk(type, SECRET, '..'), PIXELS))).toEqual(png(GREY, PIXELS));
    },
  );

  const gamma = chunk('gAMA', be(45_455, 4));
  const animated = (extra = '') => png(GREY, animation(2), control(0), PIXELS, control(1), frameData(2, extra));
  const indexed = png(INDEXED, PALETTE, INDEXES);
  test.each([
    ['a repeated setting', png(GREY, gamma, chunk('gAMA', 'TEXT'), PIXELS), png(GREY, gamma, PIXELS)],
    ['a setting after the pixels', png(GREY, PIXELS, gamma), png(GREY, PIXELS)],
    ['a setting with a wrong checksum', png(GREY, wrongChecksum(gamma), PIXELS), png(GREY, PIXELS)],
    ['a chunk after the stream ends', png(GREY, PIXELS, chunk('IDAT', SECRET)), png(GREY, PIXELS)],
    ['data in the end chunk', png(GREY, PIXELS, chunk('IEND', SECRET)).subarray(0, -12), png(GREY, PIXELS)],
    ['frames that nothing announces', png(GREY, PIXELS, animation(1), control(0), frameData(1)), png(GREY, PIXELS)],
    ["data after a frame's stream", animated(SECRET), animated()],
    [
      'colours that no index can reach',
      png(INDEXED, chunk('PLTE', [0, 0, 0, 9, 9, 9], SECRET, '..'), INDEXES),
      indexed,
    ],
    ['transparency for more colours than it has', png(INDEXED, PALETTE, chunk('tRNS', SECRET), INDEXES), indexed],
  ])('%s', async (_, file, expected) => {
    expect(await clean(file)).toEqual(expected);
  });

  test('a profile that is a decompression bomb, without inflating all of it', async () => {
    expect(await clean(png(GREY, profile('bomb', Buffer.alloc(20_000_000)), PIXELS))).toEqual(png(GREY, PIXELS));
    expect(vi.mocked(inflateSync).mock.results.at(-1)?.value.code).toBe('ERR_BUFFER_TOO_LARGE');
  });

  test("a profile's name, and what follows the profile and its stream", async () => {
    const output = await clean(png(GREY, profile(SECRET, bytes(SRGB, SECRET), SECRET), PIXELS));
    expect(output.includes(SECRET)).toBe(false);
    expect(inspect(output, 'png').profile).toEqual(SRGB);
  });
});

describe('a PNG keeps', () => {
  test.each([
    ['its colour settings', png(GREY, chunk('cICP', [1, 13, 0, 1]), chunk('sRGB', [0]), chunk('sBIT', [5]), PIXELS)],
    ['a transparent grey', png(GREY, chunk('tRNS', [0, 1]), chunk('bKGD', [0, 9]), PIXELS)],
    ['a transparent palette entry', png(INDEXED, PALETTE, chunk('tRNS', [0]), INDEXES)],
    ['interlacing', png(header({ interlace: 1 }), pixels([0, 9], [0, 9], [0, 9, 9]))],
    ['an orientation after the pixels', png(GREY, PIXELS, chunk('eXIf', minimalExif(6)))],
  ])('%s', async (_, file) => {
    expect(await clean(file)).toEqual(file);
  });
});
