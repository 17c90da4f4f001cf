import { part, type Finding, type Part } from './findings';
import {
  around,
  at,
  AXES,
  boxOf,
  clamp,
  contains,
  gapBetween,
  grown,
  lengthOf,
  meet,
  otherAxis,
  segmentsOf,
  type Box,
  type Segment,
} from './geometry';
import type { Layout } from './layout/layout';

/** A line may go this far into a card, and two lines this near each other for `LONGEST_OVERLAP`. */
const SLACK = 3;
const LONGEST_OVERLAP = 20;
const LEAST_SLANT = 0.5;

interface Placed {
  part: Part;
  box: Box;
}

/** Everything that is wrong with a layout. It judges the geometry alone, whichever way that was made. */
export function audit({ sizes, cards: boxes, frames, lines }: Layout): Finding[] {
  const findings: Finding[] = [];
  const report = (kind: Finding['kind'], box: Box, ...parts: Part[]) => findings.push({ kind, parts, box });
  const cards = boxes.map((box, index) => ({ part: part('node', index), box }));
  const labels = lines.flatMap(({ link, label }) => (label ? [{ part: part('label', link.index), box: label }] : []));
  const chips = frames.map(({ cluster, chip }) => ({ part: part('group', cluster.index), box: chip }));
  const reportMeetings = (kind: Finding['kind'], these: Placed[], those: Placed[]) => {
    these.forEach((one, index) => {
      for (const other of these === those ? those.slice(index + 1) : those) {
        if (meet(one.box, other.box)) report(kind, shared(one.box, other.box), one.part, other.part);
      }
    });
  };

  sizes.cards.forEach(({ need, head, fit, isSqueezed }, index) => {
    const { box, part: node } = at(cards, index);
    if (head.w + 2 * fit.padding > box.w) report('badge', box, node);
    else if (need.h > box.h || need.w > box.w) report('over', box, node);
    else if (isSqueezed) report('compressed', box, node);
  });
  reportMeetings('collide', cards, cards);
  reportMeetings('label', labels, cards);
  reportMeetings('label', labels, labels);
  for (const others of [cards, labels, chips]) reportMeetings('group-title', chips, others);
  for (const { cluster, box } of frames) {
    const isIntruder = (card: Placed) =>
      meet(card.box, box) && !(cluster.box ? contains(box, card.box) : cluster.members.includes(card.part.index));
    for (const card of cards.filter(isIntruder))
      report('group-intruder', card.box, part('group', cluster.index), card.part);
  }

  const traced = lines.map(({ link, points }) => {
    const segments = segmentsOf(points);
    return { link, edge: part('edge', link.index), segments, runs: segments.map(boxOf) };
  });
  traced.forEach(({ link, edge, segments, runs }, index) => {
    const entering = (box: Box) => runs.find((run, which) => meet(run, box) && passesThrough(at(segments, which), box));
    const slanted = runs.find(({ w, h }) => Math.min(w, h) > LEAST_SLANT);
    if (slanted) report('diagonal', slanted, edge);
    for (const card of cards) {
      const run = entering(grown(card.box, -SLACK));
      const isOwn = [link.from?.node, link.to?.node].includes(card.part.index);
      if (run) report(isOwn ? 'own-card' : 'cross', shared(run, card.box), edge, card.part);
    }
    for (const label of labels) {
      if (label.part.index !== link.index && entering(label.box)) report('label-on-line', label.box, label.part, edge);
    }
    for (const chip of chips) if (entering(chip.box)) report('group-title', chip.box, chip.part, edge);
    for (const other of traced.slice(index + 1)) {
      for (const run of runs) {
        const twin = other.runs.find((candidate) => runTogether(run, candidate));
        if (!twin) continue;
        report('overlap', shared(run, twin), edge, other.edge);
        break;
      }
    }
  });
  return findings;
}

function runTogether(a: Box, b: Box): boolean {
  if (!meet(a, b, SLACK + 1)) return false;
  const both = around([a, b]);
  return AXES.some((axis) => -gapBetween(a, b, axis) > LONGEST_OVERLAP && lengthOf(both, otherAxis(axis)) <= SLACK);
}

/** For a segment whose bounds meet the box: whether the box has corners on both sides of it. */
function passesThrough([[x1, y1], [x2, y2]]: Segment, { x, y, w, h }: Box): boolean {
  const sides = [x, x + w].flatMap((cx) => [y, y + h].map((cy) => (x2 - x1) * (cy - y1) - (y2 - y1) * (cx - x1)));
  return Math.min(...sides) < 0 && Math.max(...sides) > 0;
}

function shared(a: Box, b: Box): Box {
  const [x, y] = [clamp(a.x, b.x, b.x + b.w), clamp(a.y, b.y, b.y + b.h)];
  return { x, y, w: clamp(a.x + a.w, b.x, b.x + b.w) - x, h: clamp(a.y + a.h, b.y, b.y + b.h) - y };
}
