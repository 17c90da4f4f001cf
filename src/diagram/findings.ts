import type { Box } from './geometry';

/** What stops a picture from being saved or uploaded. */
export const PROBLEMS = [
  ...['over', 'compressed', 'cross', 'overlap', 'collide', 'label'],
  ...['badge', 'label-on-line', 'group-title', 'group-intruder', 'own-card', 'diagonal'],
  ...['unknown-node', 'missing-end', 'duplicate-id', 'unplaced', 'loose-points', 'blank', 'undrawable'],
] as const;

/** What the author should know about a picture that is fine to use. */
export const WARNINGS = [
  ...['relaid-unclean', 'relaid-small', 'relaid-partial', 'hints-ignored', 'empty-group', 'unknown-plane'],
  'unknown-icon',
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
  /** The id, key or icon that names nothing, or the characters that cannot be drawn. */
  name?: string;
  /** Where to mark the picture. */
  box?: Box;
}

const MOST_NAMED = 10;
const LONGEST_EMOJI = 10;

/** The finding, if any, for characters that no font has. Some cannot be seen in a message, so their codes go with them. */
export function undrawable(characters: readonly string[]): Finding[] {
  const names = characters.slice(0, MOST_NAMED).map((character) => {
    const signs = Array.from(character).slice(0, LONGEST_EMOJI);
    const codes = signs.map((sign) => `U+${(sign.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`);
    return `${signs.join('').replace(/\p{Cc}|\p{Cs}|\p{Bidi_Control}/gu, '')} (${codes.join(' ')})`.trim();
  });
  if (characters.length > names.length) names.push('…');
  return names.length > 0 ? [{ kind: 'undrawable', parts: [], name: names.join(', ') }] : [];
}

export const isProblem = ({ kind }: Finding) => PROBLEMS.some((problem) => problem === kind);
export const part = (type: Part['type'], index: number): Part => ({ type, index });
