import { audit } from '../audit';
import { FITS, sizesOf } from '../cards';
import type { Diagram } from '../description';
import { part, type Finding } from '../findings';
import { at, type Box } from '../geometry';
import { graphOf, isBound, type Graph, type Link } from '../graph';
import { densityFor } from '../limits';
import type { Measure } from '../text';
import { automatic, isBeyondReading } from './automatic';
import { best, isReadable, penalty, READABLE_WIDTH, TITLES_WIDTH, type Candidate } from './candidates';
import { extentOf, type Layout } from './layout';
import { exactly, inGrids } from './placed';
import { route } from './router/route';
import { inPixels, sketchOf, withEnds, withMembers } from './sketch';

export interface Arrangement {
  graph: Graph;
  layout: Layout;
  /** About the description and the choice of layout. The audit's own come from the finished picture. */
  findings: Finding[];
}

/** How much better an automatic layout has to be, to replace the author's. */
const LOYALTY = 250;

/** Places everything: as the author did where that works, and otherwise automatically. */
export function arrange(diagram: Diagram, measure: Measure): Arrangement {
  let graph = graphOf(inPixels(diagram));
  const exact = sizesOf(graph, FITS.exact, measure);
  const sketch = sketchOf(graph, exact.cards);
  const findings = [...graph.findings];
  const finish = (layout: Layout): Arrangement => {
    const drawn = layout.frames.map(({ cluster }) => cluster.index);
    for (const { index } of graph.clusters) {
      if (!drawn.includes(index)) findings.push({ kind: 'empty-group', parts: [part('group', index)] });
    }
    return { graph, layout, findings };
  };
  if (sketch) graph = withEnds(graph, sketch);
  if (sketch && diagram.layout === 'exact') {
    const layout = exactly(graph, sketch, exact);
    // The router's lattice grows with the area, so the cap holds for it too.
    if (densityFor(extentOf(layout))) route(layout);
    else layout.lines = layout.lines.filter(({ points }) => points.length > 0);
    return finish(layout);
  }

  graph = withMembers(graph, sketch);
  const loose = graph.links.filter((link) => !isBound(link));
  const kept = sketch && authors(graph, sketch, measure);
  if (kept && (isReadable(kept) || (kept.problems === 0 && isBeyondReading(graph)) || loose.length > 0))
    return finish(kept.layout);

  const fresh = automatic(withoutHints(graph), measure, diagram.direction);
  if (kept && penalty(kept) <= penalty(fresh) + LOYALTY) return finish(kept.layout);
  const unplaced = graph.nodes.flatMap(({ x, y }, index) =>
    x === undefined || y === undefined ? [part('node', index)] : [],
  );
  const hinted = graph.links.filter(({ from, to, points, spec }) => from?.side ?? to?.side ?? points ?? spec.label_at);
  if (sketch) {
    const [fault] = kept ? audit(kept.layout) : [];
    findings.push(fault ? { kind: 'relaid-unclean', parts: fault.parts } : { kind: 'relaid-small', parts: [] });
  } else if (diagram.layout === 'exact') findings.push({ kind: 'unplaced', parts: unplaced });
  else if (unplaced.length < graph.nodes.length) findings.push({ kind: 'relaid-partial', parts: unplaced });
  else if (hinted.some(isBound))
    findings.push({ kind: 'hints-ignored', parts: hinted.map(({ index }) => part('edge', index)) });
  for (const { index } of loose) findings.push({ kind: 'loose-points', parts: [part('edge', index)] });
  return finish(fresh.layout);
}

/** The author's grid, from the roomiest fit that can be read to the tightest. */
function authors(graph: Graph, sketch: readonly Box[], measure: Measure): Candidate | undefined {
  const isSpacious = ({ from, to, points }: Link) =>
    !!points || (!!from && !!to && at(sketch, from.node).x === at(sketch, to.node).x);
  const widest = graph.nodes.length > 25 || !graph.links.every(isBound) ? Infinity : TITLES_WIDTH;
  const candidates: Candidate[] = [];
  for (const fit of [FITS.roomy, FITS.stacked, FITS.snug, FITS.tight]) {
    candidates.push(
      ...inGrids(graph, sketch, sizesOf(graph, fit, measure, isSpacious), fit === FITS.tight ? widest : READABLE_WIDTH),
    );
    if (candidates.some(isReadable)) break;
  }
  return best(candidates);
}

const withoutHints = (graph: Graph): Graph => ({
  ...graph,
  links: graph.links.filter(isBound).map(({ index, spec, plane, from, to }) => ({
    index,
    spec,
    plane,
    from: { node: from.node },
    to: { node: to.node },
  })),
});
