import { expect, test } from 'vitest';
import { thumbnailEdits } from '../../../src/markdown/front-matter/thumbnail';
import { parsePost } from '../../../src/markdown/post';
import { applyEdits } from '../../../src/markdown/text';

test.for([
  ['\uFEFFBody\r\n', '\uFEFF---\r\nthumbnail: "c.png"\r\n---\r\n\r\nBody\r\n'],
  ['---\ntitle: A\nimage: old.png\n---\n', '---\ntitle: A\nimage: old.png\nthumbnail: "c.png"\n---\n'],
  [
    '---\r\nThumbnail: old.png # mine\r\ntitle: A\r\n---\r\n',
    '---\r\nthumbnail: "c.png" # mine\r\ntitle: A\r\n---\r\n',
  ],
  ['---\nthumbnail:\n  path: old.png\n\n# mine\ntitle: A\n---\n', '---\nthumbnail: "c.png"\n\n# mine\ntitle: A\n---\n'],
  ['+++\nthumbnail = "old.png"\n+++\n', '+++\nthumbnail = "c.png"\n+++\n'],
  ['+++\n[params]\nthumbnail = "x"\n+++\n', '+++\nthumbnail = "c.png"\n[params]\nthumbnail = "x"\n+++\n'],
])('the thumbnail of %j is set, and nothing else changes', ([before, after]) => {
  expect(applyEdits(before, thumbnailEdits(before, 'c.png')!)).toBe(after);
  expect(parsePost(after, '').fields.thumbnail?.value).toBe('c.png');
});

test('front matter with no end is left alone', () => {
  expect(thumbnailEdits('---\ntitle: A\nBody', 'c.png')).toBeUndefined();
});
