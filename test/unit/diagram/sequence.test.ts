import fc from 'fast-check';
import mermaid from 'mermaid';
import { expect, test } from 'vitest';
import { Fonts } from '../../../src/cli/drawing/fonts';
import { cssColours } from '../../../src/cli/drawing/mermaid/colours';
import { Typesetter } from '../../../src/cli/drawing/typesetter';
import { meet } from '../../../src/diagram/geometry';
import { inColumn } from '../../../src/diagram/limits';
import { mermaidPlan } from '../../../src/diagram/mermaid/picture';
import { contrast } from '../../../src/diagram/scene/palette';
import { wordsOf } from '../../../src/diagram/sequence/labels';
import { lanesOf } from '../../../src/diagram/sequence/lanes';
import { flattened } from '../../../src/diagram/sequence/model';
import { Rows } from '../../../src/diagram/sequence/rows';
import { remembering } from '../../../src/diagram/text';
import { readInstalledAsset } from '../../support/svg-renderer';
import { Tally } from '../../support/tally';

const typesetter = new Typesetter(await Fonts.load(readInstalledAsset));
const measure = remembering((text, font) => typesetter.set(text, font).width);
const sourceOf = (lines: string[]) => ['sequenceDiagram', ...lines].join('\n');
const sceneOf = (source: string, more = {}) =>
  mermaidPlan({ kind: 'mermaid', source, ...more }, { reader: cssColours, measure });
const textsOf = ({ shapes }) => shapes.filter(({ kind }) => kind === 'text');
const wordsIn = (scene) => textsOf(scene).map(({ text }) => text);
const squeezed = (text: string) => text.replace(/\s/g, '');

const NAMES = [
  '사용자',
  'CouponIssueController',
  'CouponIssueService',
  'Redis',
  'UserCouponRepository',
  '결제 대행사 서버',
  'OrderEventConsumer',
  'NotificationService',
];
const LABELS = [
  'OK',
  '쿠폰 발급을 요청하고 남은 수량을 확인한다',
  'POST /api/v1/coupons/{couponId}/issue',
  'findByUserIdAndCouponIdWithLock(userId)',
  '첫 줄<br/>둘째 줄',
  '',
];
const ARROWS = ['->>', '-->>', '->', '-x', '--)', '<<->>', '->>+'];

const sources = fc.integer({ min: 1, max: 8 }).chain((count) => {
  const [who, label] = [fc.nat(count - 1).map((index) => `P${index}`), fc.constantFrom(...LABELS)];
  const message = fc
    .tuple(who, fc.constantFrom(...ARROWS), who, label)
    .map(([a, arrow, b, text]) => `${a}${arrow}${b}: ${text}`);
  const note = fc
    .tuple(fc.constantFrom('left of', 'right of', 'over', 'over P0,'), who, label)
    .map(([where, a, text]) => `Note ${where} ${a}: ${text}.`);
  const blockOf = (depth: number) => {
    const body = statementsOf(depth - 1);
    return fc.oneof(
      fc
        .tuple(fc.constantFrom(['alt', 'else'], ['par', 'and']), label, body, body)
        .map(([[open, next], text, one, other]) => `${open} ${text}\n${one}\n${next} ${text}\n${other}\nend`),
      fc
        .tuple(fc.constantFrom('loop 세 번까지', 'rect rgb(20, 20, 60)'), body)
        .map(([open, inner]) => `${open}\n${inner}\nend`),
    );
  };
  const statementsOf = (depth: number) =>
    fc
      .array(fc.oneof(message, message, note, ...(depth > 0 ? [blockOf(depth)] : [])), {
        minLength: 1,
        maxLength: 2 + depth,
      })
      .map((lines) => lines.join('\n'));
  return fc
    .tuple(fc.constantFrom('', 'autonumber'), statementsOf(3))
    .map(([numbers, body]) =>
      sourceOf([numbers, ...NAMES.slice(0, count).map((name, index) => `participant P${index} as ${name}`), body]),
    );
});

test('every message of the parse is drawn whole, in order, and between its own lifelines', async () => {
  const tally = new Tally();
  const holds = fc.asyncProperty(sources, async (source) => {
    const { model } = (await mermaid.prepare(source)).parse;
    const messages = flattened(model.statements).filter(({ kind }) => kind === 'message');
    const { lanes, width } = lanesOf(model, measure);
    const rows = new Rows(lanes, width, measure, 0);
    rows.placeAll(model.statements);
    const nearest = ({ x }) => lanes.toSorted((a, b) => Math.abs(a.x - x) - Math.abs(b.x - x))[0].participant.id;
    const drawn = rows.arrows.toSorted((a, b) => a.from.y - b.from.y);
    expect(
      drawn.map(({ from, to, label }) => [nearest(from), nearest(to), squeezed(label.text.lines.join(''))]),
    ).toEqual(messages.map(({ from, to, text }) => [from, to, squeezed(text.replace('<br/>', ''))]));
    const first = squeezed(wordsOf(messages[0]?.text ?? ''));
    expect(squeezed(wordsIn(await sceneOf(source, { part: 0 })).join(''))).toContain(first);
    tally.add({ 'with several messages': messages.length > 1, 'with words in the first': first !== '' });
  });
  await fc.assert(holds, { numRuns: 80, seed: 1 });
  tally.expectShares({ 'with several messages': 0.3, 'with words in the first': 0.3 });
});

test('eight participants read at 11 px, and no words overlap or leave the picture', async () => {
  const tally = new Tally();
  const holds = fc.asyncProperty(sources, async (source) => {
    const scene = await sceneOf(source);
    const boxes = textsOf(scene).map(({ text, at: [x, y], font, align }) => {
      const w = measure(text, font);
      return { text, x: align === 'center' ? x - w / 2 : x, y: y - font.px / 2, w, h: font.px };
    });
    tally.add({ 'with eight participants': source.includes('participant P7'), crowded: boxes.length > 20 });
    expect(inColumn(scene.textPx, scene.w)).toBeGreaterThanOrEqual(11);
    expect(boxes.filter(({ x, y, w, h }) => x < 4 || y < 0 || x + w > scene.w - 4 || y + h > scene.h)).toEqual([]);
    expect(boxes.filter((box) => boxes.some((other) => other !== box && meet(box, other)))).toEqual([]);
  });
  await fc.assert(holds, { numRuns: 80, seed: 2 });
  tally.expectShares({ 'with eight participants': 0.03, crowded: 0.12 });
});

test('a name breaks at its capitals', async () => {
  const scene = await sceneOf(sourceOf(NAMES.map((name, index) => `participant P${index} as ${name}`)));
  expect(wordsIn(scene).slice(1, 3)).toEqual(['CouponIssue', 'Controller']);
});

test('numbers are those that Mermaid gives', async () => {
  const lines = [
    'A->>B: a',
    'autonumber',
    'A->>B: b',
    'autonumber 10 5',
    'loop',
    'B->>A: c',
    'end',
    'autonumber off',
    'A->>A: d',
    'autonumber',
    'A->>B: e',
  ];
  const { svg } = await mermaid.render('numbers', sourceOf(lines));
  const numbers = wordsIn(await sceneOf(sourceOf(lines))).filter((text) => /^\d+$/.test(text));
  expect(numbers).toEqual(['2', '10', '20']);
  expect(Array.from(svg.matchAll(/>(\d+)</g), ([, number]) => number)).toEqual(numbers);
});

test.for([
  ['a<br>b<BR />c', 'a\nb\nc'],
  ['<b>List<Order></b> #9829; &lt; #nosuch;', 'List<Order> ♥ < #nosuch;'],
  ['10<sup>3</sup> H<sub>2</sub>O 2<sup>n-1</sup> <s><b>v1</b></s> <del>a</del>', '10³ H₂O 2^(n-1) ~~v1~~ ~~a~~'],
  [String.raw`one\ntwo`, 'one\ntwo'],
  [String.raw`C:\new and "\n"`, String.raw`C:\new and "\n"`],
])('the label %s is read as it is meant', ([typed, read]) => expect(wordsOf(typed)).toBe(read));

test.for(['rgb(20, 20, 60)', 'Aqua', 'rgba(255, 0, 0, 0.9)', 'rgb(250 250 250 / 100%)', 'black'])(
  'words can be read on %s in both themes',
  async (colour) => {
    for (const theme of ['light', 'dark']) {
      const scene = await sceneOf(sourceOf([`rect ${colour}`, 'A->>B: words', 'end']), { theme });
      const [ground, tint] = scene.shapes.map(({ fill }) => fill);
      expect(tint).not.toBe(ground);
      expect(contrast(textsOf(scene).at(-1).colour, tint)).toBeGreaterThan(7);
    }
  },
);

test('names keep their signs, and a message its entities', async () => {
  const scene = await sceneOf(sourceOf(['participant A as Pod #1', 'A->>B: List&lt;Order&gt; &amp; more']));
  expect(wordsIn(scene)).toEqual(['Pod #1', 'B', 'List<Order> & more']);
});

test.for(['left of P0', 'right of P7', 'over P3'])(
  "a note %s that lies on others' lifelines marks its own",
  async (place) => {
    const names = NAMES.map((name, index) => `participant P${index} as ${name}`);
    const { shapes } = await sceneOf(
      sourceOf([...names, `Note ${place}: 이 참여자 하나에게만 해당하는, 조금 긴 메모입니다`]),
    );
    const note = shapes.findLastIndex(({ box }) => box?.w > 100);
    const dots = shapes.slice(note + 1).filter(({ kind }) => kind !== 'text');
    expect(dots).toHaveLength(1);
  },
);

test('a diagram with a theme of its own keeps it while it can be read', async () => {
  const themed = (count: number) =>
    sceneOf(
      `%%{init: {'theme': 'forest'}}%%\n${sourceOf(NAMES.slice(0, count).map((name, index) => `participant P${index} as ${name} of the shop`))}`,
    );
  expect(['shapes' in (await themed(2)), 'shapes' in (await themed(8))]).toEqual([false, true]);
});

test.for(['', 'loop'])(
  'a long one becomes pictures that each start with the names, and share no message (%s)',
  async (block) => {
    const steps = Array.from({ length: 300 }, (_, index) => `step-${index}`);
    const source = sourceOf([block, ...steps.map((step) => `Alice->>Bob: ${step}`), block && 'end']);
    const { parts } = await sceneOf(source);
    const scenes = await Promise.all(Array.from({ length: parts }, (_, part) => sceneOf(source, { part })));
    expect(parts).toBeGreaterThan(2);
    expect(scenes.flatMap(wordsIn).filter((text) => text.startsWith('step'))).toEqual(steps);
    for (const scene of scenes) {
      expect(scene.h).toBeLessThanOrEqual(3_000);
      expect(textsOf(scene).sort((a, b) => a.at[1] - b.at[1])[0].text).toBe('Alice');
    }
  },
);
