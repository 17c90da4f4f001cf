import { at, sum } from '../../geometry';

/** What a layer holds side by side: a box, a label, or an edge that passes. */
export interface Slot {
  /** Of its middle. */
  x: number;
  width: number;
  height: number;
  /** The least room that it leaves on each side. */
  margin: number;
  above: End[];
  below: End[];
}

/** Where a stretch of an edge meets a slot. */
export interface End {
  slot: Slot;
  /** From the slot's middle. */
  offset: number;
  /** How far from the next end it has to be. */
  room: number;
  other: End;
}

export const xOf = ({ slot, offset }: End) => slot.x + offset;
export const widthOf = (layer: readonly Slot[]) => sum(layer.map(({ width, margin }) => width + 2 * margin));
const mean = (values: readonly number[], ifNone: number) => (values.length > 0 ? sum(values) / values.length : ifNone);

export function join(upper: Slot, lower: Slot, rooms: [upper: number, lower: number]): End {
  const top = { slot: upper, offset: 0, room: rooms[0] } as End;
  top.other = { slot: lower, offset: 0, room: rooms[1], other: top };
  upper.below.push(top);
  lower.above.push(top.other);
  return top;
}

/** Orders each layer so that few edges cross: by the middle of each slot's neighbours, down and up in turn. */
export function order(layers: Slot[][]): void {
  const number = (layer: Slot[]) => {
    for (const [index, slot] of layer.entries()) slot.x = (index + 0.5) / layer.length;
  };
  const crossings = () =>
    sum(
      layers.map((layer) => {
        const ends = layer.flatMap(({ below }) => below);
        return sum(
          ends.map((one) => ends.filter((end) => xOf(end) < xOf(one) && xOf(end.other) > xOf(one.other)).length),
        );
      }),
    );
  layers.forEach(number);
  let best = { count: Infinity, layers };
  for (let sweep = 0; sweep < 10 && best.count > 0; sweep++) {
    const side = sweep % 2 === 0 ? 'above' : 'below';
    for (const layer of side === 'above' ? layers : layers.toReversed()) {
      for (const slot of layer)
        slot.x = mean(
          slot[side].map(({ other }) => xOf(other)),
          slot.x,
        );
      number(layer.sort((a, b) => a.x - b.x));
    }
    const count = crossings();
    if (count < best.count) best = { count, layers: layers.map((layer) => [...layer]) };
  }
  layers.splice(0, layers.length, ...best.layers);
  layers.forEach(number);
}

/** The places nearest to those `wanted` that keep their order, keep `sizes` apart, and stay from `low` to `high`. */
function spread(wanted: readonly number[], sizes: readonly number[], low: number, high: number): number[] {
  let before = 0;
  const offsets = sizes.map((size) => (before += size) - size / 2);
  const runs: { total: number; count: number }[] = [];
  for (const [index, x] of wanted.entries()) {
    const run = { total: x - at(offsets, index), count: 1 };
    for (let last = runs.at(-1); last && last.total / last.count > run.total / run.count; last = runs.at(-1)) {
      run.total += last.total;
      run.count += last.count;
      runs.pop();
    }
    runs.push(run);
  }
  const starts = runs.flatMap(({ total, count }) =>
    Array<number>(count).fill(Math.max(low, Math.min(total / count, high - before))),
  );
  return starts.map((start, index) => start + at(offsets, index));
}

/** Moves slots, and the ends on them, toward what they are joined to, so that edges run straight where they can. */
export function place(layers: readonly Slot[][], width: number): void {
  for (const slot of layers.flat()) slot.x *= width;
  for (let sweep = 0; sweep < 24; sweep++) {
    const side = sweep % 2 === 0 ? 'below' : 'above';
    for (const layer of side === 'above' ? layers : layers.toReversed()) {
      const wanted = layer.map((slot) => {
        const ends = sweep < 20 || slot[side].length === 0 ? [...slot.above, ...slot.below] : slot[side];
        return mean(
          ends.map((end) => xOf(end.other) - end.offset),
          width / 2,
        );
      });
      const places = spread(
        wanted,
        layer.map((slot) => widthOf([slot])),
        0,
        width,
      );
      for (const [index, slot] of layer.entries()) {
        slot.x = at(places, index);
        placeEnds(slot, slot.above);
        placeEnds(slot, slot.below);
      }
    }
  }
}

function placeEnds({ x, width }: Slot, ends: End[]): void {
  const needed = sum(ends.map(({ room }) => room));
  if (needed === 0) return;
  const reach = Math.max(width / 2 - 10, width / 4);
  ends.sort((a, b) => xOf(a.other) - xOf(b.other));
  const sizes = ends.map(({ room }) => room * Math.min(1, (2 * reach) / needed));
  const offsets = spread(
    ends.map(({ other }) => xOf(other) - x),
    sizes,
    -reach,
    reach,
  );
  for (const [index, end] of ends.entries()) end.offset = at(offsets, index);
}

/** A track for each stretch that is not straight, counted from the top, so that none runs along another. */
export function tracksOf(tops: readonly End[]): Map<End, number> {
  const spanOf = (end: End) =>
    [Math.min(xOf(end), xOf(end.other)) - 6, Math.max(xOf(end), xOf(end.other)) + 6] as const;
  const isUnder = (x: number, end: End) => x > spanOf(end)[0] + 6 && x < spanOf(end)[1] - 6;
  const costOver = (upper: End, lower: End) =>
    Number(isUnder(xOf(upper.other), lower)) +
    Number(isUnder(xOf(lower), upper)) +
    (Math.abs(xOf(upper.other) - xOf(lower)) < 6 ? 20 : 0);
  const left = tops.filter((end) => Math.abs(xOf(end) - xOf(end.other)) >= 0.5);
  const tracks = new Map<End, number>();
  while (left.length > 0) {
    const costs = left.map((end) =>
      sum(left.map((other) => (other === end ? 0 : Math.max(0, costOver(end, other) - costOver(other, end))))),
    );
    const next = at(left.splice(costs.indexOf(Math.min(...costs)), 1), 0);
    const [from, to] = spanOf(next);
    const met = [...tracks].filter(([end]) => spanOf(end)[0] < to && spanOf(end)[1] > from);
    tracks.set(next, Math.max(-1, ...met.map(([, track]) => track)) + 1);
  }
  return tracks;
}
