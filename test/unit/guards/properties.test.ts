// @module-tag slow
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diagramScene } from '../../../src/diagram/scene/diagram';
import { checkBody } from '../../../src/markdown/checks/body';
import { readFrontMatter } from '../../../src/markdown/front-matter/fields';
import { fieldEdits } from '../../../src/markdown/front-matter/set-field';
import { syncKeyEdits } from '../../../src/markdown/front-matter/sync-keys';
import { HeldText } from '../../../src/markdown/held';
import { parsePost } from '../../../src/markdown/post';
import { applyEdits } from '../../../src/markdown/text';
import { translate } from '../../../src/markdown/translate/translate';
import { roughMeasure } from '../../support/diagrams';
import { Tally } from '../../support/tally';

const soup = (pieces: string[]) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' }).map((parts) => parts.join(''));
const RUNS = { numRuns: 1_000 };

const YAML = [
  'title',
  'tags',
  'series',
  'x',
  ': ',
  ':',
  ' = ',
  '\n',
  '\n',
  '  ',
  '\t',
  '- ',
  '[',
  ']',
  '{',
  '}',
  ',',
  '"',
  "'",
  '#',
  '|',
  '>',
  '&a ',
  '*a',
  '!',
  '가',
  '1',
];
const TOML = ['x = 1', 'y = [\n  [1],\n]', 'z = """\n[a]\n"""', '# 가', '', '[extra]', '[[list]]', 'a.b = "#"'];
const KEYS = { id: '11111111-1111-4111-8111-111111111111', rev: '1.a.b' };

test('any front matter is read without a crash, and gets its sync keys without losing a line', () => {
  const holdsIn = (tally: Tally) => (keys: string, fence: string) => {
    const text = `${fence}\ntitle${fence === '---' ? ':' : ' ='} "T"\n${keys}\n${fence}\nBody\n`;
    const isRead = readFrontMatter(text).flaws.length === 0;
    tally.add({ [`read in ${fence}`]: isRead && keys.trim() !== '' });
    if (!isRead) return;
    const once = applyEdits(text, syncKeyEdits(text, KEYS)!);
    expect(once.replace(/^ *velog_.*\n/gm, '')).toBe(text);
    expect(readFrontMatter(once).fields.id?.value).toBe(KEYS.id);
    expect(applyEdits(once, syncKeyEdits(once, KEYS)!)).toBe(once);
  };
  const [loose, keyed, tabled] = [new Tally(), new Tally(), new Tally()];
  fc.assert(fc.property(soup(YAML), fc.constantFrom('---', '+++'), holdsIn(loose)), RUNS);
  loose.expectShares({ 'read in ---': 0.01 });
  const underKeys = fc
    .array(soup(YAML), { maxLength: 4 })
    .map((values) => values.map((value, index) => `key${index}: ${value.replaceAll('\n', '\n  ')}`).join('\n'));
  fc.assert(fc.property(underKeys, fc.constant('---'), holdsIn(keyed)), RUNS);
  keyed.expectShares({ 'read in ---': 0.35 });
  // Hardly any of the soup is TOML.
  const toml = fc.shuffledSubarray(TOML).map((lines) => lines.join('\n'));
  fc.assert(fc.property(toml, fc.constant('+++'), holdsIn(tabled)), { numRuns: 200 });
  tabled.expectShares({ 'read in +++': 0.35 });
});

test('a value that is written into front matter is read back, and changes nothing else', () => {
  const holds = (value: string) => {
    const text = '---\ntitle: T # mine\ndescription: old\ntags: [a]\n---\nBody';
    const written = applyEdits(text, fieldEdits(text, 'description', value)!);
    expect(written.replace(/description: .*/, 'description: old')).toBe(text);
    expect(readFrontMatter(written).fields.description?.value).toBe(value.trim().normalize('NFC'));
  };
  const values = fc.oneof(soup(YAML), fc.string({ unit: 'binary' })).map((value) => value.replace(/[\r\n]/g, ''));
  fc.assert(fc.property(values, holds), RUNS);
});

test('giving pictures their addresses changes nothing but their paths', () => {
  const forms = [
    '![a](P)',
    '<img src="P" width="9">',
    '[![](P)](https://a.io)',
    '| ![](P) |',
    '`![](b.png)`',
    '<pre>![](b.png)</pre>',
    '[b](b.png)',
    '가 \t',
  ];
  const holds = (parts: string[]) => {
    const body = `Start\n\n${parts.join('\n\n')}`;
    expect(parsePost(body.replaceAll('P', 'a.png'), 'T').body(() => 'https://x.io/a')).toBe(
      body.replaceAll('P', 'https://x.io/a'),
    );
  };
  fc.assert(fc.property(fc.array(fc.constantFrom(...forms)), holds), { numRuns: 300 });
});

const MARKDOWN = [
  ...[
    '\n',
    '\n',
    '\n\n',
    ' ',
    '  ',
    '\t',
    '- ',
    '1) ',
    '2) ',
    '1. ',
    '> ',
    '# ',
    '[x] ',
    '[!NOTE]',
    ':::note',
    ':::',
    '[^1]',
    '[^1]: ',
  ],
  ...[
    '<details>',
    '</details>',
    '<summary>',
    '</summary>',
    '<br>',
    '<b>',
    '```',
    '```sh',
    '```math',
    '$$',
    '$',
    '`',
    '|',
    '|-|',
  ],
  ...['*', '_', '==', '[', '](', ')', '\\', '낱', '말', 'a'],
];

test('any text is translated once and for all with its words kept, and checked with fixes inside it', () => {
  const tally = new Tally();
  const words = (text: string) => text.replace(/[^낱말]/g, '').length;
  const holds = (body: string) => {
    const once = translate(body, { links: new Map() });
    // Syntax that a moved footnote uncovers is left for a finding, and Velog then holds it.
    const again = translate(once, { links: new Map(), held: body.includes('[^') ? new HeldText(once) : undefined });
    expect([again, words(once)]).toEqual([once, words(body)]);
    const findings = checkBody({ body, translation: { links: new Map() } });
    const edits = findings.flatMap(({ fixes }) => fixes.flatMap((fix) => fix.edits));
    tally.add({ translated: once !== body, flagged: findings.length > 0, fixed: edits.length > 0 });
    for (const span of [...findings, ...edits])
      expect(span.from >= 0 && span.from <= span.to && span.to <= body.length).toBe(true);
  };
  fc.assert(fc.property(soup(MARKDOWN), holds), { numRuns: 3_000 });
  tally.expectShares({ translated: 0.05, flagged: 0.1, fixed: 0.1 });
});

test('any description is laid out in finite numbers, the same each time, and is not changed', () => {
  const maybe = <Value>(value: fc.Arbitrary<Value>) => fc.option(value, { nil: undefined, freq: 2 });
  const id = fc.nat(6).map((index) => `n${index}`);
  const place = maybe(fc.integer({ min: -300, max: 600 }));
  const diagrams = fc.record({
    title: fc.constant('T'),
    layout: maybe(fc.constant('exact' as const)),
    nodes: fc.array(fc.record({ title: fc.constantFrom('A', '아주 긴 이름을 가진 카드'), x: place, y: place }), {
      minLength: 1,
      maxLength: 6,
    }),
    edges: fc.array(fc.record({ from: id, to: id, label: maybe(fc.constant('요청')) }), { maxLength: 8 }),
    groups: fc.array(fc.record({ name: fc.constant('G'), members: fc.array(id, { maxLength: 4 }) }), { maxLength: 3 }),
  });
  fc.assert(
    fc.property(diagrams, (diagram) => {
      const typed = JSON.stringify(diagram);
      const [first, second] = [1, 2].map(() => JSON.stringify(diagramScene(diagram, roughMeasure).layout));
      expect(JSON.parse(first).nodes).toHaveLength(diagram.nodes.length);
      expect(first).not.toContain('null');
      expect([second, JSON.stringify(diagram)]).toEqual([first, typed]);
    }),
    { numRuns: 100 },
  );
});
