import type { LayoutEdge } from '@mermaid-js/core/layout';
import { at } from '../../geometry';

/** A node, or a whole subgraph, among its siblings. */
export interface Item {
  id: string;
  x: number;
  y: number;
  width: number;
}

/** An edge between two items, or between things inside them. `upper` comes first in the picture. */
export interface Link {
  edge: LayoutEdge;
  upper: Item;
  lower: Item;
}

/** What an edge takes of a row that it passes. */
export const PASSING = 14;

/** Edges keep the way up that they have in Mermaid's own layout, which has broken the cycles. */
export function linksOf(edges: readonly LayoutEdge[], itemOf: (id: string) => Item | undefined): Link[] {
  return edges.flatMap((edge) => {
    const [source, target] = [itemOf(edge.source), itemOf(edge.target)];
    if (!source || !target || source === target) return [];
    const isDown = source.y < target.y || (source.y === target.y && source.id < target.id);
    return [{ edge, upper: isDown ? source : target, lower: isDown ? target : source }];
  });
}

/** Each after all that point to it. Depth first, a box's children follow it before its neighbours do. */
export function inOrder(items: readonly Item[], links: readonly Link[], isDepthFirst: boolean): Item[] {
  const sorted = items.toSorted((a, b) => a.y - b.y || a.x - b.x);
  const ordered = new Set<Item>();
  const add = (item: Item) => {
    if (ordered.has(item)) return;
    for (const { upper, lower } of links) if (lower === item) add(upper);
    ordered.add(item);
  };
  const visited = new Set<Item>();
  const descend = (item: Item) => {
    if (visited.has(item)) return;
    visited.add(item);
    add(item);
    const children = links.filter(({ upper }) => upper === item).map(({ lower }) => lower);
    const isLeaf = (child: Item) => Number(!links.some(({ upper }) => upper === child));
    children.sort((a, b) => isLeaf(b) - isLeaf(a) || a.x - b.x).forEach(descend);
  };
  sorted.forEach(isDepthFirst ? descend : add);
  return [...ordered];
}

/** Puts each item in the first row with room, under all that point to it. */
export function packed(items: readonly Item[], links: readonly Link[], room: number, gap: number) {
  const rows = new Map<Item, number>();
  const widths: number[] = [];
  for (const item of items) {
    const above = links.filter(({ lower }) => lower === item).map(({ upper }) => rows.get(upper) ?? 0);
    const below = links.filter(({ upper }) => upper === item).length;
    // A box that nothing points to waits for those before it, so that its own edges are short.
    let row = above.length > 0 ? Math.max(...above) + 1 : below > 0 ? Math.max(0, widths.length - 2) : 0;
    while (row < widths.length && at(widths, row) + gap + item.width > room) row++;
    widths[row] = (widths[row] ?? -gap) + gap + item.width;
    rows.set(item, row);
    for (const from of above)
      for (let passed = from + 1; passed < row; passed++) widths[passed] = at(widths, passed) + PASSING;
  }
  return { rows, widths };
}
