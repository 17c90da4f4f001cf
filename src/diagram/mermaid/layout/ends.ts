import type { LayoutEdge, LayoutGraph, LayoutModel, Side } from '@mermaid-js/core/layout';
import { centredOn, type Box } from '../../geometry';

/** Mermaid tells the size of a class diagram's marks, but not that of an ER diagram's. */
const CROWS_FOOT = { length: 36, width: 18 };
const GAP = 5;
/** Ends keep this far from a box's corners. */
const CORNER = 12;

const OUTWARD: Record<Side, [x: number, y: number]> = { top: [0, -1], bottom: [0, 1], left: [-1, 0], right: [1, 0] };

/** The two ends of an edge, each with the mark and the multiplicity that say what kind of relation it is. */
function endsOf({ nodes }: LayoutGraph, edge: LayoutEdge) {
  const ofAll = nodes[0]?.shape === 'erBox' ? CROWS_FOOT : undefined;
  return [
    { edge, end: 'source', node: edge.source, mark: edge.startMarker ?? ofAll, label: edge.startLabel },
    { edge, end: 'target', node: edge.target, mark: edge.endMarker ?? ofAll, label: edge.endLabel },
  ] as const;
}

const allEnds = (graph: LayoutGraph) => graph.edges.flatMap((edge) => endsOf(graph, edge));

/** How far from a box its edges must run straight. */
export const reachOfMarks = (graph: LayoutGraph) =>
  Math.max(0, ...allEnds(graph).map(({ mark }) => (mark ? mark.length + GAP : 0)));

/** Where each mark is drawn. */
export function markBoxes(graph: LayoutGraph, model: LayoutModel): { edge: LayoutEdge; node: string; box: Box }[] {
  return allEnds(graph).flatMap(({ edge, end, node, mark }) => {
    const laid = model.edges.get(edge.id);
    const start = laid?.points.at(end === 'source' ? 0 : -1);
    if (!laid || !start || !mark) return [];
    const [dx, dy] = OUTWARD[laid.ports[end]];
    const size = dx === 0 ? { w: mark.width, h: mark.length } : { w: mark.length, h: mark.width };
    return { edge, node, box: centredOn([start.x + (dx * mark.length) / 2, start.y + (dy * mark.length) / 2], size) };
  });
}

/**
 * Lays a graph out with room for the marks at its edges' ends. Mermaid would draw them on each other at a small box, and
 * under labels, where one-to-one reads as one-to-many.
 */
export function withRoomForEnds(graph: LayoutGraph, lay: (graph: LayoutGraph) => LayoutModel): LayoutModel {
  const [ends, reach, { metrics, spacing }] = [allEnds(graph), reachOfMarks(graph), graph];
  if (!metrics || !ends.some(({ mark, label }) => mark ?? label)) return lay(graph);
  const isAcross = graph.direction === 'LR' || graph.direction === 'RL';
  // A multiplicity stands beside its line, between that and the next.
  const pitch = Math.max(
    ...ends.map(({ mark, label }) =>
      Math.max((mark?.width ?? 0) + GAP, label ? label[isAcross ? 'height' : 'width'] + 2 * metrics.endLabelAcross : 0),
    ),
  );
  const straight = Math.max(
    reach,
    ...ends.map(({ mark, label }) => (label ? (mark?.length ?? 0) + label[isAcross ? 'width' : 'height'] + GAP : 0)),
  );
  const spaced: LayoutGraph = {
    ...graph,
    spacing: { ...spacing, rank: Math.max(spacing.rank, 2 * straight) },
    metrics: { ...metrics, portPitch: pitch, trackMargin: Math.max(metrics.trackMargin, straight) },
  };
  const first = lay(spaced);
  const nodes = graph.nodes.map((node) => {
    const sides = ends.flatMap(({ edge, end, node: id }) =>
      id === node.id ? first.edges.get(edge.id)?.ports[end] : [],
    );
    const needed = (side: Side) => (sides.filter((each) => each === side).length - 1) * pitch + 2 * CORNER;
    const width = Math.max(node.width, needed('top'), needed('bottom'));
    const height = Math.max(node.height, needed('left'), needed('right'));
    return width > node.width || height > node.height ? { ...node, width, height } : node;
  });
  return nodes.every((node, index) => node === graph.nodes[index]) ? first : lay({ ...spaced, nodes });
}
