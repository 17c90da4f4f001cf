import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { readDiagram } from '../../../src/diagram/read';
import { corpus } from '../../support/diagrams';

const withNode = (...lines: string[]) =>
  ['title: T', 'nodes:', '  - title: A', ...lines.map((line) => `    ${line}`)].join('\n');

test('YAML and JSON give the same diagram, however they were saved', () => {
  const { diagram } = corpus[7];
  for (const text of [stringify(diagram), JSON.stringify(diagram), JSON.stringify(diagram, null, '\t')]) {
    for (const saved of [text, `\uFEFF${text.replaceAll('\n', '\r\n')}`, text.replaceAll('\n ', '\n\u00a0')]) {
      expect(readDiagram(saved)).toMatchObject({ diagram });
    }
  }
});

test.for([
  ['sub: 8.0', { sub: '8.0' }],
  ['id: 007', { id: '007' }],
  ['tag: no', { tag: 'no' }],
  ['tag: :443', { tag: ':443' }],
  ['icon_tone: #2563EB # mine', { icon_tone: '#2563eb' }],
  ['icon: Redis', { icon: 'cache' }],
  ['icon: Database', { icon: 'database' }],
  ['sub: C#  # a note', { sub: 'C#' }],
  ['x: "12"', { x: 12 }],
  ['icon: Spring Boot', { icon: 'springboot' }],
  ['icon: logo:Redis', { icon: 'logo:redis' }],
  ['icon: rediss', { icon: 'rediss' }],
  ['icon:', {}],
  ['sub: null', {}],
  ['sub: "!= null, &x"', { sub: '!= null, &x' }],
] as const)('%s is read as it was meant', ([line, fields]) => {
  expect(readDiagram(withNode(line))).toHaveProperty('diagram.nodes', [{ title: 'A', ...fields }]);
});

test.for([
  [withNode('icno: db'), 4, /no field "icno" in nodes\[0\].*sub, icon/],
  ['title: T\nnodes: [{ title: A }]\ntheme: x', 3, /cannot be "x".*light, dark/],
  [withNode('icon_tone: brown'), 4, /cannot be "brown".*#rrggbb/],
  [withNode('x: left'), 4, /must be a number/],
  [withNode('w: 10'), 4, /60 at least/],
  [withNode('sub: URL의 # 기호'), 4, /"# 기호" for a comment.*quotation marks.*two spaces/],
  [withNode('sub: Issue #12'), 4, /"#12" for a comment/],
  [withNode('sub: # of requests'), 4, /"# of requests" for a comment/],
  [withNode('sub: !important 규칙'), 4, /starts with "!"/],
  [withNode('sub: ! 실패'), 4, /starts with "!"/],
  [withNode('sub: &mut self'), 4, /starts with "&"/],
  [withNode('icno:'), 4, /no field "icno"/],
  ['title: T\nnodes:\n  - { title: A, sub: React, Next.js }', 3, /comma before "Next.js"/],
  ['title: T\nnodes:\n  - { title: A, sub: name, id }', 3, /comma before "id"/],
  [withNode('sub: a: b'), 4, /quotation marks/],
  [withNode('sub: @Service'), 4, /quotation marks/],
  [withNode('sub: [a]'), 4, /must be text/],
  [withNode(`sub: ${'a'.repeat(121)}`), 4, /120 characters/],
  [withNode('title: B'), 4, /unique/],
  ['title: T\nnodes:\n\t- title: A', 3, /tab/],
  ['{\n  // mine\n  "title": "T"\n}', 2, /no comments/],
  ['// mine\n{ "title": "T" }', 1, /no comments/],
  ['{ “title”: “T”, “nodes”: [] }', 1, /curly/],
  ['title: T\nnodes:\n  - id: a', 3, /nodes\[0\].title is missing/],
  ['title: T\nnodes: []', 2, /nodes is empty/],
  [`title: T\nnodes:\n${'  - title: A\n'.repeat(61)}`, 3, /60 items/],
  ['flowchart LR', 1, /mermaid fence/],
  ['', 1, /empty/],
  ['t\0i\0', 1, /UTF-16/],
  ['#'.repeat(200_001), 1, /200000 characters/],
  [`a: ${'['.repeat(50_000)}${']'.repeat(50_000)}`, 1, /not valid|nested/],
  ['a: &a [*a]', 1, /./],
  [
    `a0: &a0 [x]\n${Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join('\n')}`,
    1,
    /alias/i,
  ],
] as const)('a fault is named at its line (%#)', ([text, line, message]) => {
  expect(readDiagram(text)).toHaveProperty('faults.0', { line, message: expect.stringMatching(message) });
});

test('null can be a title, and an anchor that is used is no lost word', () => {
  expect(readDiagram('title: &name Cache\nnodes:\n  - title: null\n  - title: *name')).toHaveProperty('diagram.nodes', [
    { title: 'null' },
    { title: 'Cache' },
  ]);
});
