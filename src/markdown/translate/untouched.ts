import { addTo } from '../groups';
import { lineEnd, lineStart, matchAt } from '../text';
import type { Change } from './pass';

/** Changes that one finder wants to make to a text. */
export interface Found {
  body: string;
  changes: Change[];
}

const LONGEST_KEY = 300;

/** What tells one change from another, surest first. A typo that is mended in or beside it spoils only some. */
function matchKeysOf(body: string, change: Change): string[] {
  const { from = 0, to = 0 } = change[0] ?? {};
  const [start, end] = [lineStart(body, from), lineEnd(body, from)];
  const near = body.slice(Math.max(0, start - LONGEST_KEY), start).trimEnd();
  const above = near.slice(near.lastIndexOf('\n') + 1).slice(-80);
  const below = matchAt(/\s{0,40}(.{0,80})/y, body, end)?.[1];
  const line = body.slice(Math.max(start, from - LONGEST_KEY), Math.min(end, from + LONGEST_KEY));
  const typed = body.slice(from, Math.min(to, from + LONGEST_KEY));
  const keys = [
    [above, line, below],
    [line, below],
    [above, line],
    [above, below],
    [typed, below],
    [above, typed],
    [line],
  ];
  return keys.map((parts, rank) => JSON.stringify([rank, parts]));
}

/**
 * Splits changes into those of text that Velog already holds untranslated, and the others. The same finder is run on
 * Velog's text, and each change that it wants there stands for one here.
 */
export function splitByHeld(ours: Found, held: Found): { held: Change[]; fresh: Change[] } {
  if (held.changes.length === 0) return { held: [], fresh: ours.changes };
  const waiting = new Map<string, Change[]>();
  for (const change of held.changes.toReversed()) {
    for (const key of matchKeysOf(held.body, change)) addTo(waiting, key, change);
  }
  const [taken, matched] = [new Set<Change>(), new Set<Change>()];
  const all = ours.changes.map((change) => ({ change, keys: matchKeysOf(ours.body, change) }));
  for (const rank of all[0]?.keys.keys() ?? []) {
    for (const { change, keys } of all.filter((each) => !matched.has(each.change))) {
      const twins = waiting.get(keys[rank] ?? '') ?? [];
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
