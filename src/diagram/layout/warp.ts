import { at, AXES, clamp, endOf, lengthOf, otherAxis, startOf, type Axis, type Box, type Point } from '../geometry';
import type { Link } from '../graph';

/** Carries the author's coordinates over to where the cards have moved. */
export class Warp {
  readonly #knots: [from: number, to: number][][];

  constructor(
    private readonly sketch: readonly Box[],
    private readonly cards: readonly Box[],
  ) {
    this.#knots = AXES.map((axis) => {
      const edges = sketch.flatMap((box, card) =>
        [startOf, endOf].map((edge): [number, number] => [edge(box, axis), edge(at(cards, card), axis)]),
      );
      let highest = -Infinity;
      return edges.sort((a, b) => a[0] - b[0]).map(([from, to]) => [from, (highest = Math.max(highest, to))]);
    });
  }

  point(point: Point): Point {
    return [this.#value(point[0], 0), this.#value(point[1], 1)];
  }

  /** The same turns, with both ends on the borders of their cards. */
  line({ points = [], from, to }: Link): Point[] {
    const moved = points.map((point) => this.point(point));
    for (const [end, tip, next] of [
      [to, -1, -2],
      [from, 0, 1],
    ] as const) {
      if (!end) continue;
      const [old, card] = [at(this.sketch, end.node), at(this.cards, end.node)];
      const [tipWas, nextWas] = [at(points, tip), at(points, next)];
      const axis: Axis = Math.abs(tipWas[0] - nextWas[0]) >= Math.abs(tipWas[1] - nextWas[1]) ? 0 : 1;
      const across = otherAxis(axis);
      const share = clamp((tipWas[across] - startOf(old, across)) / lengthOf(old, across), 0.2, 0.8);
      const place = startOf(card, across) + (Math.abs(share - 0.5) < 0.08 ? 0.5 : share) * lengthOf(card, across);
      at(moved, tip)[axis] = nextWas[axis] > tipWas[axis] ? endOf(card, axis) : startOf(card, axis);
      at(moved, tip)[across] = place;
      if (nextWas[across] === tipWas[across]) at(moved, next)[across] = place;
    }
    return moved;
  }

  #value(value: number, axis: Axis): number {
    const knots = at(this.#knots, axis);
    const [before, after] = [knots.findLast(([from]) => from <= value), knots.find(([from]) => from > value)];
    if (before && after) return before[1] + ((value - before[0]) / (after[0] - before[0])) * (after[1] - before[1]);
    // Outside the cards, distances shrink too, but never to nothing.
    const [from, to] = before ?? after ?? [0, 0];
    return to + Math.sign(value - from) * Math.max(Math.min(Math.abs(value - from), 40), Math.abs(value - from) / 2);
  }
}
