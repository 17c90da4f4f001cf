import { FITS, sizesOf, type Fit, type Sizes } from '../cards';
import { at, clamp, middleOf, sum } from '../geometry';
import { isBound, type Graph } from '../graph';
import { MARGIN } from '../limits';
import type { Direction } from '../names';
import type { Measure } from '../text';
import { best, isReadable, judged, READABLE_WIDTH, TITLES_WIDTH, type Candidate } from './candidates';
import { flowOf, type Flow } from './flow';
import { folded } from './fold';
import { inReadingOrder } from './islands';
import { isBranching, isLarge, isVertical, layered } from './layered';
import type { Layout } from './layout';
import { inGrids } from './placed';

interface Job {
  graph: Graph;
  flow: Flow;
  sizesFor: (fit: Fit) => Sizes;
  direction: Direction | undefined;
}

const { roomy, stacked, snug, tight } = FITS;

/** No layout of this size can be read in the column, so it is made for zooming. */
export const isBeyondReading = ({ nodes, links }: Graph) => nodes.length > 40 || links.length > 80;

/** Lays out with no help from the author, in up to three ways, and keeps the one that reads best. */
export function automatic(graph: Graph, measure: Measure, direction: Direction | undefined): Candidate {
  const measured = new Map<Fit, Sizes>();
  const sizesFor = (fit: Fit) => {
    const sizes = measured.get(fit) ?? sizesOf(graph, fit, measure);
    measured.set(fit, sizes);
    return sizes;
  };
  const job = { graph, flow: flowOf(graph), sizesFor, direction };
  const candidates = graph.links.length > 0 ? inLayers(job) : [];
  const layers = best(candidates);
  if (
    layers &&
    isReadable(layers) &&
    (isBranching(graph) || layers.mess < graph.links.length / 2) &&
    layers.height < 900
  )
    return layers;
  if (layers && !isLarge(graph)) candidates.push(...aligned(job, layers.layout));

  const chosen = best(candidates);
  const isFine = chosen?.problems === 0 && (direction !== undefined || (isReadable(chosen) && chosen.height < 900));
  if (!isFine) candidates.push(...inRows(job));
  const result = best(candidates);
  if (!result) throw new Error('No layout fits on a canvas.');
  return result;
}

/** ELK's layouts, from the most pleasant to the narrowest, until one can be read. */
function inLayers({ graph, flow, sizesFor, direction }: Job): Candidate[] {
  const order = [
    [roomy, 'right'],
    [stacked, 'right'],
    [roomy, 'down'],
    [stacked, 'down'],
    [tight, 'down'],
    [tight, 'right'],
  ] as const;
  const plans = order
    .filter(([, way]) => !direction || isVertical(direction) === isVertical(way))
    .toSorted((a, b) => (isBranching(graph) ? Number(isVertical(b[1])) - Number(isVertical(a[1])) : 0))
    .map(([fit, way]) => ({ graph, flow, sizes: sizesFor(fit), direction: direction ?? way }))
    .map((plan) => ({ plan, width: leastWidth(graph, flow, plan.sizes, plan.direction) }));
  const limitOf = ({ plan }: (typeof plans)[number]) => (plan.sizes.fit === tight ? TITLES_WIDTH : READABLE_WIDTH);
  const hopeful = plans.filter((guess) => guess.width <= limitOf(guess));
  const candidates: Candidate[] = [];
  /** How many times wider than its guess the last layout in each direction came out. */
  const errors = new Map<Direction, number>();
  for (const guess of hopeful.length > 0 && !isLarge(graph)
    ? hopeful
    : plans.sort((a, b) => a.width - b.width).slice(0, 1)) {
    const { plan, width } = guess;
    if (width * (errors.get(plan.direction) ?? 0) > limitOf(guess) * 1.1 && !direction) continue;
    const layout = layered(plan);
    if (!layout) continue;
    const candidate = judged(inReadingOrder(layout, flow));
    candidates.push(candidate);
    errors.set(plan.direction, candidate.width / width);
    if (candidates.some((one) => isReadable(one) && (isVertical(plan.direction) || one.height < 560))) break;
  }
  return candidates;
}

/** ELK's order on a grid: cards that nearly line up are made to, and lines may use all four sides. */
function aligned({ graph, sizesFor }: Job, { cards, sizes }: Layout): Candidate[] {
  const sketch = cards.map((card) => ({ x: middleOf(card, 0) / 2, y: middleOf(card, 1) / 1.6, w: 36, h: 24 }));
  for (const fit of new Set([roomy, sizes.fit, snug])) {
    const candidates = [...inGrids(graph, sketch, sizesFor(fit), READABLE_WIDTH)];
    if (candidates.length > 0) return candidates;
  }
  return [];
}

/** As many columns as can be read, and then fewer for as long as the lines find no room. */
function inRows({ graph, flow, sizesFor, direction }: Job): Candidate[] {
  const count = graph.nodes.length;
  if (isBeyondReading(graph)) {
    const columns = clamp(
      Math.max(0, ...graph.clusters.map(({ members }) => members.length)),
      Math.ceil(Math.sqrt(count)),
      14,
    );
    return [...inGrids(graph, folded(graph, flow, columns, direction), sizesFor(tight), Infinity)];
  }
  const candidates: Candidate[] = [];
  const isList =
    graph.links.length === 0 && graph.clusters.length === 0 && direction !== undefined && isVertical(direction);
  for (let columns = isList ? 1 : Math.min(6, Math.ceil(Math.sqrt(count)) + 1); columns > 0; columns--) {
    const sketch = folded(graph, flow, columns, direction);
    for (const fit of [roomy, stacked, snug, tight]) {
      const found = [
        ...inGrids(graph, sketch, sizesFor(fit), columns === 1 && fit === tight ? Infinity : READABLE_WIDTH - 20),
      ];
      candidates.push(...found);
      if (found.length > 0) break;
    }
    if (candidates.some(({ problems, width }) => problems === 0 && width <= TITLES_WIDTH)) break;
  }
  return candidates;
}

/** A guess from below, which saves laying out what is sure to be too wide. */
function leastWidth({ links }: Graph, { depths }: Flow, { cards, labels }: Sizes, direction: Direction): number {
  const layers = [...new Set(depths)].map((depth) => {
    const widths = cards.filter((_, card) => depths[card] === depth).map(({ w }) => w + 20);
    const arriving = links
      .filter(isBound)
      .filter(
        ({ from, to }) => from.node !== to.node && Math.max(at(depths, from.node), at(depths, to.node)) === depth,
      );
    return { widths, label: Math.max(0, ...arriving.map(({ index }) => (labels.get(index)?.w ?? -24) + 24)) };
  });
  const content = isVertical(direction)
    ? Math.max(...layers.map(({ widths }) => sum(widths))) * 0.85
    : sum(layers.map(({ widths, label }) => Math.max(...widths) + label));
  return content + 2 * MARGIN;
}
