import { at, sum, type Box } from '../geometry';
import { encloses, isBound, type Cluster, type Graph } from '../graph';
import type { Direction } from '../names';
import type { Flow } from './flow';
import { CELL, USUAL_CARD } from './sketch';

const SWEEPS = 6;

/**
 * A sketch of at most `columns` cards a row, in the order of the flow, with each group as a band of rows. It is for
 * graphs whose layers are too wide for the column, or too many for the page.
 */
export function folded(graph: Graph, { depths, islands }: Flow, columns: number, direction?: Direction): Box[] {
  const bands: number[][] = [];
  const depthOf = (cards: readonly number[]) => sum(cards.map((card) => at(depths, card))) / cards.length;
  const islandOf = (cards: readonly number[]) => at(islands, at(cards, 0));
  const isUnlinked = (card: number) => !graph.links.some(({ from, to }) => from?.node === card || to?.node === card);
  const addBands = (cards: readonly number[], clusters: readonly Cluster[]) => {
    const outermost: Cluster[] = [];
    for (const cluster of clusters) {
      if (!outermost.some(({ members }) => members.some((member) => cluster.members.includes(member))))
        outermost.push(cluster);
    }
    const loose = cards.filter((card) => !outermost.some(({ members }) => members.includes(card)));
    const items = [
      ...outermost.map((cluster) => ({ cluster, cards: cluster.members })),
      ...loose.map((card) => ({ cluster: undefined, cards: [card] })),
    ];
    let band: number[] | undefined;
    items.sort((a, b) => islandOf(a.cards) - islandOf(b.cards) || depthOf(a.cards) - depthOf(b.cards));
    for (const { cluster, cards: held } of items) {
      if (cluster) {
        addBands(
          held,
          clusters.filter((inner) => inner !== cluster && encloses(cluster, inner)),
        );
        band = undefined;
        continue;
      }
      const joins = band && (islandOf(band) === islandOf(held) || [...band, ...held].every(isUnlinked));
      if (!band || !joins) bands.push((band = []));
      band.push(...held);
    }
  };
  addBands(
    graph.nodes.map((_, card) => card),
    graph.clusters.filter(({ members }) => members.length > 0),
  );

  const cells = graph.nodes.map(() => ({ row: 0, column: 0 }));
  const bandCells: Slot[][] = [];
  let [top, start, island] = [0, 0, 0];
  for (const band of bands) {
    // A flow winds back and forth, and each new one starts at the left.
    if (islandOf(band) !== island) [start, island] = [top, islandOf(band)];
    const rows = Math.ceil(band.length / columns);
    const slots = Array.from({ length: rows * columns }, (_, index): Slot => {
      const [row, step] = [top + Math.floor(index / columns), index % columns];
      return {
        row,
        column: (row - start) % 2 === 0 || band.every(isUnlinked) ? step : columns - 1 - step,
        card: band[index],
      };
    });
    for (const slot of slots) if (slot.card !== undefined) cells[slot.card] = slot;
    bandCells.push(slots);
    top += rows;
  }
  shorten(graph, bandCells, cells);
  const [across, down] = [direction === 'left' ? -CELL.w : CELL.w, direction === 'up' ? -CELL.h : CELL.h];
  return cells.map(({ row, column }) => ({ x: column * across, y: row * down, ...USUAL_CARD }));
}

interface Cell {
  row: number;
  column: number;
}

interface Slot extends Cell {
  card: number | undefined;
}

/** Swaps cards within their band for as long as that makes the arrows shorter, straighter and more often downward. */
function shorten({ links, nodes }: Graph, bands: readonly Slot[][], cells: Cell[]): void {
  const bound = links.filter(isBound);
  const touching = nodes.map((_, card) => bound.filter(({ from, to }) => from.node === card || to.node === card));
  const costOf = ({ card }: Slot) =>
    sum(
      (card === undefined ? [] : at(touching, card)).map(({ from, to }) => {
        const [a, b] = [at(cells, from.node), at(cells, to.node)];
        const [down, aside] = [b.row - a.row, Math.abs(b.column - a.column)];
        return (Math.abs(down) + aside) ** 1.3 + (down < 0 ? 1.2 : 0) + (down !== 0 && aside !== 0 ? 0.4 : 0);
      }),
    );
  const swap = (a: Slot, b: Slot) => {
    [a.card, b.card] = [b.card, a.card];
    for (const slot of [a, b]) if (slot.card !== undefined) cells[slot.card] = slot;
  };
  for (let sweep = 0, isBetter = true; sweep < SWEEPS && isBetter; sweep++) {
    isBetter = false;
    for (const slots of bands) {
      for (const [index, a] of slots.entries()) {
        for (const b of slots.slice(index + 1)) {
          const before = costOf(a) + costOf(b);
          swap(a, b);
          if (costOf(a) + costOf(b) < before - 0.01) isBetter = true;
          else swap(a, b);
        }
      }
    }
  }
}
