import type { LayoutGraph, LayoutModel, Point, Size } from '@mermaid-js/core/layout';
import { centredOn, meet, runsOf, type Box } from '../../geometry';
import { markBoxes } from './ends';
import { crossedTitles } from './titles';

/** What makes a laid-out graph hard to read. `message` names the part, by the id that the writer gave it. */
export interface LayoutFault {
  code: 'TITLE_CROSSED' | 'BOX_CROSSED' | 'LABEL_COVERED' | 'MARK_COVERED';
  message: string;
}

/** Labels and shapes have empty room inside their boxes, so boxes that only touch hide nothing. */
const SLACK = 5;

const boxOf = ({ x, y, width, height }: Point & Size): Box => centredOn([x, y], { w: width, h: height });

/** Without the letter by which Mermaid tells a class from a note, as in `c:Order`. */
const nameOf = (id: string) => id.replace(/^[cnt]:/, '');

const labelsOf = (graph: LayoutGraph, model: LayoutModel) =>
  graph.edges.flatMap(({ id, source, target, label }) => {
    const middle = model.edges.get(id)?.label;
    return label?.width && middle
      ? { name: `${nameOf(source)} → ${nameOf(target)}`, box: boxOf({ ...middle, ...label }) }
      : [];
  });

/** The boxes at which the mark of a relation lies under a label or another mark. */
export function coveredMarks(graph: LayoutGraph, model: LayoutModel): string[] {
  const marks = markBoxes(graph, model);
  const covers = marks.length > 0 ? [...marks, ...labelsOf(graph, model)] : [];
  return marks.flatMap((mark) =>
    covers.some((other) => other !== mark && meet(mark.box, other.box, -SLACK)) ? nameOf(mark.node) : [],
  );
}

export function auditLayout(graph: LayoutGraph, model: LayoutModel): LayoutFault[] {
  const nodes = [...model.nodes].map(([id, node]) => ({ id, box: boxOf(node) }));
  const labels = labelsOf(graph, model);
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
      crossedBoxes.map(({ id }) => nameOf(id)),
    ),
    ...faults(
      'LABEL_COVERED',
      labels.flatMap((label) => (nodes.some(({ box }) => meet(label.box, box, -SLACK)) ? label.name : [])),
    ),
    ...faults('MARK_COVERED', coveredMarks(graph, model)),
  ];
}
