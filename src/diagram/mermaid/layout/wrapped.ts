import type { LayoutGraph, LayoutModel, LayoutModelEdge, Point, RoutePoint } from '@mermaid-js/core/layout';
import { at } from '../../geometry';
import { reachOfMarks } from './ends';
import { withAxes } from './rows';

/** Past a cut, the room for an edge to turn back in, and then for its head. */
const TURN = 28;
const BETWEEN_ROWS = 44;

/**
 * A left-to-right picture in rows that are read like lines of text. It is cut only where one edge alone leads on,
 * and so there is nothing if no such cuts make it fit.
 */
export function wrappedLayout(graph: LayoutGraph, laid: LayoutModel, width: number): LayoutModel | undefined {
  const turn = Math.max(TURN, reachOfMarks(graph));
  const out = Math.max(TURN / 2, reachOfMarks(graph));
  const labels = graph.edges.flatMap(({ id, label }) => {
    const middle = laid.edges.get(id)?.label;
    return label && middle ? { ...middle, ...label } : [];
  });
  const shapes = [...laid.nodes.values(), ...laid.groups.values()];
  const boxes = [...shapes, ...labels];
  const edgesAt = (x: number) =>
    [...laid.edges.values()].filter(
      ({ points }) => points.some((each) => each.x < x) && points.some((each) => each.x > x),
    );
  const places = shapes
    .map((box) => box.x + box.width / 2 + 4)
    .filter((x) => x < laid.width - turn && !boxes.some((box) => Math.abs(box.x - x) < box.width / 2))
    .filter(
      (x) => edgesAt(x).length === 1 && edgesAt(x).every(({ points }) => at(points, 0).x < x && at(points, -1).x > x),
    )
    .sort((a, b) => a - b);
  const cutsWithin = (most: number) => {
    const cuts = [0];
    while (laid.width - at(cuts, -1) > most) {
      const next = places.findLast((x) => x > at(cuts, -1) && x - at(cuts, -1) <= most);
      if (next === undefined) return undefined;
      cuts.push(next);
    }
    return cuts;
  };
  let cuts = cutsWithin(width - 2 * turn);
  // Rows of even length.
  for (let most = width - 2 * turn; cuts && cutsWithin((most -= 16))?.length === cuts.length;) cuts = cutsWithin(most);
  if (!cuts) return undefined;

  const starts = cuts;
  const rowAt = (x: number) =>
    Math.max(
      0,
      starts.findLastIndex((start) => start < x),
    );
  const points = [...laid.edges.values()].flatMap((edge) => edge.points);
  let y = 8;
  const rows = starts.map((start, row) => {
    const inRow = [...boxes, ...points.map((point) => ({ ...point, width: 0, height: 0 }))].filter(
      ({ x }) => rowAt(x) === row,
    );
    const top = Math.min(...inRow.map((box) => box.y - box.height / 2));
    const left = Math.min(...inRow.map((box) => box.x - box.width / 2));
    const shift = { x: 8 + turn - left, y: y - top };
    y += Math.max(...inRow.map((box) => box.y + box.height / 2)) - top + BETWEEN_ROWS;
    return { shift, right: (starts[row + 1] ?? laid.width) + shift.x, under: y - BETWEEN_ROWS / 2 };
  });
  const moved = <Place extends Point>(place: Place): Place => {
    const { shift } = at(rows, rowAt(place.x));
    return { ...place, x: place.x + shift.x, y: place.y + shift.y };
  };
  const routeOf = ({ points: route }: LayoutModelEdge): RoutePoint[] =>
    route.flatMap((point, index) => {
      const before = route[index - 1];
      if (!before || rowAt(before.x) === rowAt(point.x)) return moved(point);
      const { right, under } = at(rows, rowAt(before.x));
      const [from, to] = [moved(before), moved(point)];
      return withAxes([
        from,
        { x: right + out, y: from.y },
        { x: right + out, y: under },
        { x: 8, y: under },
        { x: 8, y: to.y },
        to,
      ]).slice(1);
    });
  const each = <Value>(map: Map<string, Value>, move: (value: Value) => Value) =>
    new Map([...map].map(([id, value]) => [id, move(value)]));
  return {
    ...{ width: Math.max(...rows.map(({ right }) => right)) + out + 6, height: y - BETWEEN_ROWS + 8, direction: 'LR' },
    nodes: each(laid.nodes, moved),
    groups: each(laid.groups, (group) => ({ ...moved(group), title: moved(group.title) })),
    edges: each(laid.edges, (edge) => ({
      ...edge,
      points: routeOf(edge),
      ...{ label: edge.label && moved(edge.label), startLabel: edge.startLabel && moved(edge.startLabel) },
      endLabel: edge.endLabel && moved(edge.endLabel),
    })),
  };
}
