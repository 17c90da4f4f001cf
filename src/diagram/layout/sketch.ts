import type { Card } from '../cards';
import type { Diagram } from '../description';
import {
  at,
  AXES,
  boxAt,
  clamp,
  contains,
  endOf,
  gapBetween,
  middleOf,
  otherAxis,
  simplified,
  startOf,
  type Axis,
  type Box,
  type Point,
  type Side,
} from '../geometry';
import { outerFirst, type End, type Graph, type Link } from '../graph';

/** How far from a card the end of a literal line may be, and still mean that card. */
const REACH = 40;

/** Coordinates this small count columns and rows, since as pixels they would pile the cards up. */
const MOST_CELLS = 20;
export const CELL = { w: 260, h: 160 };
export const USUAL_CARD = { w: 126, h: 76 };

export function inPixels(diagram: Diagram): Diagram {
  const { nodes, layout } = diagram;
  const isCell = (value: number | undefined) => value !== undefined && Math.abs(value) <= MOST_CELLS;
  if (layout === 'exact' || !nodes.every(({ x, y }) => isCell(x) && isCell(y))) return diagram;
  const scaled = ({ x = 0, y = 0 }) => ({ x: x * CELL.w, y: y * CELL.h });
  const groups = diagram.groups?.map((group) => {
    const { x, y, w = Infinity, h = Infinity } = group;
    return [x, y, w, h].every(isCell) ? { ...group, ...scaled(group), w: w * CELL.w, h: h * CELL.h } : group;
  });
  return { ...diagram, groups, nodes: nodes.map((node) => ({ ...node, ...scaled(node) })) };
}

/** The cards where the author put them. Nothing, unless every node has coordinates. */
export function sketchOf({ nodes }: Graph, cards: readonly Card[]): Box[] | undefined {
  const boxes = nodes.flatMap(({ x, y }, index) =>
    x === undefined || y === undefined ? [] : [{ x, y, w: at(cards, index).w, h: at(cards, index).h }],
  );
  return boxes.length === nodes.length ? boxes : undefined;
}

const distance = (card: Box, point: Point) => Math.max(...AXES.map((axis) => gapBetween(card, boxAt(point), axis)));

/** Gives each literal line its cards: those that it names, to which it is then extended, or else those that it touches. */
export function withEnds(graph: Graph, sketch: readonly Box[]): Graph {
  const nearest = (point: Point) => {
    const distances = sketch.map((card) => distance(card, point));
    const least = Math.min(...distances);
    return least <= REACH ? { node: distances.indexOf(least) } : undefined;
  };
  const links = graph.links.map((link): Link => {
    if (!link.points) return link;
    const [first, last] = [at(link.points, 0), at(link.points, -1)];
    const { from = nearest(first), to = nearest(last) } = link;
    const lead = (end: End | undefined, point: Point) => (end ? leadTo(point, at(sketch, end.node), end.side) : []);
    const points = simplified([...lead(from, first), ...link.points, ...lead(to, last).reverse()]);
    return { ...link, from, to, points: points.length > 1 ? points : undefined };
  });
  return { ...graph, links };
}

/** The way from a card's border to a point, with one turn at most. A point at the card needs none. */
function leadTo(point: Point, card: Box, side: Side | undefined): Point[] {
  if (distance(card, point) <= REACH) return [];
  const isBeside = (axis: Axis) => gapBetween(card, boxAt(point), axis) > 0;
  const axis: Axis = isBeside(0) && !(isBeside(1) && (side === 'top' || side === 'bottom')) ? 0 : 1;
  const across = otherAxis(axis);
  const turn: Point = [...point];
  if (isBeside(across)) turn[across] = middleOf(card, across);
  const start: Point = [...turn];
  start[axis] = clamp(point[axis], startOf(card, axis), endOf(card, axis));
  return [start, turn];
}

/** Turns each group that is only a box into the cards that lie in it, so that it can follow them. */
export function withMembers(graph: Graph, sketch: readonly Box[] = []): Graph {
  const clusters = graph.clusters.map(({ box, ...cluster }) => {
    if (!box) return cluster;
    const isInside = (card: Box) => contains(box, boxAt([middleOf(card, 0), middleOf(card, 1)]));
    return { ...cluster, members: sketch.flatMap((card, node) => (isInside(card) ? [node] : [])) };
  });
  return { ...graph, clusters: outerFirst(clusters) };
}
