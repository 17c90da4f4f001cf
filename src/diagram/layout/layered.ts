import type { ElkExtendedEdge, ElkNode, ElkPoint, ElkShape, LayoutOptions } from 'elkjs/lib/elk-api';
import { FITS, type Sizes } from '../cards';
import { at, simplified, type Box, type Point } from '../geometry';
import { encloses, isBound, linksBetween, type Cluster, type Graph } from '../graph';
import type { Direction } from '../names';
import { runElk } from './elk';
import { endsOf, type Flow } from './flow';
import { framesAround, paddingOf, slideChips } from './frames';
import type { Layout, Line } from './layout';
import { straighten } from './straighten';

export interface Layering {
  graph: Graph;
  flow: Flow;
  sizes: Sizes;
  direction: Direction;
}

/** For these, ELK's careful placement takes seconds. */
export const isLarge = ({ nodes, links }: Graph) => nodes.length > 25 || links.length > 50;

/** A tree that branches more than once. It is expected to hang down, with each parent above the middle of its children. */
export function isBranching({ nodes, links, clusters }: Graph): boolean {
  const parents = links.map(({ from }) => from?.node);
  const forks = new Set(parents.filter((parent, index) => parents.indexOf(parent) !== index));
  const isTree = links.length === nodes.length - 1 && new Set(links.map(({ to }) => to?.node)).size === links.length;
  return isTree && forks.size > 1 && clusters.length === 0;
}

const PORT_PITCH = 11;

/** Lays out in layers with ELK. Nothing, if ELK gives up. */
export function layered(layering: Layering): Layout | undefined {
  const gutters = new Set<Cluster>();
  for (let attempt = 1; ; attempt++) {
    const layout = attemptWith(layering, gutters);
    if (!layout) return undefined;
    if (!isBranching(layering.graph)) straighten(layout);
    const stuck = slideChips(layout).filter(({ cluster }) => !gutters.has(cluster));
    if (stuck.length === 0 || attempt === 3) return layout;
    for (const { cluster } of stuck) gutters.add(cluster);
  }
}

/** `gutters` are the groups that get room at their left, where no line comes down, for their title. */
function attemptWith(layering: Layering, gutters: ReadonlySet<Cluster>): Layout | undefined {
  const { graph, flow, sizes } = layering;
  const spacing = spacingFor(sizes);
  const root: ElkNode = { id: 'root', layoutOptions: { ...optionsFor(layering), ...spacing }, children: [] };
  const groups = new Map<Cluster, ElkNode>();
  const innermost = (holds: (cluster: Cluster) => boolean) =>
    [...groups].findLast(([cluster]) => holds(cluster))?.[1] ?? root;
  for (const cluster of graph.clusters) {
    const overlaps = (other: Cluster) =>
      !encloses(other, cluster) && other.members.some((member) => cluster.members.includes(member));
    if (cluster.members.length === 0 || [...groups.keys()].some(overlaps)) continue;
    const { top, right, bottom, left } = paddingOf(cluster, sizes);
    const gutter = gutters.has(cluster) ? (sizes.chips.get(cluster.index)?.w ?? 0) + 8 : 0;
    const padding = `[top=${top},right=${right},bottom=${bottom},left=${Math.max(left, gutter)}]`;
    const group = { id: `g${cluster.index}`, layoutOptions: { ...spacing, 'elk.padding': padding }, children: [] };
    innermost((outer) => encloses(outer, cluster)).children?.push(group);
    groups.set(cluster, group);
  }
  const nodes = graph.nodes.map((_, index): ElkNode => ({ id: `n${index}`, ...sizeWithPorts(layering, index) }));
  nodes.forEach((node, index) => innermost(({ members }) => members.includes(index)).children?.push(node));

  const links = graph.links.filter(isBound);
  root.edges = links.map((link): ElkExtendedEdge => {
    const [from, to] = endsOf(link, flow.backward);
    const label = sizes.labels.get(link.index);
    const layoutOptions = { 'elk.edgeLabels.inline': String(from !== to) };
    const labels = label ? [{ text: '.', width: label.w + 4, height: label.h + 2, layoutOptions }] : [];
    return { id: `e${link.index}`, sources: [`n${from}`], targets: [`n${to}`], labels };
  });
  try {
    runElk(root);
  } catch {
    return undefined;
  }

  const lines = links.map((link, index): Line => {
    const { sections = [], labels = [] } = at(root.edges ?? [], index);
    const bends = sections.flatMap(({ startPoint, bendPoints = [], endPoint }) => [
      startPoint,
      ...bendPoints,
      endPoint,
    ]);
    const points = squared(bends);
    const box = labels[0] && boxIn(labels[0]);
    const label = box && { x: box.x + 2, y: box.y + 1, w: box.w - 4, h: box.h - 2 };
    return { link, points: flow.backward.has(link) ? points.toReversed() : points, label };
  });
  if (lines.some(({ points }) => points.length < 2)) return undefined;
  const cards = nodes.map(boxIn);
  const known = new Map([...groups].map(([cluster, group]) => [cluster, boxIn(group)]));
  return { sizes, cards, lines, frames: framesAround(graph.clusters, cards, sizes, known) };
}

/** ELK rounds some bends and not others, which leaves lines off the square by up to a pixel. */
function squared(bends: readonly ElkPoint[]): Point[] {
  const points: Point[] = [];
  for (const { x, y } of bends) {
    const [lastX = x, lastY = y] = points.at(-1) ?? [];
    points.push([Math.abs(x - lastX) <= 1 ? lastX : x, Math.abs(y - lastY) <= 1 ? lastY : y]);
  }
  return simplified(points);
}

const boxIn = ({ x = 0, y = 0, width = 0, height = 0 }: ElkShape): Box => ({ x, y, w: width, h: height });

/** A card grows where many lines meet it, so that their arrowheads stay apart. */
function sizeWithPorts({ graph, flow, sizes, direction }: Layering, node: number) {
  const links = graph.links.filter(isBound).filter(({ from, to }) => from.node !== to.node);
  const ports = Math.max(
    ...[0, 1].map((end) => links.filter((link) => endsOf(link, flow.backward)[end] === node).length),
  );
  // Labelled lines between the same two cards can run straight only if the cards are as tall as the labels.
  const bundles = sizes.cards.map(
    (_, other) => linksBetween(links, node, other).filter(({ index }) => sizes.labels.has(index)).length,
  );
  const room = Math.max(
    (ports + 1) * PORT_PITCH,
    isVertical(direction) ? 0 : Math.min(4, Math.max(...bundles)) * 31 - 4,
  );
  const { w, h } = at(sizes.cards, node);
  return isVertical(direction) ? { width: Math.max(w, room), height: h } : { width: w, height: Math.max(h, room) };
}

export const isVertical = (direction: Direction) => direction === 'down' || direction === 'up';

function optionsFor({ graph, direction }: Layering): LayoutOptions {
  return {
    'elk.algorithm': 'layered',
    'elk.direction': direction.toUpperCase(),
    'elk.edgeRouting': 'ORTHOGONAL',
    'elk.hierarchyHandling': 'INCLUDE_CHILDREN',
    'elk.json.shapeCoords': 'ROOT',
    'elk.json.edgeCoords': 'ROOT',
    'elk.layered.nodePlacement.strategy': isLarge(graph) || isBranching(graph) ? 'BRANDES_KOEPF' : 'NETWORK_SIMPLEX',
    'elk.layered.nodePlacement.bk.fixedAlignment': isBranching(graph) ? 'BALANCED' : 'NONE',
    'elk.layered.thoroughness': isLarge(graph) ? '1' : '4',
    'elk.layered.considerModelOrder.strategy': graph.clusters.length > 0 ? 'NONE' : 'PREFER_EDGES',
  };
}

/** ELK does not hand spacing down to groups. */
function spacingFor({ fit }: Sizes): LayoutOptions {
  const isTight = fit === FITS.tight;
  return {
    'elk.spacing.nodeNode': isTight ? '16' : '26',
    'elk.spacing.edgeNode': isTight ? '13' : '16',
    'elk.spacing.edgeEdge': '11',
    'elk.spacing.edgeLabel': '3',
    'elk.spacing.nodeSelfLoop': '20',
    'elk.layered.spacing.nodeNodeBetweenLayers': isTight ? '22' : '28',
    'elk.layered.spacing.edgeNodeBetweenLayers': '18',
    'elk.layered.spacing.edgeEdgeBetweenLayers': '10',
  };
}
