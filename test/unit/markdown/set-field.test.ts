import { expect, test } from 'vitest';
import { fieldEdits } from '../../../src/markdown/front-matter/set-field';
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
  [`---\nthumbnail: "a # b.png" # it's "mine"\n---\n`, `---\nthumbnail: "c.png" # it's "mine"\n---\n`],
  ['+++\nthumbnail = "old.png"\n+++\n', '+++\nthumbnail = "c.png"\n+++\n'],
  ['+++\n[params]\nthumbnail = "x"\n+++\n', '+++\nthumbnail = "c.png"\n[params]\nthumbnail = "x"\n+++\n'],
])('the thumbnail of %j is set, and nothing else changes', ([before, after]) => {
  expect(applyEdits(before, fieldEdits(before, 'thumbnail', 'c.png')!)).toBe(after);
  expect(parsePost(after, '').fields.thumbnail?.value).toBe('c.png');
});

test('front matter with no end is left alone', () => {
  expect(fieldEdits('---\ntitle: A\nBody', 'thumbnail', 'c.png')).toBeUndefined();
});

test.for([
  [
    '---\ntags:\n  - a\n  # why\n  - b # too\ndate: 1\n---\n',
    '---\ntags: ["x", "y \\"z\\""]\n# why\n# too\ndate: 1\n---\n',
  ],
  ['---\ntags: #a #b\nvelog_id:\n---\n', '---\ntags: ["x", "y \\"z\\""]\nvelog_id:\n---\n'],
  ['---\ntopics: [a]\nvelog_id:\n---\n', '---\ntopics: [a]\ntags: ["x", "y \\"z\\""]\nvelog_id:\n---\n'],
  ['+++\ntags = [\n  "a",\n  "b",\n]\ndate = 1\n+++\n', '+++\ntags = ["x", "y \\"z\\""]\ndate = 1\n+++\n'],
])('the tags of %j are set', ([before, after]) => {
  expect(applyEdits(before, fieldEdits(before, 'tags', ['x', 'y "z"'])!)).toBe(after);
  expect(parsePost(after, '').fields.tags?.value).toEqual(['x', 'y "z"']);
});
