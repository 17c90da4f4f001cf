import type { Sizes } from '../cards';
import {
  at,
  AXES,
  centredOn,
  gapBetween,
  lengthOf,
  meet,
  middleOf,
  otherAxis,
  sum,
  type Axis,
  type Box,
  type Size,
} from '../geometry';
import { isBound, linksBetween, type BoundLink, type Graph } from '../graph';
import { paddingOf } from './frames';
import { pairsOf, ranksOf, separations, trafficAlong, type Grid } from './ranks';

const GAP: Size = { w: 28, h: 30 };
/** Less than a line takes, since lines in one channel often pass at different places. */
const LANE = 6;

/**
 * Keeps the rows and columns of a sketch, and gives each the room that its cards, labels and lines need, and no more.
 * `spread` widens the gaps.
 */
export function squeezed(graph: Graph, sketch: readonly Box[], sizes: Sizes, spread: Size): Box[] {
  const grid = [ranksOf(sketch, 0), ranksOf(sketch, 1)] as const;
  const links = graph.links.filter(isBound);
  const cards = sizesInGrid(links, grid, sizes);
  const { areApart, acrossBorder } = separations(graph, sketch, grid);
  const paddings = graph.clusters.map((cluster) => ({ members: cluster.members, ...paddingOf(cluster, sizes) }));
  const middles = AXES.map((axis) => {
    const { of, keys } = grid[axis];
    const across = grid[otherAxis(axis)].of;
    const traffic = trafficAlong(links, grid, axis);
    const least = keys.map((key, a) => keys.map((other, b) => (b === a + 1 ? Math.min(30, (other - key) / 4) : 0)));
    for (const [a, b] of pairsOf(sketch.length).filter(([a, b]) => at(of, a) < at(of, b) && areApart(a, b, axis))) {
      const between = linksBetween(links, a, b);
      const label = Math.max(
        0,
        ...between.map(({ index }) => lengthOf(sizes.labels.get(index) ?? { w: 0, h: 0 }, axis)),
      );
      const lanes = Math.min(12, sum(traffic.slice(at(of, a), at(of, b))));
      const borders = sum(
        paddings.map(({ members, top, right, bottom }) => {
          if (members.includes(a) === members.includes(b) || !acrossBorder(a, b, axis)) return 0;
          return axis === 0 ? right : members.includes(a) ? bottom : top + 6;
        }),
      );
      const room = Math.max(
        lengthOf(GAP, axis) + (between.length > 0 ? 12 : 0) + lanes * LANE + Math.max(0, borders - 8),
        label && label + (across[a] === across[b] || between.length > 1 ? 34 : 12) + borders * 0.8 + (lanes * LANE) / 2,
      );
      const distance =
        (lengthOf(at(cards, a), axis) + lengthOf(at(cards, b), axis)) / 2 + room * lengthOf(spread, axis);
      const row = at(least, at(of, a));
      row[at(of, b)] = Math.max(at(row, at(of, b)), distance);
    }
    const places = solved(least);
    return of.map((rank) => Math.round(at(places, rank)));
  });
  return cards.map((size, card) => centredOn([at(at(middles, 0), card), at(at(middles, 1), card)], size));
}

/** Cards take the size of their row and column, and grow where many lines meet or run side by side. */
function sizesInGrid(links: readonly BoundLink[], grid: Grid, { cards, labels }: Sizes): Size[] {
  const busy = cards.map(({ w, h }, card) => {
    const ends = links.filter(({ from, to }) => from.node === card || to.node === card).length;
    const bundles = cards.map((_, other) =>
      grid[0].of[other] === grid[0].of[card] ? [] : linksBetween(links, card, other),
    );
    const heights = bundles.map(
      (bundle) => sum(bundle.slice(1).map(({ index }) => (labels.get(index)?.h ?? 8) + 4)) + 28,
    );
    return { w: Math.max(w, Math.min(ends * 7, 160)), h: Math.max(h, ends * 5 + 16, ...heights) };
  });
  const shared = (card: number, axis: Axis) => {
    const own = lengthOf(at(busy, card), axis);
    const peers = busy.filter((_, other) => grid[axis].of[other] === grid[axis].of[card]);
    return (
      2 * Math.ceil(Math.max(...peers.map((size) => lengthOf(size, axis)).filter((length) => length < own * 2)) / 2)
    );
  };
  return cards.map((_, card) => ({ w: shared(card, 0), h: shared(card, 1) }));
}

/** Half way between packing to the start and packing to the end, so that slack is shared evenly. */
function solved(least: readonly number[][]): number[] {
  const [fromStart, fromEnd] = [least.map(() => 0), least.map(() => 0)];
  least.forEach(
    (_, b) => (fromStart[b] = Math.max(0, ...least.slice(0, b).map((row, a) => at(fromStart, a) + at(row, b)))),
  );
  for (let a = least.length - 1; a >= 0; a--) {
    fromEnd[a] = Math.max(0, ...at(least, a).map((distance, b) => (b > a ? at(fromEnd, b) + distance : 0)));
  }
  return fromStart.map((place, rank) => (place - at(fromEnd, rank)) / 2);
}

/** Makes each card that talks back and forth with the rows beside it as tall as they are, so that those lines run straight. */
export function stretched({ links }: Graph, cards: readonly Box[]): Box[] | undefined {
  const bound = links.filter(isBound);
  const result = [...cards];
  cards.forEach((card, index) => {
    const partners = result.filter(
      (other, which) => gapBetween(card, other, 0) > 0 && linksBetween(bound, index, which).length > 1,
    );
    if (partners.filter((other) => middleOf(other, 1) !== middleOf(card, 1)).length < 2) return;
    const reach = Math.max(...partners.map((other) => Math.abs(middleOf(other, 1) - middleOf(card, 1)) + other.h / 2));
    const tall = centredOn([middleOf(card, 0), middleOf(card, 1)], { w: card.w, h: 2 * reach });
    if (tall.h > card.h && tall.h <= 420 && !result.some((other) => other !== card && meet(other, tall, 24)))
      result[index] = tall;
  });
  return result.some((card, index) => card !== cards[index]) ? result : undefined;
}
