import type { Size } from './geometry';

export const MAX_SOURCE_CHARACTERS = 200_000;
export const MAX_MERMAID_CHARACTERS = 50_000;
export const MAX_FINDINGS = 200;
/** The pictures that one sequence diagram can become. */
export const MAX_PARTS = 20;
export const MAX_CANVAS_SIDE = 6_000;
export const MAX_CANVAS_PIXELS = 9_000_000;

/** Velog scales a picture to the width of its text column. */
export const COLUMN_PX = 768;
export const READABLE_PX = 11;

export const inColumn = (fontPx: number, width: number) => fontPx * Math.min(1, COLUMN_PX / width);

/** Device pixels for each CSS pixel: `wanted`, or less to stay under the cap. Nothing, if even 1 is over it. */
export function densityFor({ w, h }: Size, wanted = 2): number | undefined {
  return [wanted, 1.5, 1].find(
    (density) =>
      density <= wanted &&
      Math.ceil(Math.max(w, h) * density) <= MAX_CANVAS_SIDE &&
      Math.ceil(w * density) * Math.ceil(h * density) <= MAX_CANVAS_PIXELS,
  );
}

export const MARGIN = 26;
