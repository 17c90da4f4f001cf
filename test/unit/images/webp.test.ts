import { describe, expect, test, vi } from 'vitest';
import { WorkBudget } from '../../../src/images/webp/bit-reader';
import { losslessLength } from '../../../src/images/webp/lossless';
import {
  brokenRule,
  bytes,
  clean,
  type Field,
  fixture,
  le,
  lowBitsFirst,
  patched,
  type Piece,
  repeat,
  SECRET,
} from './support';

function chunk(type: string, ...data: Piece[]) {
  const body = bytes(...data);
  return bytes(type, le(body.length, 4), body, Buffer.alloc(body.length % 2));
}
const webp = (...chunks: Buffer[]) => chunk('RIFF', 'WEBP', ...chunks);
const size = (width = 160, height = 120) => bytes(le(width - 1, 3), le(height - 1, 3));
const extended = (flags: number, canvas = size()) => chunk('VP8X', le(flags, 4), canvas);
const frame = (content: Buffer, left = 0) => chunk('ANMF', le(left, 3), le(0, 3), size(), le(100, 4), content);
const settings = (extra = '') => chunk('ANIM', [0, 0, 0, 0, 3, 0], extra);
const animated = (...frames: Buffer[]) => webp(extended(0x02), settings(), ...frames);

function firstChunk(name: string, type: string) {
  const file = fixture(`accept/${name}`);
  const start = file.indexOf(type) + 8;
  return file.subarray(start, start + file.readUInt32LE(start - 4));
}
const VP8 = firstChunk('lossy.webp', 'VP8 ');
const VP8L = firstChunk('lossless.webp', 'VP8L');
const ALPHA = firstChunk('lossy-alpha.webp', 'ALPH');
const LOSSY = chunk('VP8 ', VP8);
const withAlpha = (...data: Piece[]) => webp(extended(0x10), chunk('ALPH', ...data), LOSSY);

// The parts of a lossless stream, as bit fields.
const field = (value: number, width: number): Field[] => [[value, width]];
const NO = field(0, 1);
const YES = field(1, 1);
const lossless = (side: number, ...parts: Field[][]) =>
  webp(chunk('VP8L', [0x2f], lowBitsFirst([field(side - 1, 14), field(side - 1, 14), field(0, 4), ...parts].flat())));
const only = (symbol: number) => [YES, NO, YES, field(symbol, 8)].flat();
const group = ({ green = only(0), red = only(0) } = {}) => [green, red, only(0), only(0), only(0)].flat();
/** Starts a list of code lengths in which a 0 bit is the length 1 and a 1 bit is a run of zeros. */
const LENGTHS = [NO, field(0, 4), field(0, 3), field(1, 3), field(0, 3), field(1, 3)].flat();
const zeros = (count: number) => [YES, field(count - 11, 7)].flat();
const tokens = (count: number) => [YES, field(7, 3), field(count - 2, 16)].flat();
/** A 0 bit is a black pixel, and a 1 bit copies two pixels from the row above. */
const PIXEL_OR_COPY = [LENGTHS, tokens(4), NO, zeros(128), zeros(128), NO].flat();
const PLAIN = [NO, NO, NO].flat();
const tiled = (groupOfTiles: Field[]) => [NO, NO, YES, field(0, 3), NO, groupOfTiles].flat();
const SUBTRACT_GREEN = [YES, field(2, 2)].flat();

describe('a WebP is refused', () => {
  const copying = group({ green: PIXEL_OR_COPY });
  test.each([
    ['no picture', webp()],
    ['no picture', webp(extended(0))],
    ['no picture', animated()],
    ['second frame', webp(extended(0), LOSSY, LOSSY)],
    ['invalid VP8X header', webp(chunk('VP8X', le(0, 4), size(), SECRET), LOSSY)],
    ['sizes disagree', webp(extended(0, size(10, 10)), LOSSY)],
    ['image.too-large', webp(extended(0x02, size(20_000, 20_000)), settings(), frame(LOSSY))],
    ['image.too-large', lossless(16_384, PLAIN, group())],
    ['invalid animation', webp(extended(0x02), frame(LOSSY))],
    ['invalid animation', animated(LOSSY, frame(LOSSY))],
    ['frame outside the canvas', animated(frame(LOSSY, 1))],
    ['no VP8 header', webp(chunk('VP8 ', patched(VP8, 3, 'XXX')))],
    ['not a VP8 key frame', webp(chunk('VP8 ', patched(VP8, 0, [VP8[0]! | 1])))],
    ['wrong partition length', webp(chunk('VP8 ', VP8.subarray(0, 50)))],
    ['invalid alpha header', withAlpha([0x02], Buffer.alloc(160 * 120))],
    ['too little pixel data', withAlpha([0], SECRET)],
    ['too little pixel data', webp(chunk('VP8L', VP8L.subarray(0, -20)))],
    ['no VP8L header', webp(chunk('VP8L', patched(VP8L, 0, 'X')))],
    ['repeated transform', lossless(2, SUBTRACT_GREEN, SUBTRACT_GREEN, PLAIN, group())],
    ['invalid colour cache', lossless(2, NO, YES, field(12, 4), NO, group())],
    ['invalid prefix code', lossless(2, PLAIN, group({ green: [LENGTHS, tokens(3), NO, NO, NO].flat() }), field(0, 8))],
    ['invalid prefix code', lossless(2, PLAIN, group({ red: [LENGTHS, NO, NO, zeros(138), zeros(138)].flat() }))],
    [
      'invalid prefix code',
      lossless(2, PLAIN, group({ red: [LENGTHS, tokens(999), NO, zeros(128), zeros(127)].flat() })),
    ],
    ['copy outside the picture', lossless(2, PLAIN, copying, YES, NO, NO)],
    ['copy outside the picture', lossless(2, PLAIN, copying, NO, NO, NO, YES)],
    ['too many code groups', lossless(2, tiled(group({ red: only(16) })))],
    ['too many pieces', webp(LOSSY, repeat(chunk('JUNK'), 200_000))],
  ])('for: %s (%#)', async (rule, file) => {
    expect(await brokenRule(file)).toBe(rule);
  });

  // Under Stryker's instruments its 100 million steps take over a minute.
  test.skipIf(process.env.MUTATE)('when a few bytes ask for a great deal of work', async () => {
    const canvas = size(15_000, 15_000);
    const bitmap = lossless(15_000, tiled(group()), group()).subarray(12);
    const file = webp(extended(0x02, canvas), settings(), chunk('ANMF', le(0, 6), canvas, le(0, 4), bitmap));
    expect(await brokenRule(file)).toBe('too much lossless work');
  });
});

describe('the work budget', () => {
  test.each([
    ['the map of tiles', 400, tiled(group()), 100_000],
    ['each group of codes', 2, tiled(group({ green: only(255) })), 256 * 1000],
  ])('pays for %s', (_, side, start, steps) => {
    const budget = new WorkBudget(0);
    const spend = vi.spyOn(budget, 'spend').mockReturnValue();
    const stream = lowBitsFirst([start, ...new Array<Field[]>(256).fill(group())].flat());
    losslessLength(stream, { width: side, height: side }, budget);
    expect(spend.mock.calls.reduce((sum, [spent]) => sum + spent, 0)).toBeGreaterThan(steps);
  });
});

describe('a WebP loses', () => {
  const rawAlpha = bytes([0], Buffer.alloc(160 * 120));
  const still = webp(extended(0), LOSSY);
  test.each([
    ['data after a lossless stream', webp(chunk('VP8L', VP8L, SECRET)), webp(chunk('VP8L', VP8L))],
    ['data after compressed alpha', withAlpha(ALPHA, SECRET), withAlpha(ALPHA)],
    ['data after raw alpha', withAlpha(rawAlpha, SECRET), withAlpha(rawAlpha)],
    ['alpha that follows the picture', webp(extended(0), LOSSY, chunk('ALPH', rawAlpha)), still],
    ['chunks after a simple picture', webp(LOSSY, chunk('XMP ', SECRET)), webp(LOSSY)],
    ['frames in a still picture', webp(extended(0), LOSSY, settings(), frame(LOSSY)), still],
    ['a false profile, and flags for what is gone', webp(extended(0x2c), chunk('ICCP', SECRET), LOSSY), still],
    ['an unknown chunk in a frame', animated(frame(bytes(LOSSY, chunk('NOTE', SECRET)))), animated(frame(LOSSY))],
    [
      'the tail of the animation settings',
      webp(extended(0x02), settings(SECRET), frame(LOSSY)),
      animated(frame(LOSSY)),
    ],
  ])('%s', async (_, file, expected) => {
    expect(await clean(file)).toEqual(expected);
  });
});

describe('a WebP keeps', () => {
  test.each([
    ['a large flat colour, whose pixels take no bits', lossless(15_000, PLAIN, group())],
    ['a copied row', lossless(2, PLAIN, group({ green: PIXEL_OR_COPY }), NO, NO, YES)],
    ['tiles with their own codes', lossless(9, tiled(group({ green: only(1) })), group(), group())],
  ])('%s', async (_, file) => {
    expect(await clean(file)).toEqual(file);
  });
});
