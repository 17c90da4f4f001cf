import { addTo } from '../groups';
import { lineEnd, lineStart, matchAt } from '../text';
import type { Change } from './pass';

/** Changes that one finder wants to make to a text. */
export interface Found {
  body: string;
  changes: Change[];
}

const LONGEST_CLUE = 300;

/** What tells one change from another, surest first. A typo that is mended in or beside it spoils only some. */
function cluesOf(body: string, change: Change): string[] {
  const { from = 0, to = 0 } = change[0] ?? {};
  const [start, end] = [lineStart(body, from), lineEnd(body, from)];
  const near = body.slice(Math.max(0, start - LONGEST_CLUE), start).trimEnd();
  const above = near.slice(near.lastIndexOf('\n') + 1).slice(-80);
  const below = matchAt(/\s{0,40}(.{0,80})/y, body, end)?.[1];
  const line = body.slice(Math.max(start, from - LONGEST_CLUE), Math.min(end, from + LONGEST_CLUE));
  const typed = body.slice(from, Math.min(to, from + LONGEST_CLUE));
  const clues = [
    [above, line, below],
    [line, below],
    [above, line],
    [above, below],
    [typed, below],
    [above, typed],
    [line],
  ];
  return clues.map((parts, rank) => JSON.stringify([rank, parts]));
}

/**
 * Splits changes into those of text that Velog already holds untranslated, and the others. The same finder is run on
 * Velog's text, and each change that it wants there stands for one here.
 */
export function splitByHeld(ours: Found, held: Found): { held: Change[]; fresh: Change[] } {
  if (held.changes.length === 0) return { held: [], fresh: ours.changes };
  const waiting = new Map<string, Change[]>();
  for (const change of held.changes.toReversed()) {
    for (const clue of cluesOf(held.body, change)) addTo(waiting, clue, change);
  }
  const [taken, matched] = [new Set<Change>(), new Set<Change>()];
  const all = ours.changes.map((change) => ({ change, clues: cluesOf(ours.body, change) }));
  for (const rank of all[0]?.clues.keys() ?? []) {
    for (const { change, clues } of all.filter((each) => !matched.has(each.change))) {
      const twins = waiting.get(clues[rank] ?? '') ?? [];
      let twin = twins.pop();
      while (twin && taken.has(twin)) twin = twins.pop();
      if (!twin) continue;
      taken.add(twin);
      matched.add(change);
    }
  }
  return {
    held: ours.changes.filter((change) => matched.has(change)),
    fresh: ours.changes.filter((change) => !matched.has(change)),
  };
}
