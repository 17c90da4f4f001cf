import { expect, test } from 'vitest';
import { ICONS } from '../../../src/diagram/names';
import { partsOf } from '../../../src/diagram/scene/icons';

test('a part keeps where it is and how large, and neither its colour nor its stroke', () => {
  expect(partsOf('lock').map(([tag, attributes]) => [tag, Object.keys(attributes).sort().join(' ')])).toEqual([
    ['rect', 'height rx ry width x y'],
    ['path', 'd'],
  ]);
  expect(partsOf('key').at(-1)).toEqual(['circle', { cx: '16.5', cy: '7.5', r: '.5' }]);
});

test('every icon has artwork of its own', () => {
  expect(new Set(ICONS.map((icon) => JSON.stringify(partsOf(icon)))).size).toBe(ICONS.length);
  expect(ICONS.filter((icon) => partsOf(icon).length === 0)).toEqual([]);
});
