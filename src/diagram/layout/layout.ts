import type { Sizes } from '../cards';
import { around, boxAt, type Box, type Point } from '../geometry';
import type { Cluster, Link } from '../graph';

export interface Line {
  link: Link;
  points: Point[];
  label?: Box;
}

export interface Frame {
  cluster: Cluster;
  box: Box;
  chip: Box;
}

/** Where everything is. `cards` has a box for each node, in order. */
export interface Layout {
  sizes: Sizes;
  cards: Box[];
  frames: Frame[];
  lines: Line[];
}

export const labelsOf = (lines: readonly Line[]) => lines.flatMap(({ label }) => label ?? []);

export const extentOf = ({ cards, frames, lines }: Layout): Box =>
  around([
    ...cards,
    ...frames.flatMap(({ box, chip }) => [box, chip]),
    ...labelsOf(lines),
    ...lines.flatMap(({ points }) => points.map(boxAt)),
  ]);

export function moved(layout: Layout, dx: number, dy: number): Layout {
  const move = (box: Box) => ({ ...box, x: box.x + dx, y: box.y + dy });
  return {
    sizes: layout.sizes,
    cards: layout.cards.map(move),
    frames: layout.frames.map(({ cluster, box, chip }) => ({ cluster, box: move(box), chip: move(chip) })),
    lines: layout.lines.map(({ link, points, label }) => ({
      link,
      points: points.map(([x, y]) => [x + dx, y + dy]),
      label: label && move(label),
    })),
  };
}
