import {
  at,
  axisOf,
  boxOf,
  endOf,
  meet,
  otherAxis,
  runsOf,
  simplified,
  startOf,
  type Axis,
  type Box,
  type Point,
} from '../geometry';
import { labelsOf, type Layout, type Line } from './layout';

const LONGEST_JOG = 48;
/** How near a card's corner a line may meet it. */
const CORNER = 10;

/** Takes out the small steps that ELK's evenly spread ports leave in lines that could be straight. */
export function straighten(layout: Layout): void {
  for (let pass = 0; pass < 2; pass++) {
    for (const line of layout.lines) {
      if (line.link.from?.node === line.link.to?.node) continue;
      for (let jog = 1; jog + 2 < line.points.length; jog++) {
        const step = boxOf([at(line.points, jog), at(line.points, jog + 1)]);
        if (step.w + step.h > LONGEST_JOG) continue;
        const axis = axisOf(step);
        const [before, after] = [at(line.points, jog)[axis], at(line.points, jog + 1)[axis]];
        if (shift(layout, line, jog - 1, axis, after) || shift(layout, line, jog + 1, axis, before)) jog = 0;
      }
    }
  }
}

/** Moves the run that starts at point `first` sideways, with its label, if that disturbs nothing. */
function shift({ cards, lines, frames }: Layout, line: Line, first: number, axis: Axis, to: number): boolean {
  const { link, label } = line;
  const ends = [first === 0 && link.from, first + 2 === line.points.length && link.to].flatMap((end) =>
    end ? [at(cards, end.node)] : [],
  );
  if (ends.some((card) => to < startOf(card, axis) + CORNER || to > endOf(card, axis) - CORNER)) return false;

  const old = boxOf([at(line.points, first), at(line.points, first + 1)]);
  const by = to - startOf(old, axis);
  const move = (box: Box): Box => (axis === 0 ? { ...box, x: box.x + by } : { ...box, y: box.y + by });
  const points = simplified(
    line.points.map(([x, y], index): Point =>
      index !== first && index !== first + 1 ? [x, y] : axis === 0 ? [to, y] : [x, to],
    ),
  );
  const movedLabel = label && meet(label, old) ? move(label) : undefined;
  const others = lines.filter((other) => other !== line);
  const otherRuns = others.flatMap((other) => runsOf(other.points));
  const otherLabels = labelsOf(others);
  const run = move(old);
  const borders = frames.flatMap(({ box }) => [startOf(box, axis), endOf(box, axis)].map((edge) => ({ box, edge })));
  const crossings = (of: readonly Point[]) =>
    runsOf(of).flatMap((own) => otherRuns.filter((other) => meet(own, other, 0.1))).length;
  const isClear =
    points.length < line.points.length &&
    !cards.some((card) => !ends.includes(card) && meet(card, run, ends.length > 0 ? 8 : 12)) &&
    !otherLabels.some((other) => meet(other, run, 3)) &&
    !runsOf(points).some((own) => otherRuns.some((other) => axisOf(own) === axisOf(other) && meet(own, other, 8))) &&
    !borders.some(({ box, edge }) => Math.abs(edge - to) < 7 && meet(box, run, 7)) &&
    crossings(points) <= crossings(line.points) &&
    !(movedLabel && [...cards, ...otherLabels, ...otherRuns].some((thing) => meet(thing, movedLabel, 3)));
  const keepsLabel =
    !label || runsOf(points).some((own) => axisOf(own) === otherAxis(axis) && meet(own, movedLabel ?? label));
  if (isClear && keepsLabel) Object.assign(line, { points, label: movedLabel ?? label });
  return isClear && keepsLabel;
}
