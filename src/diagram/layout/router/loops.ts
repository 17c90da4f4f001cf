import {
  around,
  at,
  boxAt,
  grown,
  meet,
  otherAxis,
  runsOf,
  sum,
  type Point,
  type Side,
  type Size,
} from '../../geometry';
import type { Layout, Line } from '../layout';
import { portsOn } from './ports';
import type { Wish } from './search';
import type { Tracks } from './tracks';

/** A side, and how far along it from its middle: -1 is its start and 1 its end. */
type Place = [Side, number];

const SHAPES: [Place, Place][] = [
  [
    ['top', -0.3],
    ['top', 0.3],
  ],
  [
    ['bottom', -0.3],
    ['bottom', 0.3],
  ],
  [
    ['right', -0.5],
    ['right', 0.5],
  ],
  [
    ['left', -0.5],
    ['left', 0.5],
  ],
  [
    ['top', 0.7],
    ['right', -0.7],
  ],
  [
    ['top', -0.7],
    ['left', -0.7],
  ],
  [
    ['bottom', 0.7],
    ['right', 0.7],
  ],
  [
    ['bottom', -0.7],
    ['left', 0.7],
  ],
];

/** The ways for a line to return to its own card, on a side or around a corner, the least crowded first. */
export function loopsOf(
  layout: Layout,
  line: Line,
  tracks: Tracks,
  find: (ends: Pick<Wish, 'starts' | 'ends'>) => Point[] | undefined,
) {
  const { from, to } = line.link;
  const card = at(layout.cards, from?.node ?? 0);
  const ports = ([side, share]: Place) => {
    const offset: Size = {
      w: (share * Math.min(card.w, Math.abs(share) > 0.5 ? Infinity : 130)) / 2,
      h: (share * card.h) / 2,
    };
    const middle = [card.x + card.w / 2, card.y + card.h / 2];
    const isOnItsHalf = (point: Point, across: 0 | 1) => Math.sign(share) * (point[across] - at(middle, across)) > 4;
    return portsOn(tracks, card, [side], offset).filter(({ point, axis }) => isOnItsHalf(point, otherAxis(axis)));
  };
  const others = [
    ...layout.cards.filter((other) => other !== card),
    ...layout.lines.filter((other) => other !== line).flatMap(({ points }) => runsOf(points)),
  ];
  const costOf = (points: Point[]) => {
    const [runs, room] = [runsOf(points), grown(around(points.slice(1, -1).map(boxAt)), 18)];
    const crossings = others.filter((thing) => runs.some((run) => meet(run, thing, 1))).length;
    return (
      sum(runs.map(({ w, h }) => w + h + 20)) +
      150 * crossings +
      70 * others.filter((thing) => meet(thing, room)).length
    );
  };
  return SHAPES.flatMap(([[startSide, start], [endSide, end]]) => {
    const points = find({ starts: ports([from?.side ?? startSide, start]), ends: ports([to?.side ?? endSide, end]) });
    return points && points.length > 2 ? [{ points, cost: costOf(points) }] : [];
  })
    .sort((a, b) => a.cost - b.cost)
    .map(({ points }) => points);
}
