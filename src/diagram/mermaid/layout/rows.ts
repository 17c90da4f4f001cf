import type {
  LayoutEdge,
  LayoutGraph,
  LayoutModel,
  LayoutModelEdge,
  Point,
  RoutePoint,
  Size,
} from '@mermaid-js/core/layout';
import { at, sum } from '../../geometry';
import { inOrder, linksOf, packed, PASSING, type Item, type Link } from './packing';
import { join, order, place, tracksOf, widthOf, xOf, type End, type Slot } from './slots';

const PADDING = 8;
const GAP = 28;
const TRACK = 11;
/** A line that runs nearer to a box seems to come out of it. */
const CLEARANCE = 14;
const LOOP = 40;
/** The longest marker whose size Mermaid does not tell. */
const CROWS_FOOT = 28;

const slotOf = ({ width, height }: Size, margin: number): Slot => ({
  x: 0,
  width,
  height,
  margin,
  above: [],
  below: [],
});
const passing = () => slotOf({ width: 0, height: 0 }, PASSING / 2);
const point = (x: number, y: number, axis: 'v' | 'h' = 'v'): RoutePoint => ({ x, y, axis });

/** The marker and the label at the upper (0) or lower (1) end of a link. */
function endOf({ edge, upper }: Link, end: 0 | 1) {
  const isSource = (edge.source === upper.id) === (end === 0);
  const [marker, label] = isSource ? [edge.startMarker, edge.startLabel] : [edge.endMarker, edge.endLabel];
  const aside = Math.max(marker?.width ?? 0, 12) / 2 + 3;
  return {
    ...{ isSource, label, aside },
    room: 2 * (aside + 2 + (label?.width ?? 0)),
    length: Math.max((marker?.length ?? CROWS_FOOT) + 10, (label?.height ?? 0) + 10),
  };
}

/**
 * Lays out a graph of boxes with no subgraphs in rows that fill `width`, such as the tables of an ER diagram. Mermaid
 * spends width on keeping edges straight, which leaves room for one table in a row. Here edges bend to make room.
 * `laid` is Mermaid's layout from top to bottom, and `share` is how much of a row its boxes may take.
 */
export function rowsLayout(
  graph: LayoutGraph,
  laid: LayoutModel,
  width: number,
  share: number,
  isDepthFirst: boolean,
): LayoutModel {
  const room = width - 2 * PADDING;
  const loopsOf = (id: string) => graph.edges.filter(({ source, target }) => source === id && target === id);
  const items = new Map<string, Item & { size: Size }>();
  for (const { id, ...asked } of graph.nodes) {
    // It may have grown, for the ends of its edges.
    const size = laid.nodes.get(id) ?? asked;
    const loops = sum(loopsOf(id).map(loopWidth));
    items.set(id, { id, x: 0, y: 0, ...laid.nodes.get(id), width: size.width + 2 * loops, size });
  }
  const links = linksOf(graph.edges, (id) => items.get(id));
  const { rows } = packed(inOrder([...items.values()], links, isDepthFirst), links, room * share - GAP, GAP);
  const rowOf = (item: Item) => rows.get(item) ?? 0;
  const boxes = new Map<Item, Slot>(
    [...items.values()].map((item) => [item, slotOf(item.size, (GAP + item.width - item.size.width) / 2)]),
  );

  // Under each row of boxes come the layers that its labels need.
  const layers: Slot[][] = [];
  const chains = new Map(links.map((link) => [link, [] as Slot[]]));
  const labels = new Map<Link, Slot>();
  const addLayer = (own: Slot[], through: readonly Link[], slotFor: (link: Link) => Slot) => {
    const slots = through.map((link) => {
      const slot = slotFor(link);
      chains.get(link)?.push(slot);
      return slot;
    });
    layers.push([...own, ...slots]);
  };
  for (let row = 0; row <= Math.max(...rows.values()); row++) {
    const open = links.filter(({ upper, lower }) => rowOf(upper) <= row && rowOf(lower) > row);
    const own = [...boxes].filter(([item]) => rowOf(item) === row).map(([, slot]) => slot);
    addLayer(
      own,
      open.filter(({ upper }) => rowOf(upper) < row),
      passing,
    );
    const due = open.filter(({ edge, lower }) => edge.label && edge.label.width > 0 && rowOf(lower) === row + 1);
    while (due.length > 0) {
      let free = room - open.length * PASSING;
      const over = due.findIndex(({ edge }, index) => (free -= edge.label?.width ?? 0) < 0 && index > 0);
      const now = due.splice(0, over < 0 ? due.length : over);
      for (const link of now) if (link.edge.label) labels.set(link, slotOf(link.edge.label, PASSING / 2));
      addLayer([], open, (link) => (now.includes(link) ? labels.get(link) : undefined) ?? passing());
    }
  }
  const stretches = new Map<Link, End[]>();
  const stubs = new Map<End, number>();
  for (const [link, between] of chains) {
    const chain = [boxes.get(link.upper) ?? passing(), ...between, boxes.get(link.lower) ?? passing()];
    const [upper, lower] = [endOf(link, 0), endOf(link, 1)];
    const tops = chain
      .slice(1)
      .map((slot, index) =>
        join(at(chain, index), slot, [index === 0 ? upper.room : 0, index === between.length ? lower.room : 0]),
      );
    stretches.set(link, tops);
    stubs.set(at(tops, 0), upper.length).set(at(tops, -1).other, lower.length);
  }
  const fullWidth = Math.max(...layers.map(widthOf));
  order(layers);
  place(layers, fullWidth);
  for (const slot of layers.flat()) slot.x += PADDING;

  const [slotTops, turns] = [new Map<Slot, number>(), new Map<End, number>()];
  let y = PADDING;
  for (const [index, layer] of layers.entries()) {
    for (const slot of layer) slotTops.set(slot, y);
    const ends = layer.flatMap(({ below }) => below);
    y += Math.max(
      ...layer.map(({ height }) => height + (ends.length > 0 ? CLEARANCE : 0)),
      ...ends.map((end) => end.slot.height + (stubs.get(end) ?? 0)),
    );
    const tracks = tracksOf(ends);
    for (const [end, track] of tracks) turns.set(end, y + track * TRACK);
    y += Math.max(0, ...tracks.values()) * TRACK;
    if (index < layers.length - 1)
      y += Math.max(ends.length > 0 ? CLEARANCE : GAP, ...ends.map(({ other }) => stubs.get(other) ?? 0));
  }
  const middleOf = (slot: Slot) => ({ x: slot.x, y: (slotTops.get(slot) ?? 0) + slot.height / 2 });

  const edges = new Map<string, LayoutModelEdge>();
  for (const [link, tops] of stretches) {
    const [first, last] = [at(tops, 0), at(tops, -1).other];
    const start = point(xOf(first), middleOf(first.slot).y + first.slot.height / 2);
    const end = point(xOf(last), middleOf(last.slot).y - last.slot.height / 2);
    const label = labels.get(link);
    const bends = tops.flatMap((top) => {
      const turn = turns.get(top);
      return turn === undefined ? [] : [point(xOf(top), turn), point(xOf(top.other), turn)];
    });
    const isDown = endOf(link, 0).isSource;
    const points = isDown ? [start, ...bends, end] : [start, ...bends, end].reverse();
    const edge: LayoutModelEdge = {
      points: withAxes(points),
      label: link.edge.label && (label ? middleOf(label) : start),
      ports: isDown ? { source: 'bottom', target: 'top' } : { source: 'top', target: 'bottom' },
    };
    for (const [which, from, way] of [
      [0, start, 1],
      [1, end, -1],
    ] as const) {
      const { isSource, label: size, aside } = endOf(link, which);
      if (size)
        edge[isSource ? 'startLabel' : 'endLabel'] = {
          x: from.x + aside + size.width / 2,
          y: from.y + way * (size.height / 2 + 3),
        };
    }
    edges.set(link.edge.id, edge);
  }
  const nodes: LayoutModel['nodes'] = new Map();
  for (const [{ id }, slot] of boxes) {
    const box = { ...middleOf(slot), width: slot.width, height: slot.height };
    nodes.set(id, box);
    let reach = 0;
    for (const [index, loop] of loopsOf(id).entries()) {
      edges.set(loop.id, loopEdge(loop, box, reach, (index + 1) / (loopsOf(id).length + 1)));
      reach += loopWidth(loop);
    }
  }
  return { width: fullWidth + 2 * PADDING, height: y + PADDING, nodes, edges, groups: new Map(), direction: 'TB' };
}

const loopWidth = ({ label }: LayoutEdge) => LOOP + (label?.width ?? 0);

export const withAxes = (points: readonly Point[]) =>
  points.map(({ x, y }, index) => point(x, y, points[index === 0 ? 1 : index - 1]?.y === y ? 'h' : 'v'));

/** On the box's right, outside the loops that take `inner` of it. */
function loopEdge(
  { label, startLabel, endLabel }: LayoutEdge,
  box: Size & { x: number; y: number },
  inner: number,
  share: number,
): LayoutModelEdge {
  const [side, rise] = [box.x + box.width / 2, Math.min(box.height / 2, 48) * share];
  const [far, top, bottom] = [side + inner + LOOP - 4, box.y - rise, box.y + rise];
  return {
    points: withAxes([point(side, top), point(far, top), point(far, bottom), point(side, bottom)]),
    label: label && { x: far + 3 + label.width / 2, y: box.y },
    startLabel: startLabel && { x: side + 4 + startLabel.width / 2, y: top - 6 - startLabel.height / 2 },
    endLabel: endLabel && { x: side + 4 + endLabel.width / 2, y: bottom + 6 + endLabel.height / 2 },
    ports: { source: 'right', target: 'right' },
  };
}
