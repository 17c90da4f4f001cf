import { audit } from '../audit';
import { AXES, meet, middleOf, runsOf, sum } from '../geometry';
import { COLUMN_PX, densityFor, MARGIN, READABLE_PX } from '../limits';
import { FONTS } from '../text';
import { extentOf, type Layout } from './layout';

/** Up to these widths all text, and then the titles, can be read in Velog's column. */
export const READABLE_WIDTH = Math.floor((COLUMN_PX * FONTS.small.px) / READABLE_PX);
export const TITLES_WIDTH = Math.floor((COLUMN_PX * FONTS.title.px) / READABLE_PX);

/** About two screens. */
const COMFORTABLE_HEIGHT = 1500;

export interface Candidate {
  layout: Layout;
  problems: number;
  width: number;
  height: number;
  /** What makes lines hard to follow: bends, crossings, length and labels that are off their line. */
  mess: number;
  /** How many different rows and columns the cards stand in. */
  ranks: number;
}

export function judged(layout: Layout): Candidate {
  const { w, h } = extentOf(layout);
  const traced = layout.lines.map(({ points, label }) => ({ runs: runsOf(points), label }));
  const mess = sum(
    traced.map(({ runs, label }, index) => {
      const later = traced.slice(index + 1).flatMap((other) => other.runs);
      const crossings = sum(runs.map((run) => later.filter((other) => meet(run, other, 0.1)).length));
      const jogs = runs.slice(1, -1).filter((run) => run.w + run.h < 24).length;
      const isLabelAside = label && !runs.some((run) => meet(run, label));
      return (
        runs.length - 1 + jogs + 1.5 * crossings + sum(runs.map((run) => run.w + run.h)) / 400 + (isLabelAside ? 1 : 0)
      );
    }),
  );
  const ranks = sum(AXES.map((axis) => new Set(layout.cards.map((card) => Math.round(middleOf(card, axis)))).size));
  return {
    layout,
    ranks,
    problems: audit(layout).length,
    width: Math.ceil(w) + 2 * MARGIN,
    height: h + 4 * MARGIN,
    mess,
  };
}

export const isReadable = ({ problems, width }: Candidate) => problems === 0 && width <= READABLE_WIDTH;
export const isTidy = ({ mess, layout, height }: Candidate) =>
  mess <= layout.lines.length * 1.1 && height <= COMFORTABLE_HEIGHT;

/** Lower is better: clean first, then readable, then tidy and short. */
export function penalty({ layout, problems, width, height, mess, ranks }: Candidate): number {
  const unreadable =
    (width > READABLE_WIDTH ? 400 : 0) + (width > TITLES_WIDTH ? (layout.cards.length <= 25 ? 20_000 : 600) : 0);
  const density = densityFor({ w: Math.max(width, COLUMN_PX), h: height + 60 });
  return (
    (problems > 0 ? 1e6 + problems * 1e4 : 0) +
    (density === undefined ? 1e8 : (2 - density) * 6_000) +
    unreadable +
    Math.max(0, width - READABLE_WIDTH) +
    height / 4 +
    Math.max(0, height - COMFORTABLE_HEIGHT) / 2 +
    (ranks / layout.cards.length) * 120 +
    (mess / Math.max(4, layout.lines.length)) * 150
  );
}

export const best = (candidates: readonly Candidate[]) => candidates.toSorted((a, b) => penalty(a) - penalty(b))[0];
