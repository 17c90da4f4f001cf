import { describe, expect, test } from 'vitest';
import { orientationOnly } from '../../../src/images/exif';
import { cleanProfile } from '../../../src/images/icc';
import { minimalExif } from './inspect';
import { profileOf, SRGB, WHITE_POINT } from './profiles';
import { be, bytes, le, patched, type Piece, SECRET } from './support';

describe('orientation', () => {
  const exif = (type: number, value: number) =>
    bytes('II*\0', le(8, 4), le(1, 2), le(0x0112, 2), le(type, 2), le(1, 4), le(value, 4));

  test('is read when it is stored as a long', () => {
    expect(orientationOnly(exif(4, 6))).toEqual(minimalExif(6));
  });

  test('is found after other entries, and only among those that the directory counts', () => {
    const entry = (tag: number, value: number) => bytes(be(tag, 2), be(3, 2), be(1, 4), be(value, 2), be(0, 2));
    const block = (count: number) => bytes('MM\0*', be(8, 4), be(count, 2), entry(0x0100, 3), entry(0x0112, 8));
    expect([orientationOnly(block(2)), orientationOnly(block(1))]).toEqual([minimalExif(8), undefined]);
  });

  test.each([
    ['in a block of four bytes', bytes('II*\0')],
    ['in a block that is no TIFF', patched(minimalExif(6), 0, 'XX')],
    ['in a directory at the last byte', patched(exif(3, 6), 4, le(21, 4))],
    ['out of range', exif(3, 9)],
    ['text', exif(2, 6)],
    ['cut short', exif(3, 6).subarray(0, 18)],
    ['in a directory outside the block', patched(exif(3, 6), 4, le(9999, 4))],
  ])('is left out when it is %s', (_, block) => {
    expect(orientationOnly(block)).toBeUndefined();
  });
});

describe('a colour profile', () => {
  test('loses what follows it', () => {
    expect(cleanProfile(bytes(SRGB, SECRET))).toEqual(SRGB);
  });

  const lookupTable = bytes('mft1', be(0, 4), [1, 1, 2, 0], Buffer.alloc(36 + 256 + 2 + 256 + 2));
  test.each([
    ['its reserved bytes', patched(SRGB, 104, SECRET)],
    ['space that no tag covers', patched(bytes(SRGB, SECRET), 0, be(SRGB.length + SECRET.length, 4))],
    ['a private tag', profileOf(['priv', bytes('ndin\0\0\0\0', SECRET)], WHITE_POINT)],
    ["a display's serial number", profileOf(['mmod', bytes('mmod\0\0\0\0', SECRET)], WHITE_POINT)],
    ['a repeated tag', profileOf(WHITE_POINT, ['wtpt', bytes('XYZ ', SECRET, '...')])],
    ['a colour tag of a text type', profileOf(['rXYZ', bytes('text\0\0\0\0', SECRET)], WHITE_POINT)],
    ['an overlong colour', profileOf(['wtpt', bytes(WHITE_POINT[1], SECRET)])],
    ['an overlong curve', profileOf(['rTRC', bytes('curv', be(0, 4), be(0, 4), SECRET)])],
    ['an overlong formula', profileOf(['rTRC', bytes('para', be(0, 4), be(0, 4), be(1, 4), SECRET)])],
    ['an overlong look-up table', profileOf(['A2B0', bytes(lookupTable, SECRET)])],
    ['a very long name', profileOf(['desc', bytes('desc', SECRET.repeat(400))], WHITE_POINT)],
  ])('carries nothing in %s', (_, profile) => {
    expect(cleanProfile(profile)?.includes(SECRET.slice(0, 4))).toBe(false);
  });

  const typed = (type: string, length: number, ...head: Piece[]) =>
    Buffer.concat([bytes(type, be(0, 4), ...head), Buffer.alloc(length, 7)], length);
  const lookUp = (type: string, length: number) =>
    typed(type, length, [2, 3, 4, 0], Buffer.alloc(36), be(5, 2), be(6, 2));

  test.each([
    ...Object.entries({ 'XYZ ': 20, sf32: 44, 'sig ': 12, cicp: 12, meas: 36, view: 36, chrm: 44 }).map(
      ([type, length]) => typed(type, length),
    ),
    ...[16, 24, 28, 32, 40].map((length, kind) => typed('para', length, be(kind, 2))),
    typed('curv', 24, be(6, 4)),
    lookUp('mft1', 48 + 2 * 256 + 48 + 3 * 256),
    lookUp('mft2', 52 + 2 * (2 * 5 + 48 + 3 * 6)),
  ])('keeps as much of a tag as its type accounts for (%#)', (tag) => {
    expect(cleanProfile(profileOf(['A2B0', bytes(tag, SECRET)]))).toEqual(profileOf(['A2B0', tag]));
  });

  test.each([
    ...['mAB ', 'mBA ', 'mpet', 'clro', 'vcgt', 'vcgp', 'ndin'].map((type) => ['B2A1', typed(type, 80)] as const),
    ...['kTRC', 'rig0', 'aarg', 'vcgt'].map((name) => [name, typed('XYZ ', 20)] as const),
    ['cprt', typed('text', 4096)] as const,
    ['A2B0', lookUp('mft2', 52)] as const,
  ])('keeps a whole %s (%#)', (name, tag) => {
    expect(cleanProfile(profileOf([name, tag], WHITE_POINT))).toEqual(profileOf([name, tag], WHITE_POINT));
  });

  const withTag = profileOf(WHITE_POINT, ['bkpt', typed('XYZ ', 20)]);
  test.each([
    ['is too short for its type', profileOf(WHITE_POINT, ['A2B0', typed('mft2', 48)])],
    ['is too short for any type', profileOf(WHITE_POINT, ['rTRC', typed('curv', 8)])],
    ['is a name of no text type', profileOf(WHITE_POINT, ['desc', typed('XYZ ', 20)])],
    ['lies in the table', patched(withTag, 148, be(144, 4))],
    ['reaches past the end', patched(withTag, 152, be(21, 4))],
  ])('loses a tag that %s', (_, profile) => expect(cleanProfile(profile)?.readUInt32BE(128)).toBe(1));

  test('loses its checksum only when it changed', () => {
    const signed = patched(SRGB, 84, '0123456789abcdef');
    expect(cleanProfile(signed)).toEqual(signed);
    expect(cleanProfile(patched(signed, 104, SECRET))).toEqual(SRGB);
  });

  test.each([
    ['is cut short', SRGB.subarray(0, 100)],
    ['says that it is shorter than its header', patched(SRGB, 0, be(100, 4))],
    ['has no signature', patched(SRGB, 36, 'text')],
    ['has no colours', profileOf(['desc', bytes('desc\0\0\0\0', SECRET)])],
    ['has more tags than fit', patched(SRGB, 128, be(2 ** 31, 4))],
    ['is over 4 MiB', bytes(SRGB, Buffer.alloc(4 * 2 ** 20))],
  ])('is dropped when it %s', (_, profile) => {
    expect(cleanProfile(profile)?.length).toBeUndefined();
  });
});
