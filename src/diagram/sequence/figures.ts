import type { Point } from '../geometry';
import type { Shape, Stroke } from '../scene/shapes';
import { SELF_LOOP } from './lanes';
import type { Participant } from './model';
import type { Arrow } from './rows';

export const line = (stroke: Stroke, ...points: Point[]): Shape => ({ kind: 'line', points, radius: 0, stroke });

export const circle = ([x, y]: Point, radius: number, paint: { fill?: string; stroke?: Stroke }): Shape => ({
  kind: 'box',
  box: { x: x - radius, y: y - radius, w: 2 * radius, h: 2 * radius },
  radius,
  ...paint,
});

export const cross = ([x, y]: Point, reach: number, stroke: Stroke): Shape[] =>
  [reach, -reach].map((dy) => line(stroke, [x - reach, y - dy], [x + reach, y + dy]));

/** A message's line and heads. `clearance` is how much of its start a number covers. */
export function arrowShapes({ message, from, to }: Arrow, colour: string, clearance: number): Shape[] {
  const { arrow, central } = message;
  const isOwn = message.from === message.to;
  const way = isOwn ? 1 : Math.sign(to.x - from.x);
  const turn = Math.max(from.x, to.x) + SELF_LOOP;
  const stroke = { colour, width: 1.4 };
  const bend: Point[] = isOwn
    ? [
        [turn, from.y],
        [turn, to.y],
      ]
    : [];
  const [start, end]: [Point, Point] = [
    [from.x, from.y],
    [to.x, to.y],
  ];
  const isReversed = arrow.includes('reverse');
  const dash = arrow.includes('dotted') ? [4, 3] : undefined;
  const dots = [...(central && central !== 'to' ? [start] : []), ...(central && central !== 'from' ? [end] : [])];
  return [
    { kind: 'line', points: [start, ...bend, end], radius: 6, stroke: { ...stroke, dash } },
    ...(isReversed ? [] : head(arrow, end, isOwn ? -1 : way, stroke)),
    ...(isReversed || arrow.startsWith('bidirectional')
      ? head(arrow, [from.x + way * clearance, from.y], -way, stroke)
      : []),
    ...dots.map((point) => circle(point, 4, { fill: colour })),
  ];
}

function head(arrow: string, [x, y]: Point, way: number, stroke: Stroke): Shape[] {
  if (arrow.endsWith('_open')) return [];
  if (arrow.endsWith('_cross')) return cross([x - way * 8, y], 4, stroke);
  const back = x - way * 9;
  const points: Point[] = [
    [back, y - (arrow.includes('bottom') ? 0 : 4.5)],
    [x, y],
    [back, y + (arrow.includes('top') ? 0 : 4.5)],
  ];
  const isHollow = arrow.endsWith('_point') || arrow.startsWith('stick');
  return [isHollow ? line(stroke, ...points) : { kind: 'line', points, radius: 0, fill: stroke.colour }];
}

/** The UML sign of a participant's kind, in 18 px around a point. */
export function glyphShapes(kind: Participant['kind'], [x, y]: Point, colour: string, fill: string): Shape[] {
  const stroke = { colour, width: 1.5 };
  const path = (...points: Point[]) => line(stroke, ...points.map(([dx, dy]): Point => [x + dx, y + dy]));
  const box = (dx: number, dy: number, w: number, h: number, radius: number): Shape => ({
    kind: 'box',
    box: { x: x + dx, y: y + dy, w, h },
    ...{ radius, stroke, fill },
  });
  const glyphs: Record<Participant['kind'], Shape[]> = {
    participant: [],
    actor: [box(-3, -9, 6, 6, 3), path([0, -3], [0, 4]), path([-6, 0], [6, 0]), path([-5, 9], [0, 4], [5, 9])],
    boundary: [box(-4, -7, 14, 14, 7), path([-10, -7], [-10, 7]), path([-10, 0], [-4, 0])],
    control: [box(-7, -6, 14, 14, 7), path([3, -9], [-1, -6], [3, -3])],
    entity: [box(-7, -7, 14, 14, 7), path([-8, 8], [8, 8])],
    database: [box(-7, -8, 14, 16, 4), path([-7, -3], [7, -3]), path([-7, 2], [7, 2])],
    collections: [box(-5, -8, 13, 12, 2), box(-8, -4, 13, 12, 2)],
    queue: [box(-10, -5, 20, 11, 4), path([0, -5], [0, 6]), path([5, -5], [5, 6])],
  };
  return glyphs[kind];
}
