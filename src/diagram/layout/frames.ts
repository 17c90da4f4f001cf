import type { Sizes } from '../cards';
import { around, at, meet, runsOf, type Box } from '../geometry';
import { encloses, type Cluster } from '../graph';
import { labelsOf, type Frame, type Layout } from './layout';

/** A group's title sits on its border, and this much of it is outside. */
const CHIP_OVERHANG = 10;
const CHIP_INSET = 12;
const SIDE = 16;

export function paddingOf({ index, members }: Cluster, { chips, cards }: Sizes) {
  const chip = chips.get(index) ?? { w: 0, h: 0 };
  const widest = Math.max(0, ...members.map((member) => at(cards, member).w));
  const side = Math.max(SIDE, (chip.w + 2 * CHIP_INSET - widest) / 2);
  return { top: chip.h - CHIP_OVERHANG + 14, right: side, bottom: 18, left: side };
}

function frameAt(cluster: Cluster, box: Box, { chips }: Sizes): Frame {
  const { w, h } = chips.get(cluster.index) ?? { w: 0, h: 0 };
  return { cluster, box, chip: { x: box.x + CHIP_INSET, y: box.y - CHIP_OVERHANG, w, h } };
}

/** Wraps each group around its cards and the groups inside it. `known` has the boxes that are settled already. */
export function framesAround(
  clusters: readonly Cluster[],
  cards: readonly Box[],
  sizes: Sizes,
  known = new Map<Cluster, Box>(),
) {
  const frames: Frame[] = [];
  for (const cluster of clusters.toReversed()) {
    let box = known.get(cluster) ?? cluster.box;
    if (!box && cluster.members.length > 0) {
      const inner = frames
        .filter((frame) => encloses(cluster, frame.cluster))
        .flatMap((frame) => [frame.box, frame.chip]);
      const { x, y, w, h } = around([...cluster.members.map((member) => at(cards, member)), ...inner]);
      const { top, right, bottom, left } = paddingOf(cluster, sizes);
      box = { x: x - left, y: y - top, w: w + left + right, h: h + top + bottom };
    }
    if (box) frames.unshift(frameAt(cluster, box, sizes));
  }
  return frames;
}

export const atBottom = ({ box, chip }: Frame): Box => ({ ...chip, y: box.y + box.h + CHIP_OVERHANG - chip.h });

/** Slides each title along the top border, and then the bottom one, to a free place. Returns those that found none. */
export function slideChips({ frames, cards, lines }: Layout): Frame[] {
  const taken = [...cards, ...labelsOf(lines), ...lines.flatMap(({ points }) => runsOf(points))];
  return frames.filter((frame) => {
    const { box, chip } = frame;
    const others = frames.filter((other) => other !== frame).map((other) => other.chip);
    for (const y of [box.y - CHIP_OVERHANG, atBottom(frame).y]) {
      const inTheWay = [...taken, ...others].filter((thing) => meet(thing, { ...box, y, h: chip.h }, 4));
      const places = [box.x + CHIP_INSET, box.x + box.w - CHIP_INSET - chip.w, box.x + 6];
      places.push(...inTheWay.map((thing) => thing.x + thing.w + 7).sort((a, b) => a - b));
      const isFree = (x: number) =>
        x > box.x && x + chip.w <= box.x + box.w - 6 && !inTheWay.some((thing) => meet(thing, { ...chip, x, y }, 4));
      const x = places.find(isFree);
      if (x === undefined) continue;
      frame.chip = { ...chip, x, y };
      return false;
    }
    return true;
  });
}
