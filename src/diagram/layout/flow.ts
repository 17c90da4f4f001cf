import { at } from '../geometry';
import { isBound, type BoundLink, type Graph } from '../graph';

export interface Flow {
  /** Links that close a cycle, and are laid out the other way round. */
  backward: Set<BoundLink>;
  /** For each node, the number of links on the longest way to it. */
  depths: number[];
  /** For each node, the first node that lines or groups join it to. */
  islands: number[];
}

/** Follows the arrows depth-first from the first node, so that a picture starts where its author did. */
export function flowOf({ nodes, links, clusters }: Graph): Flow {
  const bound = links.filter(isBound).filter(({ from, to }) => from.node !== to.node);
  const backward = new Set<BoundLink>();
  const [seen, open] = [new Set<number>(), new Set<number>()];
  const visit = (node: number) => {
    if (seen.has(node)) return;
    seen.add(node);
    open.add(node);
    for (const link of bound.filter(({ from }) => from.node === node)) {
      if (open.has(link.to.node)) backward.add(link);
      else visit(link.to.node);
    }
    open.delete(node);
  };
  nodes.forEach((_, node) => visit(node));

  const known = new Map<number, number>();
  const depthOf = (node: number): number => {
    const before = bound.map((link) => endsOf(link, backward)).filter(([, to]) => to === node);
    const depth = known.get(node) ?? Math.max(0, ...before.map((ends) => depthOf(at(ends, 0)) + 1));
    known.set(node, depth);
    return depth;
  };
  let islands = nodes.map((_, node) => node);
  for (const joined of [...bound.map((link) => endsOf(link, backward)), ...clusters.map(({ members }) => members)]) {
    const merged = joined.map((node) => at(islands, node));
    islands = islands.map((island) => (merged.includes(island) ? Math.min(...merged) : island));
  }
  return { backward, depths: nodes.map((_, node) => depthOf(node)), islands };
}

export const endsOf = (link: BoundLink, backward: Flow['backward']): [from: number, to: number] =>
  backward.has(link) ? [link.to.node, link.from.node] : [link.from.node, link.to.node];
