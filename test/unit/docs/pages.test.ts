import { expect, test } from 'vitest';
import { deadLinks, unevenGuides, unreachable } from '../../docs/check-links';
import { unknownNames } from '../../docs/check-names';
import { ROOT } from '../../docs/manifest';
import { readPages } from '../../docs/read-page';

test('the checks read the real pages', () => {
  expect(readPages(ROOT).map(({ file }) => file)).toEqual(
    expect.arrayContaining(['README.md', 'docs/guides/ko/troubleshooting.md', 'media/skills/velog/SKILL.md']),
  );
});

test('no link, picture or anchor is dead', () => expect(deadLinks(ROOT)).toEqual([]));

test('every page and picture can be reached from README.md', () => expect(unreachable(ROOT)).toEqual([]));

test('each guide is the same in Korean and English', () => expect(unevenGuides(ROOT)).toEqual([]));

test('every command, option and script that a page names exists', () => expect(unknownNames(ROOT)).toEqual([]));
