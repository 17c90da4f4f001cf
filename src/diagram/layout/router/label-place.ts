import {
  axisOf,
  centredOn,
  contains,
  grown,
  lengthOf,
  meet,
  middleOf,
  otherAxis,
  runsOf,
  type Box,
  type Point,
  type Size,
} from '../../geometry';
import { labelsOf, type Layout, type Line } from '../layout';

/** What stays visible of a run at each end of a label on it. */
const BARE_END = 12;
const STEP = 8;

/**
 * The best place for a label: on its line, else beside it and nearer to it than to any other.
 * With `mayEvict`, other lines that the router drew are only a cost.
 */
export function labelPlace(layout: Layout, line: Line, size: Size, mayEvict: boolean): Box | undefined {
  const { cards, frames, lines } = layout;
  const others = lines.filter((other) => other !== line);
  const own = runsOf(line.points);
  const runsWhere = (isFixed: boolean) =>
    others.filter(({ link }) => !!link.points === isFixed).flatMap(({ points }) => runsOf(points));
  const solid = [
    ...cards,
    ...labelsOf(others).map((label) => grown(label, -2)),
    ...runsWhere(true),
    ...frames.map(({ chip }) => chip),
  ];
  const movable = runsWhere(false);

  const places = own.flatMap((run) => {
    const axis = axisOf(run);
    const across = otherAxis(axis);
    const slack = (lengthOf(run, axis) - lengthOf(size, axis)) / 2;
    const aside = lengthOf(size, across) / 2 + 3;
    return [0, -aside, aside].flatMap((offset) => {
      const reach = Math.floor((offset === 0 ? slack - BARE_END : Math.max(slack, 0)) / STEP);
      return Array.from({ length: Math.max(0, 2 * reach + 1) }, (_, index) => {
        const slide = (index - reach) * STEP;
        const centre: Point = [0, 0];
        centre[axis] = middleOf(run, axis) + slide;
        centre[across] = middleOf(run, across) + offset;
        const box = centredOn(centre, size);
        const straddles = frames.some((frame) => meet(frame.box, box, 2) && !contains(frame.box, grown(box, 2)));
        const cost =
          Math.abs(slide) / 8 +
          (offset === 0 ? 0 : 30 + Math.sign(offset)) +
          (straddles ? 24 : 0) -
          Math.min(slack, 120) / 10 +
          axis * 4;
        return { box, run, cost, margin: offset === 0 ? 1 : 7 };
      });
    });
  });
  const isOpen = ({ box, run }: (typeof places)[number]) =>
    !solid.some((thing) => meet(thing, box, 3)) && !own.some((other) => other !== run && meet(other, box, 1));
  const inTheWay = ({ box, margin }: (typeof places)[number]) => movable.filter((run) => meet(run, box, margin)).length;
  places.sort((a, b) => a.cost - b.cost);
  if (!mayEvict) return places.find((place) => isOpen(place) && inTheWay(place) === 0)?.box;
  const priced = places.filter(isOpen).map((place) => ({ box: place.box, cost: place.cost + 100 * inTheWay(place) }));
  return priced.sort((a, b) => a.cost - b.cost)[0]?.box;
}
