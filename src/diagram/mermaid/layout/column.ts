import {
  countCrossings,
  layered,
  type Dir,
  type LayoutEngine,
  type LayoutGraph,
  type LayoutModel,
} from '@mermaid-js/core/layout';
import { at } from '../../geometry';
import { COLUMN_PX, MAX_CANVAS_SIDE } from '../../limits';
import { auditLayout, coveredMarks } from './audit';
import { withRoomForEnds } from './ends';
import { folded, SPACER } from './fold';
import { rowsLayout } from './rows';
import { withTitlesClear } from './titles';
import { wrappedLayout } from './wrapped';

/** The shares of the width that rows are folded to. Edges and their labels take the rest. */
const SHARES = [1, 0.88, 0.76, 0.64, 0.5, 0.35];
/** How many times the column's width rows may take, where those that fit it are too many. */
const WIDER = [1.25, 1.5, 2];
/** Of nodes and edges together. A larger graph cannot be read in a column however it is laid out, and each try is slow. */
const MOST_PARTS = 200;
/** The rest is for a title and the margins. */
const TALLEST = MAX_CANVAS_SIDE - 200;

const isAcross = (direction: Dir) => direction === 'LR' || direction === 'RL';

/** Mermaid's own layout if that is no wider than `width`, and else one that is wrapped, turned or folded. */
export const columnLayout =
  (width: number): LayoutEngine =>
  (graph, context) => {
    // Edges that are tied to sides of their boxes, as in an architecture diagram, would lose their meaning.
    if (graph.edges.some(({ sides, ports }) => sides ?? ports)) return layered(graph, context);
    const asked = lay(graph, width);
    const isKept = isSound(graph, asked, width) || graph.nodes.length + graph.edges.length > MOST_PARTS;
    const model = isKept ? asked : best(graph, [asked, ...alternatives(graph, width)], width);
    for (const fault of auditLayout(graph, model)) context?.warn?.(fault);
    return model;
  };

/** It can be read, and tells each relation truly. */
const isSound = (graph: LayoutGraph, model: LayoutModel, width: number) =>
  model.width <= width && coveredMarks(graph, model).length === 0;

function lay(graph: LayoutGraph, availableWidth: number): LayoutModel {
  const model = withTitlesClear(
    graph,
    (tried) => withRoomForEnds({ ...tried, availableWidth }, layered),
    availableWidth,
  );
  return { ...model, edges: new Map([...model.edges].filter(([id]) => !id.startsWith(SPACER))) };
}

/** From the nearest to what the author asked for, up to the first kind that fits. */
function alternatives(graph: LayoutGraph, width: number): LayoutModel[] {
  const fits = (model: LayoutModel) => isSound(graph, model, width) && model.height <= TALLEST;
  const { node, rank, edge } = graph.spacing;
  const facing = (direction: Dir, inGroups?: Dir): LayoutGraph => ({
    ...{ ...graph, direction },
    spacing: { node: Math.min(node, 32), rank: Math.min(rank, 64), edge: Math.min(edge, 14) },
    groups: graph.groups.map((group) => ({ ...group, direction: inGroups ?? group.direction })),
  });
  const tries = [lay(facing(graph.direction), width)];
  if (tries.some(fits)) return tries;

  const down = graph.direction === 'BT' ? 'BT' : 'TB';
  const other = isAcross(graph.direction) ? down : 'LR';
  tries.push(lay(facing(other), width));
  if (graph.groups.length > 0) tries.push(lay(facing(other, other), width), lay(facing(graph.direction, other), width));
  if (graph.direction === 'LR') {
    const across = withRoomForEnds({ ...graph, availableWidth: undefined }, layered);
    const wrapped = wrappedLayout(graph, across, COLUMN_PX) ?? wrappedLayout(graph, across, width);
    if (wrapped) tries.push(wrapped);
  }
  if (tries.some(fits)) return tries;

  const upright = facing('TB', 'TB');
  const laid = lay(upright, width);
  const inRows = (most: number, share: number, isDepthFirst: boolean) =>
    graph.groups.length === 0 && down === 'TB'
      ? rowsLayout(upright, laid, most, share, isDepthFirst)
      : lay({ ...folded(upright, laid, most * share, isDepthFirst), direction: down }, most);
  for (const isDepthFirst of [false, true]) {
    for (const share of SHARES) {
      tries.push(inRows(width, share, isDepthFirst));
      if (fits(at(tries, -1))) break;
    }
  }
  return tries.some(fits) ? tries : [...tries, ...WIDER.map((times) => inRows(width * times, 1, false))];
}

/** Of those that can be read, the shortest and plainest. Otherwise the narrowest, unless it gains little for much height. */
function best(graph: LayoutGraph, models: readonly LayoutModel[], width: number): LayoutModel {
  const costOf = (model: LayoutModel) =>
    model.width <= width
      ? model.height *
        (1 + countCrossings(model) / (graph.edges.length + 1) + Math.min(5, auditLayout(graph, model).length)) *
        (isSound(graph, model, width) ? 1 : 4)
      : TALLEST * (model.width + model.height / 25);
  const costs = models.map((model, index) => (index === 0 || model.height <= TALLEST ? costOf(model) : Infinity));
  return at(models, costs.indexOf(Math.min(...costs)));
}
