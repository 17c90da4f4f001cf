import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TEMPLATES, THEMES } from '../../../src/diagram/names';
import { coverScene } from '../../../src/diagram/scene/cover';
import { contrast, paletteOf } from '../../../src/diagram/scene/palette';
import { plainText, wrap } from '../../../src/diagram/text';
import { roughMeasure } from '../../support/diagrams';

const wrapped = (text: string, width: number) => wrap(roughMeasure, text, { font: { px: 10 }, width });

test.for([
  ['분산 락으로 동시성 문제 해결하기', 100, ['분산 락으로 동시성', '문제 해결하기']],
  ['분산 락으로 동시성'.normalize('NFD'), 80, ['분산 락으로 동시성']],
  ['UsernamePasswordAuthenticationFilter', 120, ['UsernamePassword', 'AuthenticationFilter']],
  ['① 토큰검증하기 끝', 66, ['① 토큰검증하기', '끝']],
  ['one\r\ntwo\u202e\t2', 500, ['one', 'two 2']],
] as const)('%j wraps where a reader would', ([text, width, lines]) => {
  expect(wrapped(text, width).lines).toEqual(lines);
});

test('wrapping loses no letter and keeps to its width', () => {
  const word = fc.string({ unit: fc.constantFrom('가', 'a', 'B', '/', '漢', ' ', '.', '1'), maxLength: 120 });
  fc.assert(
    fc.property(word, fc.integer({ min: 30, max: 200 }), (text, width) => {
      const block = wrapped(text, width);
      expect(block.lines.join('').replaceAll(' ', '')).toBe(plainText(text).replaceAll(' ', ''));
      expect(block.w).toBeLessThanOrEqual(width);
    }),
  );
});

test.for(TEMPLATES)('the longest cover fits the %s template whole', (template) => {
  const cover = {
    title: '가나 '.repeat(66),
    subtitle: 'W'.repeat(300),
    kicker: '다'.repeat(60),
    footer: '라'.repeat(60),
    tags: Array(6).fill('마'.repeat(40)),
  };
  const texts = coverScene({ ...cover, template }, roughMeasure).shapes.filter((shape) => shape.kind === 'text');
  expect(
    texts
      .map(({ text }) => text)
      .join('')
      .replace(/[ #]/g, ''),
  ).toHaveLength(132 + 300 + 120 + 240);
  for (const { at, text, font } of texts) {
    expect(at[0] + roughMeasure(text, font)).toBeLessThan(1130);
    expect(Math.abs(at[1] - 315)).toBeLessThan(270);
  }
});

test.for(THEMES)('any colour can be read in the %s theme', (theme) => {
  const palette = paletteOf(theme);
  for (const colour of ['#ffffff', '#000000', '#ffff00', 'yellow', 'slate']) {
    const { line, text, tile } = palette.shades(colour);
    expect(contrast(line, palette.ground)).toBeGreaterThan(2.5);
    expect(contrast(text, tile)).toBeGreaterThan(4.5);
  }
});
