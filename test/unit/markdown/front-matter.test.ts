import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { syncKeyEdits } from '../../../src/markdown/front-matter/sync-keys';
import { parsePost } from '../../../src/markdown/post';
import { applyEdits } from '../../../src/markdown/text';

function read(source: string) {
  const { fields, title, flaws } = parsePost(source, 'file.md');
  const values = Object.entries<{ value: unknown } | undefined>(fields).flatMap(([name, field]) =>
    field ? [[name, field.value]] : [],
  );
  return { ...Object.fromEntries(values), title: title.value, flaws };
}
const yaml = (lines: string) => read(`---\n${lines}\n---\nBody\n`);

test.for([
  ['title: React: a start', { title: 'React: a start' }],
  ['title: [React] Hooks', { title: '[React] Hooks' }],
  ['title: [회고]', { title: '[회고]' }],
  ['title: "Clean Code" review', { title: '"Clean Code" review' }],
  ["title: 'It's here'", { title: "It's here" }],
  ['title: "a \\"b\\" c" # note', { title: 'a "b" c' }],
  ['title: @Transactional, *args & !important', { title: '@Transactional, *args & !important' }],
  ['title: `useEffect` explained', { title: '`useEffect` explained' }],
  ['title: C# and TIL #3', { title: 'C# and TIL #3' }],
  ['title:no space', { title: 'no space' }],
  ['title:\u00a0a\u00a0b\ntags:\n\u00a0\u00a0-\u00a0c', { title: 'a b', tags: ['c'] }],
  ['title : spaced', { title: 'spaced' }],
  ['TITLE: 1.10', { title: '1.10' }],
  ['title: >-\n  two\n  lines', { title: 'two lines' }],
  ['title: two\n  lines', { title: 'two lines' }],
  ['title:\ttab', { title: 'tab' }],
  ['title: same\ntitle: same', { title: 'same' }],
  ['title:', { title: 'file' }],
  ['other: {{ broken\ntitle: Fine', { title: 'Fine' }],
  ['seo:\n  title: Nested', { title: 'file' }],
  ['tags: a, b,, a', { tags: ['a', 'b'] }],
  ['tags: #a #b', { tags: ['a', 'b'] }],
  ['tags: [#a, #b]', { tags: ['a', 'b'] }],
  ['tags: [1.10, null, [C#, no]]', { tags: ['1.10', 'null', 'C#', 'no'] }],
  ['tags:\n- a\n-b\n- "#c"', { tags: ['a', 'b', 'c'] }],
  ['tags:\n\t- a # why\n\t- spring boot', { tags: ['a', 'spring boot'] }],
  ['tags: [\n  a,\n  b,\n]', { tags: ['a', 'b'] }],
  ['categories: [x]\ntags: []', { tags: [] }],
  ['shared: &t [a, b]\ntags: *t', { tags: ['a', 'b'] }],
  ['summary: S\nexcerpt: E', { description: 'E' }],
  ['series: [One]', { series: 'One' }],
  ['series:\n  name: One\n  order: 2', { series: 'One' }],
  ['cover: { image: a.png, alt: x }', { thumbnail: 'a.png' }],
  ['thumbnail: C:\\Users\\me\\a.png', { thumbnail: 'C:\\Users\\me\\a.png' }],
] as const)('has one plain reading: %j', ([lines, expected]) => {
  expect(yaml(lines)).toMatchObject({ ...expected, flaws: [] });
});

test.for([
  ['title: one\nTitle: two', 3, 'Line 2'],
  ['title: "open', 2, 'never closed'],
  ['title: a #b', 2, 'comment'],
  ['title:\n  - a\n  - b', 2, 'one text'],
  ['tags: [a, b', 2, 'never closed'],
  ['series: [a, b]', 2, 'takes one'],
  ['title: a\nSome prose, as when the closing line is missing', 3, 'closing'],
  ['velog_id: 123', 2, 'not the id'],
  ['<<<<<<< HEAD\ntitle: a\n=======', 2, 'conflict'],
  [`tags: ${'['.repeat(5000)}`, 2, 'nested'],
  [`title: a\nx: ${'a'.repeat(100_000)}`, 1, 'longer'],
] as const)('is refused at its line (%#)', ([lines, line, words]) => {
  expect(yaml(lines).flaws).toContainEqual(expect.objectContaining({ line, message: expect.stringContaining(words) }));
});

test('that is never closed is refused', () => {
  expect(read('---\ntitle: a\n\nBody').flaws).toMatchObject([{ line: 1 }]);
});

test('in TOML keeps values as typed, and names the line of an error', () => {
  const source = '+++\ntitle = "A"\n[taxonomies]\ntags = [1.10, "b"]\n+++\n';
  expect(read(source)).toMatchObject({ title: 'A', tags: ['1.10', 'b'], flaws: [] });
  expect(read('+++\ntitle = "A"\ntags = oops\n+++\n').flaws).toMatchObject([{ line: 3 }]);
});

test('gives back any title that a YAML library writes', () => {
  const titles = fc.string({
    unit: fc.constantFrom(...'a가1 :#"\'[]{},&*!|>%@`\\-?.'.split('')),
    minLength: 1,
    maxLength: 120,
  });
  fc.assert(
    fc.property(titles, (title) => {
      fc.pre(title.trim() !== '' && !/%%|\{#/.test(title));
      expect(yaml(stringify({ title }).trimEnd())).toMatchObject({ title: title.trim(), flaws: [] });
    }),
    { numRuns: 2000, seed: 1 },
  );
});

describe('writing the sync keys', () => {
  const keys = { id: '11111111-2222-3333-4444-555555555555', rev: '1.a.b' };
  const [id, rev] = [`velog_id: ${keys.id}`, `velog_rev: ${keys.rev}`];
  const toml = `velog_id = "${keys.id}"\nvelog_rev = "${keys.rev}"`;

  test.for([
    ['Body', `---\n${id}\n${rev}\n---\n\nBody`],
    ['\uFEFF# A\r\nb', `\uFEFF---\r\n${id}\r\n${rev}\r\n---\r\n\r\n# A\r\nb`],
    ['---\n---\n', `---\n${id}\n${rev}\n---\n`],
    ['---\n\nProse\n\n---\n', `---\n${id}\n${rev}\n---\n\n---\n\nProse\n\n---\n`],
    ['---\ntitle: a  # b\n---', `---\ntitle: a  # b\n${id}\n${rev}\n---`],
    ['---\nvelog_id:\nvelog_rev: old # b\nx: 1\n---\n', `---\n${id}\n${rev} # b\nx: 1\n---\n`],
    ['---\nx: |\n  velog_id: text\n---\n', `---\nx: |\n  velog_id: text\n${id}\n${rev}\n---\n`],
    ['+++\ntitle = "a"\n+++\n', `+++\ntitle = "a"\n${toml}\n+++\n`],
    ['+++\ntitle = "a"\n[extra]\nb = 1\n+++\n', `+++\n${toml}\ntitle = "a"\n[extra]\nb = 1\n+++\n`],
  ])('changes nothing else in %j', ([before, after]) => {
    expect(applyEdits(before, syncKeyEdits(before, keys)!)).toBe(after);
    expect(read(after)).toMatchObject({ ...keys, flaws: [] });
    expect(syncKeyEdits(after, keys)).toEqual([]);
    expect(parsePost(after, 'a.md').essence).toBe(parsePost(before, 'a.md').essence);
  });
});

test.for(['description: One\n  #two three', 'title: One\n  #two'])(
  '%j is refused, since YAML would drop its second line',
  (head) => expect(parsePost(`---\n${head}\n---\n`, 'a.md').flaws).toMatchObject([{ line: 2 }]),
);
