import { describe, expect, test } from 'vitest';
import { orientationOnly } from '../../../src/images/exif';
import { cleanProfile } from '../../../src/images/icc';
import { minimalExif } from './inspect';
import { profileOf, SRGB, WHITE_POINT } from './profiles';
import { be, bytes, le, patched, SECRET } from './support';

describe('orientation', () => {
  const exif = (type: number, value: number) =>
    bytes('II*\0', le(8, 4), le(1, 2), le(0x0112, 2), le(type, 2), le(1, 4), le(value, 4));

  test('is read when it is stored as a long', () => {
    expect(orientationOnly(exif(4, 6))).toEqual(minimalExif(6));
  });

  test.each([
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

  test('loses its checksum only when it changed', () => {
    const signed = patched(SRGB, 84, '0123456789abcdef');
    expect(cleanProfile(signed)).toEqual(signed);
    expect(cleanProfile(patched(signed, 104, SECRET))).toEqual(SRGB);
  });

  test.each([
    ['has no signature', patched(SRGB, 36, 'text')],
    ['has no colours', profileOf(['desc', bytes('desc\0\0\0\0', SECRET)])],
    ['has more tags than fit', patched(SRGB, 128, be(2 ** 31, 4))],
    ['is over 4 MiB', bytes(SRGB, Buffer.alloc(4 * 2 ** 20))],
  ])('is dropped when it %s', (_, profile) => {
    expect(cleanProfile(profile)?.length).toBeUndefined();
  });
});
