import { describe, expect, test } from 'vitest';
import { checkPieceCount, checkSize, FrameTally } from '../../../src/images/limits';
import { sniffFormat } from '../../../src/images/sniff';
import { checkTrailer } from '../../../src/images/trailer';
import { WorkBudget } from '../../../src/images/webp/bit-reader';
import { readLossyHeader } from '../../../src/images/webp/lossy';
import { be, bytes, le, type Piece } from './support';

const media = (brands: string, length = 8 + brands.length) => bytes(be(length, 4), 'ftyp', brands);
const refusalWith = (code: string, words: string) =>
  expect.objectContaining({ name: 'ImageRefused', code, message: expect.stringContaining(words) });

test.each<[string, Piece]>([
  ['PDF', '%PDF-1.7'],
  ...['II*\0', 'MM\0*', 'II+\0', 'MM\0+'].map((start): [string, string] => ['TIFF', start]),
  ['ICNS', 'icns'],
  ['PSD', '8BPS'],
  ['XCF', 'gimp xcf v1'],
  ['JPEG XL', '\0\0\0\x0cJXL '],
  ['JPEG 2000', '\0\0\0\x0cjP  '],
  ['JPEG 2000', '\xff\x4f\xff\x51'],
  ['PostScript', '%!PS-Adobe'],
  ['ZIP', 'PK\x05\x06'],
  ['gzip', '\x1f\x8b\x08'],
  ['WebM', '\x1a\x45\xdf\xa3'],
  ['AVI', 'RIFF\0\0\0\0AVI '],
  ['BMP', bytes('BM', Buffer.alloc(16))],
  ['HEIC', media('heic')],
  ['HEIC', media('msf1')],
  ['CR3', media('crx isom')],
  ['QuickTime', media('qt  isom')],
  ['MP4', media('isomavif', 12)],
  ['XML', ' \n<note>'],
  ['SVG', '<?xml?><!DOCTYPE  svg>'],
  ['SVG', '<art:SVG>'],
  ['HTML', '<p><div>'],
])('%s is refused by its name (%#)', (name, start) => {
  expect(() => sniffFormat(bytes(start))).toThrow(refusalWith('image.unsupported', `in ${name} format`));
});

test.each<[string, string, Piece]>([
  ['image.empty', 'is empty', ''],
  ['image.lfs-pointer', 'git lfs pull', 'version https://git-lfs.github.com/spec/v1'],
  ['image.unsupported', 'holds text', 'a\t<svg>'],
  ['image.unsupported', 'holds text', 'XXXX1234WEBP'],
  ['image.unsupported', 'holds text', bytes('a'.repeat(4096), [0])],
  ['image.unsupported', 'not a PNG', bytes('XY', Buffer.alloc(16))],
])('%s: a file that %s (%#)', (code, words, file) =>
  expect(() => sniffFormat(bytes(file))).toThrow(refusalWith(code, words)),
);

describe('a limit holds from just past it', () => {
  const canvas = { width: 25_000, height: 10_000 };
  const whole = { ...canvas, left: 0, top: 0 };

  test('for pixels and pieces', () => {
    checkSize(canvas);
    expect(() => checkSize({ ...canvas, height: 10_001 })).toThrow(
      refusalWith('image.too-large', '25000 × 10001 pixels, over the limit of 250 mega'),
    );
    checkPieceCount(200_000);
    expect(() => checkPieceCount(200_001)).toThrow(refusalWith('image.too-complex', 'too much work'));
  });

  test('for the place and the pixels of frames', () => {
    const tally = new FrameTally(canvas);
    for (const outside of [{ left: 1 }, { top: 1 }])
      expect(() => tally.add({ ...whole, ...outside })).toThrow(refusalWith('image.damaged', 'damaged'));
    for (let count = 0; count < 26; count++) tally.add(whole);
    expect(() => tally.add({ ...whole, width: 1, height: 1 })).toThrow('too much work');
  });

  test("for a lossless file's work, which grows with its length", () => {
    const budget = new WorkBudget(10);
    budget.spend(100_000_320);
    expect(() => budget.spend(1)).toThrow(expect.objectContaining({ detail: 'too much lossless work' }));
  });
});

describe('a trailer', () => {
  /** One record, a directory whose entry points `back` bytes before it, and a footer. */
  const samsung = (before: Piece, { back = 4, length = 24, mark = 'SEFT' } = {}) =>
    bytes(before, 'DATA', 'SEFH', le(0, 8), le(0, 4), le(back, 4), le(4, 4), le(length, 4), mark);

  test.each<[boolean, Piece]>([
    [true, samsung([0, 0])],
    [true, bytes('SEFH', le(0, 8), le(12, 4), 'SEFT')],
    [false, samsung('x')],
    [false, samsung('', { back: 3 })],
    [false, samsung('', { mark: 'SEFX' })],
    [false, samsung('', { length: 99 })],
    [false, 'SEFT'],
    [false, 'abcdftypmp42'],
    [false, '\0\0\0\x10moov'],
    [true, '\xff\xd8\xffurn:iso:std:iso:ts:21496'],
    [true, '\xff\xd8\xffns.apple.com/HDRGainMap'],
    [false, 'ns.apple.com/HDRGainMap'],
  ])("passes for a phone's: %s (%#)", (passes, trailer) => {
    const check = expect(() => checkTrailer(bytes(trailer)));
    if (passes) check.not.toThrow();
    else check.toThrow('other data after the end');
  });
});

describe('a lossy header', () => {
  const frame = (flags: number, partition: number, length: number, width = 3) =>
    Buffer.concat([bytes(le((partition << 5) | flags, 3), '\x9d\x01\x2a', le(width, 2), le(2, 2))], length);

  test('gives the size, less its scaling bits', () => {
    expect(readLossyHeader(frame(0x16, 1, 12, 0xc003))).toEqual({ width: 3, height: 2 });
  });

  test.each([
    ['no VP8 header', frame(0x10, 1, 9)],
    ['not a VP8 key frame', frame(0x00, 1, 12)],
    ['not a VP8 key frame', frame(0x18, 1, 12)],
    ['wrong partition length', frame(0x10, 0, 12)],
    ['wrong partition length', frame(0x10, 2, 12)],
    ['wrong partition length', frame(0x10, 1, 10)],
    ['zero width or height', frame(0x10, 1, 12, 0)],
  ])('is refused for: %s (%#)', (detail, data) => {
    expect(() => readLossyHeader(data)).toThrow(expect.objectContaining({ detail }));
  });
});
