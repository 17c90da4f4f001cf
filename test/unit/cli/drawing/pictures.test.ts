// @module-tag slow
import { describe, expect, test } from 'vitest';
import { pngOf } from '../../../../src/images/convert/png';
import { rasterise } from '../../../../src/cli/drawing/raster';
import { element } from '../../../../src/cli/drawing/svg';
import { isProblem } from '../../../../src/diagram/findings';
import { TEMPLATES } from '../../../../src/diagram/names';
import { paletteOf } from '../../../../src/diagram/scene/palette';
import { validateImage } from '../../../../src/images/validate';
import { corpus, withoutCoordinates } from '../../../support/diagrams';
import { bitmapOf, card, drawn, svgRenderer } from '../../../support/svg-renderer';

describe.each(corpus)('$name', ({ diagram }) => {
  test.each([
    ['placed', diagram],
    ['automatic', withoutCoordinates(diagram)],
  ])('%s, it passes the audit and has words in every card', async (_, diagram) => {
    const reply = await drawn({ kind: 'diagram', diagram: { ...diagram, theme: 'light' } });
    expect(reply.findings.filter(isProblem)).toEqual([]);
    const { width, at } = bitmapOf(reply);
    const density = width / reply.width;
    const ink = Number.parseInt(`${paletteOf().ink.slice(1)}ff`, 16);
    const wordless = reply.layout!.nodes.filter(({ box }) => {
      const [left, top, w, h] = [box.x, box.y, box.w, box.h].map((length) => Math.floor(length * density));
      for (let y = top; y < top + h; y++) for (let x = left; x < left + w; x++) if (at(x, y) === ink) return false;
      return true;
    });
    expect(reply.layout!.nodes).toHaveLength(diagram.nodes.length);
    expect(wordless).toEqual([]);
  });
});

test.each(TEMPLATES)('the %s cover is 1200 × 630, shows its title, and can be uploaded', async (template) => {
  const cover = (title: string) => drawn({ kind: 'cover', cover: { template, title, tags: ['캐시'] } });
  const reply = await cover('응답 시간을 줄이기');
  expect(reply.findings).toEqual([]);
  expect(bitmapOf(reply)).toMatchObject({ width: 1200, height: 630 });
  expect(reply.pngBase64).not.toBe((await cover('응답 시간을 늘이기')).pngBase64);
  await expect(validateImage(Buffer.from(reply.pngBase64, 'base64'))).resolves.toBeDefined();
});

test('a picture over the limit is refused by its size', async () => {
  const nodes = [0, 7_000].map((x) => ({ title: '끝', x, y: 0 }));
  const reply = await svgRenderer.draw({ kind: 'diagram', diagram: { title: 'T', layout: 'exact', nodes } });
  expect(reply).toMatchObject({ kind: 'too-large' });
});

test('the corners are clear, and a colour that is half clear keeps its hue', async () => {
  expect(bitmapOf(await drawn(card('가'))).at(0, 0)).toBe(0);
  const red = element('rect', { width: 1, height: 1, fill: '#ff000080' });
  expect([...rasterise(red, { w: 1, h: 1 }, 1).pixels]).toEqual([255, 0, 0, 128]);
});

test.each([1, 256, 257, 600])('a PNG of %i rows holds each pixel in its place', async (height) => {
  const pixels = Buffer.alloc(height * 3 * 4);
  const numbers = Array.from({ length: height * 3 }, (_, index) => index * 7);
  numbers.forEach((number, index) => pixels.writeUInt32BE(number, index * 4));
  const png = await pngOf({ pixels, width: 3, height });
  await validateImage(png);
  const { at } = bitmapOf({ pngBase64: png.toString('base64') });
  expect(numbers.map((_, index) => at(index % 3, Math.floor(index / 3)))).toEqual(numbers);
});

test('a value cannot leave its attribute', () => {
  expect(element('g', { id: '"><a b="&' })).toBe('<g id="&#34;>&#60;a b=&#34;&#38;"></g>');
});
