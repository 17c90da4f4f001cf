import { layered, validateLayout } from '@mermaid-js/core/layout';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { altOf } from '../../../src/blog/document/diagram';
import { renderingOf } from '../../../src/blog/render/rendering';
import { centredOn, meet, runsOf } from '../../../src/diagram/geometry';
import { inColumn } from '../../../src/diagram/limits';
import { auditLayout } from '../../../src/diagram/mermaid/layout/audit';
import { columnLayout } from '../../../src/diagram/mermaid/layout/column';
import { rowsLayout } from '../../../src/diagram/mermaid/layout/rows';
import { asDrawn } from '../../../src/diagram/mermaid/source';
import { auditWords } from '../../../src/diagram/mermaid/word-audit';
import { MERMAID_SAMPLES } from '../../support/mermaid-samples';
import { drawn, mermaid } from '../../support/svg-renderer';

const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));
const spacing = { node: 32, rank: 40, edge: 20 };
const chain = (count: number) => ({
  ...{ direction: 'LR', spacing, groups: [] },
  nodes: times(count, (index) => ({ id: `n${index}`, width: 120, height: 40 })),
  edges: times(count - 1, (index) => ({ id: `e${index}`, source: `n${index}`, target: `n${index + 1}`, minLen: 1 })),
});
const table = (index: number) =>
  `T${index} {\n bigint id PK\n varchar created_by_user "${'만든 사람의 이름과 '.repeat(index)}"\n}`;

test.for([
  ['eight steps', `flowchart LR\n${times(8, (index) => `S${index}[주문을 확인하는 단계]`).join(' --> ')}`],
  [
    'a wide fan',
    `flowchart TB\n${times(14, (index) => `G -->|경로 ${index}| S${index}[주문 서비스 ${index}]`).join('\n')}`,
  ],
  [
    'subgraphs side by side',
    `flowchart TB\n${times(6, (index) => `subgraph G${index}\nA${index}[요청을 받는 서버] & B${index}[일을 하는 서버] --> C${index}\nend\nIn --> A${index}`).join('\n')}`,
  ],
  [
    'seven tables',
    `erDiagram\n${times(7, table).join('\n')}\n${times(6, (index) => `T0 ||--o{ T${index + 1} : has`).join('\n')}`,
  ],
])('%s can be read in the column', { timeout: 60_000 }, async ([, source]) => {
  const { textPx, width, remarks } = await drawn(mermaid(source));
  expect([inColumn(textPx, width) >= 11, remarks]).toEqual([true, []]);
});

test.for([
  ['two relations into a low table', 'erDiagram\ndirection LR\nA ||--|| C : x\nB ||--o{ C : y'],
  ['a label between two tables', 'erDiagram\nCart }o--o{ CartItem : contains'],
  ['a fan that is turned', `erDiagram\n${times(8, (index) => `M |o--o{ MEMBER_TABLE_${index} : has`).join('\n')}`],
  [
    'a fan of classes',
    `classDiagram\n${times(8, (index) => `O "1" ${'*o'[index % 2]}-- "*" OrderLineItem${index}`).join('\n')}`,
  ],
])('the marks at the ends of %s are clear, in the direction that suits', async ([name, source]) => {
  const { remarks, width, height } = await drawn(mermaid(source));
  expect([remarks, width]).toEqual([[], 768]);
  // Turned upright, it would be clear too.
  if (name.includes('low')) expect(height).toBeLessThan(200);
});

test('the audit finds the marks of relations that lie on each other', () => {
  const nodes = ['a', 'b', 'c'].map((id) => ({ id: `n:${id}`, width: 100, height: 24, shape: 'erBox' }));
  const edges = ['a', 'b'].map((id) => ({ id, source: `n:${id}`, target: 'n:c', minLen: 1 }));
  const graph = { ...chain(1), spacing: { ...spacing, rank: 100 }, nodes, edges };
  expect(auditLayout(graph, layered(graph))).toEqual([{ code: 'MARK_COVERED', message: 'c' }]);
});

test("the author's layout is kept when it fits", () => {
  expect(columnLayout(900)(chain(4))).toEqual(layered(chain(4)));
});

test('rows that would be too many for one picture are made wider', () => {
  const nodes = times(30, (index) => ({ id: `n${index}`, width: 400, height: 400 }));
  const edges = times(29, (index) => ({ id: `e${index}`, source: 'n0', target: `n${index + 1}`, minLen: 1 }));
  const { width, height } = columnLayout(900)({ ...chain(1), direction: 'TB', nodes, edges });
  expect(width).toBeLessThan(2_000);
  expect(height).toBeLessThan(5_800);
});

test('a long chain is wrapped into rows that each read from the left', () => {
  const model = columnLayout(900)(chain(10));
  const places = [...model.nodes].sort(([, a], [, b]) => a.y - b.y || a.x - b.x);
  expect(places.map(([id]) => id)).toEqual(times(10, (index) => `n${index}`));
  expect(new Set(places.map(([, { y }]) => y)).size).toBe(3);
  expect([validateLayout(chain(10), model), auditLayout(chain(10), model)]).toEqual([[], []]);
});

test('in rows, every edge joins its own boxes, and nothing overlaps', () => {
  const graphs = fc
    .array(fc.tuple(fc.integer({ min: 60, max: 420 }), fc.integer({ min: 30, max: 300 })), {
      minLength: 2,
      maxLength: 14,
    })
    .chain((sizes) =>
      fc
        .array(fc.tuple(fc.nat(sizes.length - 1), fc.nat(sizes.length - 1), fc.nat(120)), { maxLength: 18 })
        .map((ends) => ({
          ...{ direction: 'TB', spacing, groups: [] },
          nodes: sizes.map(([width, height], index) => ({ id: `n${index}`, width, height })),
          edges: ends.map(([from, to, width], index) => ({
            id: `e${index}`,
            source: `n${from}`,
            target: `n${to}`,
            minLen: 1,
            ...(width > 30 && { label: { width, height: 22 } }),
          })),
        })),
    );
  const holds = fc.property(graphs, fc.boolean(), (graph, isDepthFirst) => {
    const model = rowsLayout(graph, layered(graph), 937, 0.88, isDepthFirst);
    expect([validateLayout(graph, model), auditLayout(graph, model)]).toEqual([[], []]);
    const isOn = ({ x, y }, box) =>
      Math.abs(x - box.x) <= box.width / 2 + 0.1 && Math.abs(y - box.y) <= box.height / 2 + 0.1;
    for (const { id, source, target } of graph.edges) {
      const { points } = model.edges.get(id);
      const others = [...model.nodes].filter(([node]) => node !== source && node !== target);
      const isNear = ({ x, y, width, height }) =>
        runsOf(points.map((each) => [each.x, each.y])).some((run) =>
          meet(run, centredOn([x, y], { w: width, h: height }), 10),
        );
      expect(others.filter(([, box]) => isNear(box))).toEqual([]);
      expect([isOn(points[0], model.nodes.get(source)), isOn(points.at(-1), model.nodes.get(target))]).toEqual([
        true,
        true,
      ]);
    }
  });
  fc.assert(holds, { numRuns: 150, seed: 1 });
});

test('the audit finds each fault, by the name of its part', () => {
  const graph = { ...chain(3), groups: [{ id: 'g', padding: {}, title: { width: 40, height: 20 } }] };
  graph.edges = graph.edges.map((edge) => ({ ...edge, label: { width: 40, height: 20 } }));
  const box = (x: number) => ({ x, y: 50, width: 120, height: 40 });
  const route = (from: number, to: number, label: object) => ({
    points: [
      { x: from, y: 50 },
      { x: to, y: 50 },
    ],
    label,
  });
  const model = {
    ...{
      width: 700,
      height: 100,
      nodes: new Map([
        ['n0', box(60)],
        ['n1', box(600)],
        ['n2', box(300)],
      ]),
    },
    groups: new Map([['g', { ...box(450), title: { x: 450, y: 50 } }]]),
    edges: new Map([
      ['e0', route(120, 540, { x: 300, y: 50 })],
      ['e1', route(540, 500, { x: 520, y: 0 })],
    ]),
  };
  expect(auditLayout(graph, model).map(({ code, message }) => `${code} ${message}`)).toEqual([
    'TITLE_CROSSED g',
    'BOX_CROSSED n2',
    'LABEL_COVERED n0 → n1',
  ]);
});

test.for([
  ['백엔드 서버', undefined],
  ['W'.repeat(50), expect.stringContaining('title of the subgraph "G"')],
])('an arrow is kept off the title %s where there is room, and reported where not', async ([title, warning]) => {
  const drawing = mermaid(
    `flowchart TB\nsubgraph G[${title}]\nA[${title}]\nend\nX --> A\nY --> A\nZ[${title}] --> W[${title}]`,
  );
  expect(renderingOf({ drawing }, await drawn(drawing)).smallText?.message).toEqual(warning);
});

test.for([
  [
    'flowchart LR\nA[fa:fa-car 배송 <small>당일</small>] --> B[fab:fa-github]',
    'flowchart LR\nA[배송 당일] --> B[github]',
  ],
  [
    'flowchart LR\nA["<span style=\'x\'><code>run</code></span> the <code> tag"]',
    'flowchart LR\nA["run the <code> tag"]',
  ],
  [
    'gantt\nsection 1: a\nStep 1: API :a1, 2024-01-01 10:30, 3d',
    'gantt\nsection 1: a\nStep 1#58; API :a1, 2024-01-01 10:30, 3d',
  ],
  [
    'gantt\n10:00 meeting : after a1, 2d\nOne :m, 17:49, 2m',
    'gantt\n10#58;00 meeting : after a1, 2d\nOne :m, 17:49, 2m',
  ],
  ['gantt\nsection a\nsection b\nsection a', 'gantt\nsection a\nsection b\nsection a\u200b'],
  [
    'classDiagram\nA : +cancel(id: Long) : void\nA --> B : f() : x',
    'classDiagram\nA : +cancel(id: Long) void\nA --> B : f() : x',
  ],
  ['graph\nA( fa:fa-a fa:fa-b ) --> B[fa:fa-user<br>사용자]', 'graph\nA( a b ) --> B[사용자]'],
  ['graph\nA[<SMALL>a</SMALL> <p>b</p> <div style=x></div>]', 'graph\nA[a <p>b</p> <div style=x></div>]'],
])('markup is not printed, and no word is lost: %s', ([typed, mended]) => {
  expect(asDrawn(typed, () => 0)).toBe(mended);
});

test('an attribute that is called title is not the alt text', () => {
  const body = 'erDiagram\nUSER ||--o{ POST : writes\nPOST {\n  title varchar\n}';
  expect([altOf(mermaid(body)), altOf(mermaid(`---\ntitle: 게시판\n---\n${body}`))]).toEqual(['ER diagram', '게시판']);
});

test('words on other words are found in any type', async () => {
  const { remarks } = await drawn(mermaid('pie\n"a": 1\n"b": 1\n"c": 98'));
  expect(remarks).toMatchObject([{ code: 'WORDS_OVERLAP', text: '1%' }]);
});

test('words that leave the picture are found, wherever their groups have moved them', () => {
  const texts = '<text y="20">inside</text><g transform="translate(70, 0)"><text y="40">outside</text></g>';
  const svg = `<svg viewBox="-10 0 100 50">${texts}<text x="80" y="20" text-anchor="end">end</text></svg>`;
  expect(auditWords(svg, (text) => text.length * 8)).toEqual([{ code: 'WORDS_CUT', message: 'outside' }]);
});

test.for(Object.entries(MERMAID_SAMPLES))('a sound %s diagram has no finding', async ([, source]) => {
  expect((await drawn(mermaid(source))).remarks).toEqual([]);
});
