import { simplified, type Axis, type Box, type Point } from '../../geometry';
import { Heap } from './heap';
import type { Tracks } from './tracks';

/** Where a line may meet a card: a point on its border, and the first cell outside. */
export interface Port {
  point: Point;
  cell: number;
  axis: Axis;
  cost: number;
}

export interface Wish {
  starts: Port[];
  ends: Port[];
  target: Box;
  /** The bits of the groups that hold neither end. */
  foreign: number;
  /** The cost of each pixel beside another line. */
  shyness: number;
}

/** Costs, in pixels of length. */
const BEND = 42;
const CROSSING = 46;

/** A* over the tracks, for the cheapest line with few bends and crossings. */
export class Search {
  readonly #costs: Float32Array;
  readonly #before: Int32Array;
  readonly #isDone: Uint8Array;

  /** Above 1, `haste` gives up a little quality for much speed. */
  constructor(
    private readonly tracks: Tracks,
    private readonly haste: number,
  ) {
    const states = tracks.used.length;
    [this.#costs, this.#before, this.#isDone] = [
      new Float32Array(states),
      new Int32Array(states),
      new Uint8Array(states),
    ];
  }

  find({ starts, ends, target, foreign, shyness }: Wish): Point[] | undefined {
    const { places, columns, blocked, used, toll, isCramped, groups } = this.tracks;
    const [xs, ys] = places;
    const [costs, before, isDone] = [this.#costs.fill(Infinity), this.#before, this.#isDone.fill(0)];
    const heap = new Heap();
    const reach = (state: number, cost: number, from: number) => {
      if (cost >= (costs[state] ?? 0) || used[state] || isDone[state]) return;
      costs[state] = cost;
      before[state] = from;
      const x = xs[(state >> 1) % columns] ?? 0;
      const y = ys[Math.floor((state >> 1) / columns)] ?? 0;
      const dx = Math.max(0, target.x - x, x - target.x - target.w);
      const dy = Math.max(0, target.y - y, y - target.y - target.h);
      heap.push(state, cost + (dx + dy) * this.haste + ((state & 1 ? dx : dy) > 16 ? BEND : 0));
    };
    const goals = new Map(ends.map((port) => [2 * port.cell + port.axis, port]));
    starts.forEach((port, index) => reach(2 * port.cell + port.axis, port.cost, -1 - index));

    let best: { state: number; port: Port; cost: number } | undefined;
    while (heap.least < (best?.cost ?? Infinity)) {
      const state = heap.pop();
      if (isDone[state]) continue;
      isDone[state] = 1;
      const cell = state >> 1;
      const isVertical = state & 1;
      const cost = costs[state] ?? 0;
      const port = goals.get(state);
      if (port && cost + port.cost < (best?.cost ?? Infinity)) best = { state, port, cost: cost + port.cost };

      reach(state ^ 1, cost + BEND + (isCramped[cell] ? 2 * BEND : 0), state);
      const along = isVertical ? ys : xs;
      const index = isVertical ? Math.floor(cell / columns) : cell % columns;
      const stride = isVertical ? columns : 1;
      const beside = isVertical ? 2 : 2 * columns;
      for (let step = -1; step <= 1; step += 2) {
        const next = cell + step * stride;
        if (index + step < 0 || index + step >= along.length || blocked[next]) continue;
        const onward = 2 * next + isVertical;
        const isCrowded = used[onward - beside] || used[onward + beside];
        const rate = 1 + (toll[onward] ?? 0) + ((groups[next] ?? 0) & foreign ? 0.6 : 0) + (isCrowded ? shyness : 0);
        const length = Math.abs((along[index + step] ?? 0) - (along[index] ?? 0));
        reach(onward, cost + length * rate + (used[onward ^ 1] ? CROSSING : 0), state);
      }
    }
    if (!best) return undefined;
    const points = [best.port.point];
    let state = best.state;
    for (; state >= 0; state = before[state] ?? -1) points.push(this.tracks.pointAt(state >> 1));
    return simplified([...points, starts[-1 - state]?.point ?? best.port.point].reverse());
  }
}
