// @module-tag slow
import { describe, expect, test } from 'vitest';
import { convertedFormatOf, type RasterFormat } from '../../../src/images/convert/formats';
import { checkHeader } from '../../../src/images/convert/header';
import { original, seen, svg } from '../../support/converted';
import { decoderInProcess } from '../../support/decoder';
import { png } from '../../support/pictures';
import { inspect } from './inspect';

const formatOf = (name: string) => name.split('.').at(-1)!.toUpperCase() as RasterFormat;
const convert = (name: string, bytes: Buffer = original(name)) =>
  decoderInProcess().convert({ format: formatOf(name), bytes });
const converted = async (name: string, bytes?: Buffer) => seen((await convert(name, bytes))!);

function changed(name: string, change: (file: Buffer) => unknown) {
  const file = original(name);
  change(file);
  return file;
}

/** 32 bits a pixel, in rows from the top. */
function bmp(width: number, height: number, pixel: (index: number) => number, headerLength = 40) {
  const start = 14 + headerLength;
  const file = Buffer.alloc(start + 4 * width * height);
  file.write('BM');
  [start, headerLength, width, -height, 0x20_0001].forEach((value, index) => file.writeInt32LE(value, 10 + 4 * index));
  for (let index = 0; index < width * height; index++) file.writeUInt32LE(pixel(index) >>> 0, start + 4 * index);
  return file;
}

const QUARTERS = 'red green blue white';
const noise = (index: number) => Math.imul(index, 0x9e3779b1) >>> 8;

test.for([
  ['photo.heic', 'jpeg', 128, 64, QUARTERS],
  ['alpha.heic', 'png', 128, 64, 'red green blue clear'],
  ['photo.avif', 'jpeg', 128, 64, QUARTERS],
  ['grid.avif', 'jpeg', 128, 64, QUARTERS],
  ['alpha-10-bit.avif', 'png', 64, 32, 'red green blue clear'],
  ['animated.avif', 'png', 64, 32, QUARTERS],
  ['turned.avif', 'png', 32, 64, 'white green blue red'],
  ['cropped.avif', 'png', 32, 32, 'red red blue blue'],
  ['1.bmp', 'png', 10, 4, 'black black black white'],
  ['4.bmp', 'png', 10, 4, QUARTERS],
  ['rle.bmp', 'png', 10, 4, QUARTERS],
  ['16.bmp', 'png', 10, 4, QUARTERS],
  ['24.bmp', 'png', 10, 4, QUARTERS],
  ['32-alpha.bmp', 'png', 10, 4, 'red green blue clear'],
] as const)('%s becomes a valid %s', async ([name, format, width, height, quarters]) => {
  expect(checkHeader(formatOf(name), original(name))).toEqual({ isAnimated: name === 'animated.avif' });
  expect(await converted(name)).toMatchObject({ format, width, height, quarters });
});

describe('a photo', () => {
  test('keeps its colour profile, and nothing of its EXIF', async () => {
    expect(original('photo.heic').includes('DUMMY-PRIVATE')).toBe(true);
    const jpeg = Buffer.from((await convert('photo.heic'))!);
    expect([jpeg.includes('DUMMY-PRIVATE'), jpeg.includes('Exif')]).toEqual([false, false]);
    const { profile } = inspect(jpeg, 'jpeg');
    expect(profile?.length).toBeGreaterThan(500);
    expect(original('photo.heic').includes(profile!)).toBe(true);
  });

  test('that was taken upright is turned', async () => {
    const upright = changed('photo.heic', (file) => file.write('irot\x03', file.indexOf('pixi'), 'latin1'));
    expect(await converted('a.heic', upright)).toMatchObject({ width: 64, quarters: 'blue red white green' });
  });

  test.for([
    ['p3.avif', [215, 93, 31]],
    ['pq.avif', [237, 237, 237]],
  ] as const)('whose colours are named by numbers comes out in sRGB: %s', async ([name, colour]) => {
    const pixel = (await converted(name)).at(8, 8);
    colour.forEach((level, channel) => expect(Math.abs(pixel[channel] - level)).toBeLessThan(5));
  });

  test('with transparency stays a PNG, pixel for pixel', async () => {
    const picture = await converted(
      'a.bmp',
      changed('32-alpha.bmp', (file) => file.writeUInt32LE(0xff123456, 138)),
    );
    expect(picture.at(0, 3)).toEqual([0x12, 0x34, 0x56, 255]);
    const file = bmp(40, 40, (index) => (index === 0 ? 0 : noise(index) | 0xff000000), 124);
    file.writeUInt32LE(3, 30);
    [0xff0000, 0xff00, 0xff, 0xff000000].forEach((mask, index) => file.writeUInt32LE(mask, 54 + 4 * index));
    const { format, at } = await converted('a.bmp', file);
    expect([format, Buffer.from(at(7, 1)).readUIntBE(0, 3)]).toEqual(['png', noise(47)]);
  });
});

describe('a BMP', () => {
  test.for([40, 108, 124])('from the top down, with a header of %i bytes and no masks, is opaque', async (length) => {
    const file = bmp(2, 2, (index) => [0xff0000, 0xff00, 0xff, 0xffffff][index], length);
    expect((await converted('a.bmp', file)).quarters).toBe(QUARTERS);
  });

  test('of 16 bits has a pure white', async () => {
    expect((await converted('16.bmp')).at(9, 3)).toEqual([255, 255, 255, 255]);
  });

  test('of a photo becomes a JPEG', async () => {
    expect((await converted('a.bmp', bmp(40, 40, noise))).format).toBe('jpeg');
  });

  test('of over 16 megapixels is halved', async () => {
    const file = bmp(4002, 4000, (index) => (index % 2 === 0 ? 0 : 0x0000c8));
    const { width, height, at } = await converted('a.bmp', file);
    expect([width, height, at(9, 9)]).toEqual([2001, 2000, [0, 0, 100, 255]]);
  });
});

describe('is refused before any decoder starts:', () => {
  const sized = (name: string, width: number, height: number) =>
    changed(name, (file) => {
      if (name.endsWith('bmp')) return [file.writeInt32LE(width, 18), file.writeInt32LE(height, 22)];
      return [
        file.writeUInt32BE(width, file.indexOf('ispe') + 8),
        file.writeUInt32BE(height, file.indexOf('ispe') + 12),
      ];
    });
  const codeOf = (name: string, file: Buffer) => {
    try {
      return checkHeader(formatOf(name), file);
    } catch (error) {
      return (error as { code?: string }).code;
    }
  };

  test.for(['photo.heic', 'photo.avif', 'rle.bmp'])('%s, too large, too long or with no size', (name) => {
    expect(codeOf(name, sized(name, 8000, 8000))).toEqual({ isAnimated: false });
    expect(codeOf(name, sized(name, 8000, 8001))).toBe('image.too-large');
    expect(codeOf(name, sized(name, 32_769, 1))).toBe('image.too-large');
    expect(codeOf(name, sized(name, 0, 1))).toBe('image.damaged');
  });

  test.for(['photo.heic', 'animated.avif', 'rle.bmp', '24.bmp'])('%s, cut short anywhere', (name) => {
    const file = original(name);
    for (let length = 20; length < file.length - 8; length++) {
      // A cut between two boxes leaves a whole file with no pixels, which the decoder refuses.
      const isBetweenBoxes = /moov|mdat/.test(file.toString('latin1', length - 3, length + 8));
      if (!isBetweenBoxes) expect(codeOf(name, file.subarray(0, length)), `${length}`).toMatch(/truncated|damaged/);
    }
  });
});

test.for(['photo.heic', 'photo.avif'])('%s with text for pixels gives no picture', async (name) => {
  const file = changed(name, (bytes) => bytes.fill('text ', bytes.indexOf('mdat') + 4));
  expect(await convert(name, file)).toBeUndefined();
});

test('a file is converted only when its name and its bytes agree', () => {
  const files = {
    SVG: Buffer.from(`\uFEFF<?xml version="1.0"?><!--${' '.repeat(5000)}-->${svg('')}`),
    ...{ HEIC: original('photo.heic'), AVIF: original('photo.avif'), BMP: original('24.bmp') },
    ...{ PNG: png(), text: Buffer.from('BMW password=1'), page: Buffer.from(`<html>${svg('')}</html>`) },
  };
  const pairs = Object.entries(files).flatMap(([kind, file]) =>
    ['a.svg', 'a.SVG', 'a.HEIC', 'a.heif', 'a.hif', 'a.avif', 'a.Bmp', 'a.png', 'a.svg.txt', 'svg'].flatMap((name) =>
      convertedFormatOf(name, file) ? `${kind} ${name}` : [],
    ),
  );
  expect(pairs.join()).toBe('SVG a.svg,SVG a.SVG,HEIC a.HEIC,HEIC a.heif,HEIC a.hif,AVIF a.avif,BMP a.Bmp');
});
