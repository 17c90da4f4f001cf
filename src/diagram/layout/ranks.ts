import { around, at, AXES, gapBetween, lengthOf, otherAxis, type Axis, type Box } from '../geometry';
import type { BoundLink, Graph } from '../graph';
import { USUAL_CARD } from './sketch';

/** Cards whose corners are this near each other were meant to line up. */
const TOLERANCE = 24;

/** The rows, or the columns, of a sketch. */
export interface Ranks {
  /** For each card. */
  of: number[];
  keys: number[];
}

export type Grid = readonly [columns: Ranks, rows: Ranks];

export const pairsOf = (count: number) =>
  Array.from({ length: count * count }, (_, pair): [number, number] => [Math.floor(pair / count), pair % count]);

export function ranksOf(sketch: readonly Box[], axis: Axis): Ranks {
  // A bar that spans several columns belongs where its middle is.
  const keyOf = (box: Box) => {
    const excess = lengthOf(box, axis) - lengthOf(USUAL_CARD, axis);
    return (axis === 0 ? box.x : box.y) + (excess > 180 ? excess / 2 : 0);
  };
  const keys: number[] = [];
  for (const key of sketch.map(keyOf).sort((a, b) => a - b))
    if (key - (keys.at(-1) ?? -Infinity) > TOLERANCE) keys.push(key);
  return { keys, of: sketch.map((box) => keys.findLastIndex((key) => key <= keyOf(box))) };
}

/**
 * Whether two cards must stay clear of each other along an axis, which those of staggered rows need not; and whether a
 * group's border passes between them there.
 */
export function separations({ clusters }: Graph, sketch: readonly Box[], ranks: Grid) {
  const distance = (a: number, b: number, axis: Axis) =>
    Math.abs(at(ranks[axis].keys, at(ranks[axis].of, a)) - at(ranks[axis].keys, at(ranks[axis].of, b)));
  const pitches = AXES.map((axis) => {
    const inLine = pairsOf(sketch.length).filter(([a, b]) => distance(a, b, otherAxis(axis)) === 0);
    return Math.min(2 * lengthOf(USUAL_CARD, axis), ...inLine.map(([a, b]) => distance(a, b, axis) || Infinity));
  });
  const steps = (a: number, b: number, axis: Axis) => distance(a, b, axis) / at(pitches, axis);

  const forced = new Set<string>();
  const boundsOf = (cards: readonly number[]) => around(cards.map((card) => at(sketch, card)));
  for (const { members } of clusters.filter(({ members }) => members.length > 0)) {
    for (const others of [...clusters.map((cluster) => cluster.members), ...sketch.map((_, card) => [card])]) {
      if (others.length === 0 || others.some((card) => members.includes(card))) continue;
      const [inside, outside] = [boundsOf(members), boundsOf(others)];
      const axis = gapBetween(inside, outside, 0) > gapBetween(inside, outside, 1) ? 0 : 1;
      for (const a of members) for (const b of others) forced.add([a, b, axis].join()).add([b, a, axis].join());
    }
  }
  const acrossBorder = (a: number, b: number, axis: Axis) => forced.has([a, b, axis].join());
  const areApart = (a: number, b: number, axis: Axis) =>
    steps(a, b, axis) >= Math.min(0.75, steps(a, b, otherAxis(axis))) || acrossBorder(a, b, axis);
  return { areApart, acrossBorder };
}

/** For the channel after each rank, how many lines will run along it: those with no free way of one bend or none. */
export function trafficAlong(links: readonly BoundLink[], grid: Grid, axis: Axis): number[] {
  const cells = grid[0].of.map((column, card) => [column, at(grid[1].of, card)] as const);
  const isBetween = (value: number, a: number, b: number) => (value - a) * (value - b) <= 0;
  const traffic = grid[axis].keys.map(() => 0);
  for (const { from, to } of links) {
    const [a, b] = [at(cells, from.node), at(cells, to.node)];
    const isBlocked = (start: typeof a, end: typeof a) =>
      cells.some(
        (cell) =>
          cell !== a &&
          cell !== b &&
          ((cell[1] === start[1] && isBetween(cell[0], start[0], end[0])) ||
            (cell[0] === end[0] && isBetween(cell[1], start[1], end[1]))),
      );
    const weight = Number(isBlocked(a, b)) + Number(isBlocked(b, a));
    const [low, high] = [Math.min(a[axis], b[axis]), Math.max(a[axis], b[axis])];
    const [first, last] = low === high ? [low - 1, low] : [low, high - 1];
    for (let rank = Math.max(0, first); rank <= last; rank++)
      traffic[rank] = at(traffic, rank) + weight / 2 / (last - first + 1);
  }
  return traffic;
}
