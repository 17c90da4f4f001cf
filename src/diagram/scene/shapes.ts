import type { Box, Point, Size } from '../geometry';
import type { Icon } from '../names';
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
  | { kind: 'icon'; icon: Icon; box: Box; colour: string };

/** A picture as a list of plain shapes, back to front. */
export interface Scene extends Size {
  shapes: Shape[];
  /** From the shapes' lengths to the picture's. */
  scale: number;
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
