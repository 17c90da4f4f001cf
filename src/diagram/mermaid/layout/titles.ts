import { titleCrossings, type LayoutGraph, type LayoutModel } from '@mermaid-js/core/layout';
import { at } from '../../geometry';

const CLEARANCE = 8;

export function crossedTitles(graph: LayoutGraph, model: LayoutModel): string[] {
  const crossings = titleCrossings(graph, model);
  return graph.groups.flatMap(({ id }) => (crossings.some((each) => each.endsWith(` x ${id}`)) ? id : []));
}

/** Lays a graph out with its subgraphs widened on the left, where that takes a title out of an arrow's way. */
export function withTitlesClear(
  graph: LayoutGraph,
  lay: (graph: LayoutGraph) => LayoutModel,
  width: number,
): LayoutModel {
  const first = lay(graph);
  const crossed = crossedTitles(graph, first);
  if (crossed.length === 0) return first;
  const groups = graph.groups.map((group) => {
    const lacking = crossed.includes(group.id) ? lackingIn(graph, first, group.id) : 0;
    return { ...group, padding: { ...group.padding, left: group.padding.left + lacking } };
  });
  const model = lay({ ...graph, groups });
  for (const { id, title } of graph.groups) {
    const box = model.groups.get(id);
    if (box && title && crossed.includes(id))
      box.title = { ...box.title, x: box.x - box.width / 2 + CLEARANCE + title.width / 2 };
  }
  return crossedTitles(graph, model).length < crossed.length && model.width <= Math.max(width, first.width)
    ? model
    : first;
}

/** How much more room a crossed title needs before the first arrow, had the subgraph only the width of what it holds. */
function lackingIn(graph: LayoutGraph, model: LayoutModel, id: string): number {
  const [group, box] = [graph.groups.find((each) => each.id === id), model.groups.get(id)];
  if (!group?.title || !box) return 0;
  const members = [...graph.nodes, ...graph.groups].flatMap((each) =>
    each.parent === id ? (model.nodes.get(each.id) ?? model.groups.get(each.id) ?? []) : [],
  );
  const left = Math.min(...members.map(({ x, width }) => x - width / 2)) - group.padding.left;
  const xs = [...model.edges.values()].flatMap(({ points }) =>
    points
      .slice(1)
      .flatMap((point, index) => ((point.y - box.title.y) * (at(points, index).y - box.title.y) <= 0 ? point.x : [])),
  );
  const firstArrow = Math.min(...xs.filter((x) => Math.abs(x - box.x) < box.width / 2));
  const lacking = group.title.width + 3 * CLEARANCE - (firstArrow - left);
  return Number.isFinite(lacking) ? Math.max(1, lacking) : 0;
}
