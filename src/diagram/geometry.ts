/** All lengths are CSS pixels, with y downward. */
export interface Size {
  w: number;
  h: number;
}

export interface Box extends Size {
  x: number;
  y: number;
}

export type Point = [x: number, y: number];
export type Segment = [Point, Point];

export const SIDES = ['top', 'right', 'bottom', 'left'] as const;
export type Side = (typeof SIDES)[number];

/** 0 is x and 1 is y, as in a Point. */
export type Axis = 0 | 1;
export const AXES = [0, 1] as const;
export const otherAxis = (axis: Axis): Axis => (axis === 0 ? 1 : 0);

/** An item that must be there. */
export function at<Item>(items: ArrayLike<Item>, index: number): Item {
  const item = items[index < 0 ? items.length + index : index];
  if (item === undefined) throw new RangeError(`There is no item ${index}.`);
  return item;
}

export const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);
export const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(high, value));

export const startOf = (box: Box, axis: Axis) => (axis === 0 ? box.x : box.y);
export const lengthOf = (size: Size, axis: Axis) => (axis === 0 ? size.w : size.h);
export const endOf = (box: Box, axis: Axis) => startOf(box, axis) + lengthOf(box, axis);
export const middleOf = (box: Box, axis: Axis) => startOf(box, axis) + lengthOf(box, axis) / 2;

/** The free room between two boxes along an axis; negative where they overlap. */
export const gapBetween = (a: Box, b: Box, axis: Axis) =>
  Math.max(startOf(a, axis) - endOf(b, axis), startOf(b, axis) - endOf(a, axis));

export const grown = ({ x, y, w, h }: Box, by: number): Box => ({
  x: x - by,
  y: y - by,
  w: w + 2 * by,
  h: h + 2 * by,
});

export const centredOn = ([x, y]: Point, { w, h }: Size): Box => ({ x: x - w / 2, y: y - h / 2, w, h });

/** Whether two boxes are nearer than `margin`. Boxes that only share an edge do not meet. */
export const meet = (a: Box, b: Box, margin = 0) =>
  a.x < b.x + b.w + margin && b.x < a.x + a.w + margin && a.y < b.y + b.h + margin && b.y < a.y + a.h + margin;

export const contains = (outer: Box, inner: Box) =>
  AXES.every((axis) => startOf(inner, axis) >= startOf(outer, axis) && endOf(inner, axis) <= endOf(outer, axis));

export const boxAt = ([x, y]: Point): Box => ({ x, y, w: 0, h: 0 });

export function around(boxes: readonly Box[]): Box {
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  return {
    x,
    y,
    w: Math.max(...boxes.map((box) => box.x + box.w)) - x,
    h: Math.max(...boxes.map((box) => box.y + box.h)) - y,
  };
}

export const boxOf = ([a, b]: Segment): Box => ({
  x: Math.min(a[0], b[0]),
  y: Math.min(a[1], b[1]),
  w: Math.abs(a[0] - b[0]),
  h: Math.abs(a[1] - b[1]),
});

export const segmentsOf = (points: readonly Point[]): Segment[] =>
  points.slice(1).map((point, index) => [at(points, index), point]);

/** Each straight run of a line, as a box with no thickness. */
export const runsOf = (points: readonly Point[]): Box[] => segmentsOf(points).map(boxOf);

export const axisOf = (run: Size): Axis => (run.w >= run.h ? 0 : 1);

/** The same line without repeated points, or points in the middle of a straight run. */
export function simplified(points: readonly Point[]): Point[] {
  const isNear = (a: number, b: number) => Math.abs(a - b) < 0.01;
  const kept: Point[] = [];
  for (const point of points) {
    const [before, last] = [kept.at(-2), kept.at(-1)];
    if (last && AXES.every((axis) => isNear(last[axis], point[axis]))) continue;
    const goesOn = (axis: Axis) =>
      before &&
      last &&
      isNear(before[otherAxis(axis)], last[otherAxis(axis)]) &&
      isNear(last[otherAxis(axis)], point[otherAxis(axis)]) &&
      (last[axis] - before[axis]) * (point[axis] - last[axis]) > 0;
    if (AXES.some(goesOn)) kept.pop();
    kept.push(point);
  }
  return kept;
}
