import { at, type Box, type Point } from '../geometry';
import type { Logo } from '../logos/sources';
import type { Icon } from '../names';
import type { Plan } from '../plan';
import type { Font, TextBlock } from '../text';

/** A colour, or a gradient from the top left to the bottom right. */
export type Fill = string | [from: string, to: string];

export interface Stroke {
  colour: string;
  width: number;
  dash?: number[];
}

export type Shape =
  | { kind: 'box'; box: Box; radius: number; fill?: Fill; stroke?: Stroke }
  | { kind: 'line'; points: Point[]; radius: number; fill?: Fill; stroke?: Stroke }
  /** `at` is half way up the text. */
  | { kind: 'text'; text: string; at: Point; font: Font; colour: string; align: 'left' | 'center' }
  | { kind: 'icon'; icon: Icon; box: Box; colour: string }
  /** It is cut to the box if that has a `radius`. */
  | { kind: 'logo'; logo: Logo; box: Box; radius: number };

/** A picture as a list of plain shapes, back to front. */
export interface Scene extends Plan {
  shapes: Shape[];
  /** From the shapes' lengths to the picture's. */
  scale: number;
}

/** How round the turn at `index` is: a line's `radius`, or less where the next turn is near. */
export function cornerRadius(points: readonly Point[], index: number, radius: number): number {
  const [x, y] = at(points, index);
  const halfWayTo = ([otherX, otherY]: Point) => Math.hypot(otherX - x, otherY - y) / 2;
  return Math.min(radius, halfWayTo(at(points, index - 1)), halfWayTo(at(points, index + 1)));
}

/** The lines of a block, from its top. `x` is their left end or their middle. */
export const textShapes = (
  block: TextBlock | undefined,
  [x, y]: Point,
  colour: string,
  align: 'left' | 'center' = 'left',
): Shape[] =>
  block?.lines.map((text, line) => ({
    kind: 'text',
    text,
    at: [x, y + (line + 0.5) * block.lineHeight],
    font: block.font,
    colour,
    align,
  })) ?? [];
