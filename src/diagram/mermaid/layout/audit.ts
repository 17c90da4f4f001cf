import type { LayoutGraph, LayoutModel, Point, Size } from '@mermaid-js/core/layout';
import { centredOn, meet, runsOf, type Box } from '../../geometry';
import { crossedTitles } from './titles';

/** What makes a laid-out graph hard to read. `message` names the part, by the id that the writer gave it. */
export interface LayoutFault {
  code: 'TITLE_CROSSED' | 'BOX_CROSSED' | 'LABEL_COVERED';
  message: string;
}

/** Labels and shapes have empty room inside their boxes, so boxes that only touch hide nothing. */
const SLACK = 5;

const boxOf = ({ x, y, width, height }: Point & Size): Box => centredOn([x, y], { w: width, h: height });

export function auditLayout(graph: LayoutGraph, model: LayoutModel): LayoutFault[] {
  const nodes = [...model.nodes].map(([id, node]) => ({ id, box: boxOf(node) }));
  const labels = graph.edges.flatMap(({ id, source, target, label }) => {
    const middle = model.edges.get(id)?.label;
    return label?.width && middle ? { name: `${source} → ${target}`, box: boxOf({ ...middle, ...label }) } : [];
  });
  const crossedBoxes = graph.edges.flatMap(({ id, source, target }) => {
    const runs = runsOf(model.edges.get(id)?.points.map(({ x, y }) => [x, y] as [number, number]) ?? []).filter(
      ({ w, h }) => Math.min(w, h) < 1,
    );
    return nodes.filter(
      (node) => node.id !== source && node.id !== target && runs.some((run) => meet(run, node.box, -SLACK)),
    );
  });
  const faults = (code: LayoutFault['code'], names: readonly string[]) =>
    [...new Set(names)].map((message) => ({ code, message }));
  return [
    ...faults('TITLE_CROSSED', crossedTitles(graph, model)),
    ...faults(
      'BOX_CROSSED',
      crossedBoxes.map(({ id }) => id),
    ),
    ...faults(
      'LABEL_COVERED',
      labels.flatMap((label) => (nodes.some(({ box }) => meet(label.box, box, -SLACK)) ? label.name : [])),
    ),
  ];
}
