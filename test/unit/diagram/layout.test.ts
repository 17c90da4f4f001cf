// @module-tag slow
import { expect, test } from 'vitest';
import type { Diagram } from '../../../src/diagram/description';
import { isProblem } from '../../../src/diagram/findings';
import { densityFor, inColumn } from '../../../src/diagram/limits';
import { diagramScene } from '../../../src/diagram/scene/diagram';
import { corpus, randomDiagram, roughMeasure, withoutCoordinates } from '../../support/diagrams';
import { strictFaults } from '../../support/strict-faults';

const draw = (diagram: Diagram) => diagramScene(diagram, roughMeasure);
const kinds = (diagram: Diagram) => draw(diagram).findings.map(({ kind }) => kind);
const named = (start: string) => corpus.find(({ name }) => name.startsWith(start))!.diagram;
const middles = (diagram: Diagram) =>
  draw(diagram).layout.nodes.map(({ box }) => [box.x + box.w / 2, box.y + box.h / 2]);
const chain = (count: number): Diagram => ({
  title: 'Chain',
  nodes: Array.from({ length: count }, (_, index) => ({ title: `Step ${index}` })),
  edges: Array.from({ length: count - 1 }, (_, index) => ({ from: `n${index}`, to: `n${index + 1}` })),
});

function expectPublishable(diagram: Diagram) {
  const { findings, layout, w, h } = draw(diagram);
  // A layout that left its edges out would have no fault.
  expect([layout.nodes.length, layout.edges.length], diagram.title).toEqual([
    diagram.nodes.length,
    diagram.edges?.length ?? 0,
  ]);
  expect(findings.filter(isProblem), diagram.title).toEqual([]);
  expect(strictFaults(diagram, layout), diagram.title).toEqual([]);
  if (diagram.layout === 'exact') return;
  expect(densityFor({ w, h })).toBe(2);
  if (diagram.nodes.length <= 20) expect(inColumn(layout.font_px, w), diagram.title).toBeGreaterThanOrEqual(11);
}

test.for(corpus)('$name is clean as given, without coordinates and exactly', ({ diagram }) => {
  for (const variant of [diagram, withoutCoordinates(diagram), { ...diagram, layout: 'exact' as const }])
    expectPublishable(variant);
});

test.for([0, 50, 100, 150])('50 random graphs from seed %i are clean and readable', { tags: ['slow'] }, (first) => {
  for (let seed = first; seed < first + 50; seed++) expectPublishable(randomDiagram(seed));
});

test('awkward graphs are clean and readable too', () => {
  const { nodes } = chain(20);
  const pairs = (count: number) =>
    nodes.slice(0, count).flatMap((_, a) => nodes.slice(0, a).map((_, b) => ({ from: `n${b}`, to: `n${a}` })));
  const repeated = (to: string, length: number) =>
    Array.from({ length }, (_, step) => ({ from: 'n0', to, label: `${step}. 요청 보내기` }));
  for (const diagram of [
    chain(1),
    chain(20),
    chain(60),
    { title: 'No edges', nodes },
    {
      title: 'Star',
      nodes,
      edges: nodes.slice(1).map((_, leaf) => ({ from: 'n0', to: `n${leaf + 1}`, label: '이벤트 발행' })),
    },
    { title: 'Complete', nodes: nodes.slice(0, 10), edges: pairs(10) },
    { title: 'Dialogue', nodes: nodes.slice(0, 2), edges: repeated('n1', 12) },
    { title: 'Loops', nodes: nodes.slice(0, 1), edges: repeated('n0', 4) },
    {
      title: '가'.repeat(200),
      nodes: nodes.map(() => ({ title: '가'.repeat(120), sub: 'W'.repeat(120), tag: 'W'.repeat(40) })),
    },
    {
      ...chain(12),
      groups: nodes.slice(0, 5).map((_, depth) => ({
        name: `Level ${depth}`,
        members: nodes.slice(depth, 12).map((_, at) => `n${at + depth}`),
      })),
    },
  ]) {
    expectPublishable(diagram);
  }
});

test("the author's rows and columns are kept, unless a warning says that they were not", { tags: ['slow'] }, () => {
  const kept = corpus.filter(({ diagram }) => !kinds(diagram).some((kind) => kind.startsWith('relaid')));
  expect(kept.length).toBeGreaterThanOrEqual(18);
  for (const { diagram } of kept) {
    const places = middles(diagram);
    for (const [axis, key] of (['x', 'y'] as const).entries()) {
      for (const [a, one] of diagram.nodes.entries()) {
        for (const [b, other] of diagram.nodes.entries()) {
          if (one[key] === other[key]) expect(places[a][axis]).toBeCloseTo(places[b][axis], 1);
          else if (one[key]! + 30 < other[key]!) expect(places[a][axis]).toBeLessThan(places[b][axis]);
        }
      }
    }
  }
});

test('sides and points are kept', () => {
  const { nodes, edges } = draw(named('08')).layout;
  const [nginx, green, mysql, script] = [1, 3, 4, 5].map((index) => nodes[index].box);
  expect(edges[4].points[0][1]).toBeCloseTo(green.y, 1);
  expect(edges[4].points.at(-1)![1]).toBeCloseTo(mysql.y + mysql.h, 1);
  const [start, down, left, end] = edges[7].points;
  expect(edges[7].points).toHaveLength(4);
  expect([start[1], end[1]]).toEqual([expect.closeTo(script.y + script.h, 1), expect.closeTo(nginx.y + nginx.h, 1)]);
  expect(Math.min(down[1], left[1])).toBeGreaterThan(green.y + green.h);
});

test.for(['auto', 'exact'] as const)('turns that are away from the cards are joined to from and to (%s)', (layout) => {
  const nodes = [
    { title: 'A', x: 0, y: 0 },
    { title: 'B', x: 400, y: 300 },
    { title: 'C', x: 0, y: 300 },
  ];
  for (const points of ['[[460, 20]]', '[[280, 20], [280, 320]]', '[[280, 150]]']) {
    const diagram = { title: 'T', layout, nodes, edges: [{ from: 'n0', to: 'n1', points: JSON.parse(points) }] };
    const { findings, layout: drawn } = draw(diagram);
    const touches = ([x, y]: number[], { box }: (typeof drawn.nodes)[0]) =>
      Math.abs(Math.max(box.x - x, x - box.x - box.w, box.y - y, y - box.y - box.h)) < 1;
    const line = drawn.edges[0].points;
    expect(findings, points).toEqual([]);
    expect([touches(line[0], drawn.nodes[0]), touches(line.at(-1)!, drawn.nodes[1])], points).toEqual([true, true]);
  }
});

test('parts that nothing joins stand in the order in which they were written', () => {
  const inOrder = (places: number[][]) => places.toSorted((a, b) => a[1] - b[1] || a[0] - b[0]);
  const loose = middles({ title: 'Stack', nodes: chain(9).nodes });
  expect(loose).toEqual(inOrder(loose));
  expect(new Set(loose.map(([, y]) => y)).size).toBeLessThanOrEqual(3);

  for (const [before, after] of [
    [2, 4],
    [4, 2],
    [3, 3],
    [7, 5],
  ]) {
    const { nodes, edges = [] } = chain(before + after);
    const ids = nodes.map((_, index) => `n${index}`);
    const groups = [
      { name: 'Before', members: ids.slice(0, before) },
      { name: 'After', members: ids.slice(before) },
    ];
    const diagram = { title: 'T', nodes, groups, edges: edges.toSpliced(before - 1, 1) };
    const [first, second] = draw(diagram).layout.groups.map(({ box }) => box);
    expect(second.y >= first.y + first.h || (second.x >= first.x + first.w && second.y + second.h > first.y)).toBe(
      true,
    );
  }
});

test('exact moves no card and no point', () => {
  const diagram = named('08');
  const { nodes, edges } = draw({ ...diagram, layout: 'exact' }).layout;
  const [dx, dy] = [nodes[0].box.x - diagram.nodes[0].x!, nodes[0].box.y - diagram.nodes[0].y!];
  expect(nodes.map(({ box }) => [box.x - dx, box.y - dy, box.w])).toEqual(
    diagram.nodes.map(({ x, y, w }) => [x, y, w]),
  );
  expect(edges[7].points.map(([x, y]) => [x - dx, y - dy])).toEqual(diagram.edges![7].points);
});

test('coordinates that cannot be used give way to an automatic layout, with a warning', () => {
  const placed = (place: (index: number) => object) => ({
    ...chain(12),
    nodes: chain(12).nodes.map((node, index) => ({ ...node, ...place(index) })),
  });
  expect(kinds(placed(() => ({ x: 0, y: 0 })))).toEqual(['relaid-unclean']);
  expect(kinds(placed((index) => ({ x: index * 200, y: 0 })))).toEqual(['relaid-small']);
  expect(kinds(placed((index) => (index > 0 ? { x: 0, y: index * 200 } : {})))).toEqual(['relaid-partial']);
  expect(kinds({ ...chain(2), layout: 'exact' })).toEqual(['unplaced']);
});

test.for([
  ['down', 1, 1],
  ['up', 1, -1],
  ['right', 0, 1],
  ['left', 0, -1],
] as const)('direction %s is followed', ([direction, axis, sign]) => {
  const places = middles({ ...chain(9), direction }).map((place) => place[axis] * sign);
  expect(new Set(places).size).toBe(9);
  expect(places).toEqual(places.toSorted((a, b) => a - b));
});

test.for([
  [{ edges: [{ from: 'n0', to: 'nope' }] }, 'unknown-node'],
  [{ edges: [{ from: 'n0' }] }, 'missing-end'],
  [{ groups: [{ name: 'G', members: ['n0', 'nope'] }] }, 'unknown-node'],
  [{ nodes: [{ title: 'A' }, { title: 'B' }, { id: 'n0', title: 'C' }] }, 'duplicate-id'],
  [
    {
      edges: [
        {
          points: [
            [0, 0],
            [9, 0],
          ],
        },
      ],
    },
    'loose-points',
  ],
  [{ edges: [{ from: 'n0:top', to: 'n1' }] }, 'hints-ignored'],
  [{ edges: [{ from: 'n0', to: 'n1', plane: 'x' }] }, 'unknown-plane'],
  [{ groups: [{ name: 'G' }] }, 'empty-group'],
])('%j is reported as %s', ([change, kind]) => {
  expect(kinds({ ...chain(2), ...(change as object) })).toEqual([kind]);
});

test('the legend lists only the planes in use, in the language of the diagram', () => {
  const texts = (diagram: Diagram) =>
    draw(diagram).shapes.flatMap((shape) => (shape.kind === 'text' ? shape.text : []));
  const edges = [
    { from: 'n0', to: 'n1' },
    { from: 'n1', to: 'n0', plane: 'd' },
  ];
  expect(texts({ ...chain(2), edges }).slice(3)).toEqual(['Request', 'Data']);
  expect(texts({ ...chain(2), edges, title: '흐름' }).slice(3)).toEqual(['요청', '데이터']);
  expect(texts({ ...chain(2), edges, legend: false }).slice(3)).toEqual([]);
});

test('the cap holds for each side and for the area', () => {
  const sizes = [
    [3000, 750],
    [3001, 100],
    [1501, 1500],
    [6000, 1500],
    [6001, 10],
    [3001, 3000],
  ];
  expect(sizes.map(([w, h]) => densityFor({ w, h }))).toEqual([2, 1.5, 1.5, 1, undefined, undefined]);
});

test('small coordinates count columns and rows, and a node with no id answers to its title', () => {
  const nodes = [
    { title: '웹', x: 0, y: 0 },
    { title: 'API', x: 1, y: 0 },
    { title: 'DB', x: 1, y: 1 },
  ];
  const diagram = { title: 'T', nodes, edges: [{ from: '웹', to: 'API' }] };
  const [web, api, db] = middles(diagram);
  expect(kinds(diagram)).toEqual([]);
  expect([web[1], db[0]]).toEqual([api[1], api[0]]);
});

test('a tree hangs down, with its root between its children', () => {
  const edges = [1, 2, 3, 4, 5, 6].map((child) => ({ from: `n${(child - 1) >> 1}`, to: `n${child}` }));
  const [root, left, right] = middles({ ...chain(7), edges });
  expect(left[1]).toBeGreaterThan(root[1]);
  expect(Math.abs((left[0] + right[0]) / 2 - root[0])).toBeLessThan(20);
});

test('a group that is drawn in columns and rows holds the cards in those cells', () => {
  const nodes = [0, 1, 2].map((x) => ({ title: `N${x}`, x, y: 0 }));
  const { layout } = draw({ title: 'Cells', nodes, groups: [{ name: 'G', x: 0, y: 0, w: 2, h: 1 }] });
  const [{ box }] = layout.groups;
  expect(layout.nodes.map((node) => node.box.x < box.x + box.w)).toEqual([true, true, false]);
});

test.for([
  ['left', 0],
  ['up', 1],
] as const)('cards with no lines follow the direction %s', ([direction, axis]) => {
  const [first, second] = middles({ ...chain(2), edges: [], direction });
  expect(first[axis]).toBeGreaterThan(second[axis]);
});
