import type { Box } from './geometry';

/** What stops a picture from being saved or uploaded. */
export const PROBLEMS = [
  ...['over', 'compressed', 'cross', 'overlap', 'collide', 'label'],
  ...['badge', 'label-on-line', 'group-title', 'group-intruder', 'own-card', 'diagonal'],
  ...['unknown-node', 'missing-end', 'duplicate-id', 'unplaced', 'loose-points', 'blank'],
] as const;

/** What the author should know about a picture that is fine to use. */
export const WARNINGS = [
  ...['relaid-unclean', 'relaid-small', 'relaid-partial', 'hints-ignored', 'empty-group', 'unknown-plane'],
] as const;

export const PART_TYPES = ['node', 'edge', 'label', 'group'] as const;

/** `index` counts in the description's own list. A label has its edge's. */
export interface Part {
  type: (typeof PART_TYPES)[number];
  index: number;
}

/** Data, not words: the page finds it, and the host says it in the writer's language. */
export interface Finding {
  kind: (typeof PROBLEMS)[number] | (typeof WARNINGS)[number];
  parts: Part[];
  /** The id or key that names nothing. */
  name?: string;
  /** Where to mark the picture. */
  box?: Box;
}

export const isProblem = ({ kind }: Finding) => PROBLEMS.some((problem) => problem === kind);
export const part = (type: Part['type'], index: number): Part => ({ type, index });
