import type { Sizes } from '../cards';
import { clamp, meet, type Box, type Point } from '../geometry';
import type { Graph, Link } from '../graph';
import { COLUMN_PX, densityFor, MARGIN } from '../limits';
import { isTidy, judged, READABLE_WIDTH, TITLES_WIDTH, type Candidate } from './candidates';
import { framesAround } from './frames';
import { squeezed, stretched } from './grid';
import { extentOf, type Layout } from './layout';
import { route } from './router/route';
import { Warp } from './warp';

/** Every card, line and label where the author put it. What has no place yet is left for the router. */
export function exactly(graph: Graph, sketch: Box[], sizes: Sizes): Layout {
  const lines = graph.links.map((link) => ({
    link,
    points: link.points ?? [],
    label: labelAt(link, sizes, (point) => point),
  }));
  return { sizes, cards: sketch, frames: framesAround(graph.clusters, sketch, sizes), lines };
}

/**
 * A sketch's rows and columns with the slack taken out: first as near as they fit, then with more air for as long as
 * that is needed and no wider than `widest`. Width is known before any routing.
 */
export function* inGrids(graph: Graph, sketch: readonly Box[], sizes: Sizes, widest: number): Generator<Candidate> {
  const extentWith = (cards: Box[]) =>
    extentOf({ sizes, cards, frames: framesAround(graph.clusters, cards, sizes), lines: [] });
  const widthAt = (w: number) => extentWith(squeezed(graph, sketch, sizes, { w, h: 1 })).w + 2 * MARGIN;
  const least = widthAt(1);
  if (least > widest) return;
  const growth = widthAt(2) - least || 1;
  const filling = (width: number, most: number) => clamp((width - least) / growth, 1, most);
  const spreads = [
    { w: filling(COLUMN_PX - 24, 1.5), h: 1 },
    { w: filling(Math.min(widest, READABLE_WIDTH) - 44, 1.9), h: 1.5 },
    { w: filling(Math.min(widest, TITLES_WIDTH) - 70, 3), h: 2.2 },
  ];
  for (const [attempt, spread] of spreads.entries()) {
    const cards = squeezed(graph, sketch, sizes, spread);
    if (!densityFor(extentWith(cards))) return;
    const candidates = [cards, stretched(graph, cards)].flatMap((boxes) => {
      if (!boxes) return [];
      const layout = withCards(graph, sketch, sizes, boxes);
      route(layout);
      return judged(layout);
    });
    yield* candidates;
    if (candidates.some((one) => one.problems === 0 && (attempt > 0 || isTidy(one) || graph.links.length > 30))) return;
  }
}

function withCards(graph: Graph, sketch: readonly Box[], sizes: Sizes, cards: Box[]): Layout {
  const warp = new Warp(sketch, cards);
  const lines = graph.links.map((link) => {
    const label = link.points && labelAt(link, sizes, (point) => warp.point(point));
    return {
      link,
      points: link.points ? warp.line(link) : [],
      label: label && cards.some((card) => meet(card, label)) ? undefined : label,
    };
  });
  return { sizes, cards, frames: framesAround(graph.clusters, cards, sizes), lines };
}

/** `label_at` is a point on the text's baseline. */
function labelAt({ index, spec }: Link, { labels }: Sizes, move: (point: Point) => Point): Box | undefined {
  const size = labels.get(index);
  if (!size || !spec.label_at) return undefined;
  const [x, y] = move([spec.label_at[0] ?? 0, spec.label_at[1] ?? 0]);
  const share = { start: 0, middle: 0.5, end: 1 }[spec.label_anchor ?? 'middle'];
  return { x: x - size.text.w * share - (size.w - size.text.w) / 2, y: y + 5 - size.h, w: size.w, h: size.h };
}
