import { describe, expect, test } from 'vitest';
import { validateImage } from '../../../src/images/validate';
import { be, brokenRule, bytes, clean, fixture, patched, refusal, SECRET } from './support';

describe('the result', () => {
  test.each(['baseline.jpg', 'icc.png', 'gif87a.gif', 'lossy.webp', 'icc.webp'])('of %s has its size', async (name) => {
    expect(await validateImage(fixture(`accept/${name}`))).toMatchObject({ width: 160, height: 120 });
  });

  test('shares no memory with anything else', async () => {
    const image = await validateImage(fixture('accept/one-pixel.png'));
    expect(image.bytes.buffer.byteLength).toBe(image.bytes.length);
  });

  test('does not follow later changes to the input', async () => {
    const file = fixture('accept/animated.png');
    const expected = await clean(file);
    const pending = clean(file);
    file.fill(SECRET);
    expect(await pending).toEqual(expected);
  });

  test.each([
    'baseline.jpg',
    'progressive-restart.jpg',
    'cmyk.jpg',
    'one-pixel.png',
    'lossless.webp',
    'lossy-alpha.webp',
  ])('of %s, which has nothing to remove, is the same file', async (name) => {
    expect(await clean(fixture(`accept/${name}`))).toEqual(fixture(`accept/${name}`));
  });
});

describe('another kind of file', () => {
  test.each([
    ['ICO format', bytes([0, 0, 1, 0, 1, 0])],
    ['ZIP format', bytes('PK\x03\x04', SECRET)],
    ['JPEG XL format', bytes([0xff, 0x0a, 0])],
    ['AVIF format', bytes(be(24, 4), 'ftypmif1\0\0\0\0mif1avif')],
    ['MP4 format', bytes(be(16, 4), 'ftypisom\0\0\0\0')],
    ['WAV format', fixture('refuse/sound-named.webp')],
    ['HTML format', bytes('<!DOCTYPE html><body><svg></svg>')],
    ['SVG format', bytes('<?xml version="1.0"?>\n<!-- drawn -->\n<svg><foreignObject><body/>')],
    ['SVG format', Buffer.from('\ufeff<svg/>', 'utf16le')],
    ['SVG format', Buffer.from('\ufeff<svg/>', 'utf16le').swap16()],
    ['Git LFS', fixture('refuse/lfs-pointer.png')],
    ['is empty', bytes()],
    ['holds text', bytes('BMW is not a bitmap, and this is long enough to tell.')],
    ['is damaged', bytes('\x89PNG\n\x1a\n')],
    ['not a PNG, JPEG, GIF or WebP', bytes([1, 2, 3])],
  ])('is told apart: %s', async (words, file) => {
    expect((await refusal(file))?.message).toContain(words);
  });
});

describe.each(['one-pixel.png', 'gif87a.gif', 'lossy.webp'])('data after %s', (name) => {
  const picture = fixture(`accept/${name}`);
  const screenshot = fixture('clean/samsung-trailer.png');
  const samsung = screenshot.subarray(screenshot.indexOf('IEND') + 8);

  test.each([
    ['zeros', Buffer.alloc(100)],
    ['a Samsung trailer', samsung],
    ['a motion video', bytes(be(16, 4), 'ftypmp42\0\0\0\0', SECRET)],
    ['a gain map', bytes([0xff, 0xd8, 0xff, 0xe1, 0, 40], 'http://ns.adobe.com/hdr-gain-map/1.0/')],
  ])('is dropped when it is %s', async (_, trailer) => {
    expect(await clean(bytes(picture, trailer))).toEqual(await clean(picture));
  });

  test.each([
    ['text after zeros', bytes(Buffer.alloc(100), SECRET)],
    ['text before a Samsung trailer', bytes(SECRET, samsung)],
    ['a Samsung trailer with no directory', patched(samsung, samsung.indexOf('SEFH'), 'XXXX')],
    ['another picture', fixture('accept/baseline.jpg')],
  ])('is refused when it is %s', async (_, trailer) => {
    expect(await brokenRule(bytes(picture, trailer))).toBe('image.trailing-data');
  });
});
