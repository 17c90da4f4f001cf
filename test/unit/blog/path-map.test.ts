import { expect, test } from 'vitest';
import { pathKey, PathMap } from '../../../src/disk/path-map';

test.for([
  ['win32', true],
  ['darwin', true],
  ['linux', false],
] as const)('on %s, that two letter cases name one file is %s', ([platform, isSame]) => {
  expect(pathKey('C:\\Blog\\a.md', platform) === pathKey('c:\\blog\\a.md', platform)).toBe(isSame);
});

test('a path is found in its other Unicode form', () => {
  const map = new PathMap([['/글.md'.normalize('NFD'), 'text']]);
  expect([map.get('/글.md'), map.has('/글.md'), map.has('/굴.md')]).toEqual(['text', true, false]);
});
