import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagedPages } from '../../release/packaged-pages';

const read = (file: string) => readFileSync(file, 'utf8');
const targetsIn = (text: string) => Array.from(text.matchAll(/\]\(([^)]+)\)/g), ([, target]) => target);

test('with a repository, the pages are left for vsce to link', () => {
  expect(packagedPages(read, true)).toEqual({ 'README.md': read('README.md'), 'CHANGELOG.md': read('CHANGELOG.md') });
});

test('with none, both languages share a page, and nothing points at a file', () => {
  const pages = packagedPages(read, false);
  const local = targetsIn(Object.values(pages).join()).filter((target) => !target.startsWith('https://'));
  expect(new Set(local)).toEqual(new Set(['#velog-writer', '#velog-writer-in-english']));
  expect(pages['README.md'].match(/^# .*/gm)).toEqual(['# Velog Writer', '# Velog Writer in English']);
  expect(pages['README.md']).not.toContain('.png');
  for (const language of ['ko', 'en'])
    expect(pages['README.md']).toContain(`(\`docs/guides/${language}/first-post.md\`)`);
});
