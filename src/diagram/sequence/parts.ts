import { at, clamp, type Point } from '../geometry';
import { MAX_CANVAS_SIDE } from '../limits';
import type { Shape } from '../scene/shapes';

/** A taller picture would be drawn with fewer pixels. */
const TALLEST = MAX_CANVAS_SIDE / 2;
const AROUND_NAMES = 10;

export interface Part {
  top: number;
  bottom: number;
}

/** Cuts a height into pictures of about one length. Each ends with the row of names that the next one starts with. */
export function partsOf(height: number, repeats: readonly Part[]): Part[] {
  const parts = [{ top: 0, bottom: height }];
  for (let last = at(parts, -1); height - last.top > TALLEST; last = at(parts, -1)) {
    const { top } = last;
    const even = top + (height - top) / Math.ceil((height - top) / TALLEST);
    const later = repeats.filter((row) => row.top > top + AROUND_NAMES);
    const fitting = later.filter((row) => row.bottom + AROUND_NAMES - top <= TALLEST);
    const [cut = later[0]] = fitting.sort((a, b) => Math.abs(a.top - even) - Math.abs(b.top - even));
    if (!cut) break;
    last.bottom = Math.ceil(cut.bottom + AROUND_NAMES);
    parts.push({ top: Math.floor(cut.top - AROUND_NAMES), bottom: height });
  }
  return parts;
}

/** The shapes of one part, from its own top. A frame or a lifeline that goes on runs off the picture's edge. */
export function shapesIn({ top, bottom }: Part, shapes: readonly Shape[]): Shape[] {
  const within = (y: number) => clamp(y, top - 20, bottom + 20) - top;
  return shapes.flatMap((shape): Shape | [] => {
    if (shape.kind === 'text')
      return shape.at[1] > top && shape.at[1] < bottom ? { ...shape, at: [shape.at[0], shape.at[1] - top] } : [];
    const ys = shape.kind === 'line' ? shape.points.map(([, y]) => y) : [shape.box.y, shape.box.y + shape.box.h];
    if (Math.max(...ys) <= top + 1 || Math.min(...ys) >= bottom - 1) return [];
    if (shape.kind === 'line') return { ...shape, points: shape.points.map(([x, y]): Point => [x, within(y)]) };
    const { y, h } = shape.box;
    return { ...shape, box: { ...shape.box, y: within(y), h: within(y + h) - within(y) } };
  });
}
