import type { LayoutEdge, LayoutGraph, LayoutModel } from '@mermaid-js/core/layout';
import { inOrder, linksOf, packed, type Item } from './packing';

/** Edges that only hold a box in its row. No id of Mermaid's starts with it. */
export const SPACER = '\0';

/**
 * A top-to-bottom graph whose rows are no wider than `width`, as far as their boxes allow: what does not fit moves to a
 * later row. Only lengths of edges change, so Mermaid still orders, places and routes everything.
 */
export function folded(graph: LayoutGraph, laid: LayoutModel, width: number, isDepthFirst: boolean): LayoutGraph {
  const parents = new Map([...graph.nodes, ...graph.groups].map(({ id, parent }) => [id, parent]));
  const lengths = new Map<LayoutEdge, number>();
  const spacers: LayoutEdge[] = [];

  /** Returns about how wide it leaves the container. */
  function fold(container: string | undefined, room: number): number {
    const items = new Map<string, Item>();
    for (const [id, parent] of parents) {
      const box = parent === container ? (laid.nodes.get(id) ?? laid.groups.get(id)) : undefined;
      if (!box) continue;
      const padding = graph.groups.find((group) => group.id === id)?.padding;
      const around = padding ? padding.left + padding.right : 0;
      const isFolded = padding && box.width > room * 0.8;
      items.set(id, { id, x: box.x, y: box.y, width: isFolded ? fold(id, room * 0.8 - around) + around : box.width });
    }
    const itemOf = (id: string | undefined): Item | undefined =>
      id === undefined ? undefined : (items.get(id) ?? itemOf(parents.get(id)));
    const links = linksOf(graph.edges, itemOf);
    const { rows, widths } = packed(inOrder([...items.values()], links, isDepthFirst), links, room, graph.spacing.node);
    const rowOf = (item: Item) => rows.get(item) ?? 0;
    for (const { edge, upper, lower } of links) lengths.set(edge, rowOf(lower) - rowOf(upper));
    for (const item of items.values()) {
      if (links.some(({ lower }) => lower === item)) continue;
      const above = [...items.values()].filter((other) => rowOf(other) === rowOf(item) - 1);
      const beside = [...items.values()].filter((other) => rowOf(other) === rowOf(item));
      const holder = above[Math.min(beside.indexOf(item), above.length - 1)];
      if (holder) spacers.push({ id: SPACER + item.id, source: holder.id, target: item.id, minLen: 1 });
    }
    return Math.max(0, ...widths);
  }

  fold(undefined, width);
  const edges = graph.edges.map((edge) => ({ ...edge, minLen: lengths.get(edge) ?? edge.minLen }));
  return { ...graph, edges: [...edges, ...spacers] };
}
