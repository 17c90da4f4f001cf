export const card = (x: number, y: number, more = {}) => ({ title: 'A', x, y, w: 100, h: 50, ...more });
export const line = (...values: number[]) => ({
  points: values.flatMap((x, at) => (at % 2 ? [] : [[x, values[at + 1]]])),
});
/** Its box is 20 px high, and ends 5 px under `y`. */
const label = (x: number, y: number) => ({
  ...line(x, 900 + y * 9, x + 10, 900 + y * 9),
  label: 'B',
  label_at: [x, y],
});

/** Each picture takes a number that is 0 at the audit's threshold, and 1 a pixel beyond it. */
export const THRESHOLDS: [string, (by: number) => object][] = [
  ['collide', (by) => ({ nodes: [card(0, 0), card(100 - by, 0)] })],
  ['cross', (by) => ({ edges: [line(-100, 3 + by, 200, 3 + by)] })],
  ['own-card', (by) => ({ edges: [line(97 - by, 25, 200, 25)] })],
  ['overlap', (by) => ({ edges: [line(0, 200, 100, 200), line(0, 204 - by, 100, 204 - by)] })],
  ['overlap', (by) => ({ edges: [line(300, 0, 300, 100), line(300, 80 - by, 300, 200)] })],
  ['diagonal', (by) => ({ edges: [line(0, 200, 100, 200 + by)] })],
  ['label', (by) => ({ edges: [label(50, 65 - by)] })],
  ['label', (by) => ({ edges: [label(50, 200), label(50, 220 - by)] })],
  ['label-on-line', (by) => ({ edges: [label(50, 200), line(0, 205 - by, 100, 205 - by)] })],
  ['over', (by) => ({ nodes: [card(0, 0, { title: 'A\nB', h: 44 - by })] })],
  ['compressed', (by) => ({ nodes: [card(0, 0, { title: 'abcdefghij', w: 99 - by })] })],
  ['badge', (by) => ({ nodes: [card(0, 0, { tag: 'abcdefghij', w: 103 - by, h: 80 })] })],
  ['group-intruder', (by) => ({ nodes: [card(0, 0), card(116 - by, 0)], groups: [{ name: 'G', members: ['n0'] }] })],
  // The second line keeps the title from moving to the bottom.
  [
    'group-title',
    (by) => ({
      groups: [{ name: 'G', x: 0, y: 200, w: 99, h: 99 }],
      edges: [line(0, 190 + by, 99, 190 + by), line(0, 300, 99, 300)],
    }),
  ],
];
