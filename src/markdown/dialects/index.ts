import type { Outline } from '../outline';
import { NO_SITE } from '../site';
import { findTemplateTags } from '../tags/find';
import type { Change, Pass, Translation } from '../translate/pass';
import { anywhere } from './anywhere';
import { containers } from './containers';
import { editors } from './editors';
import { embeds } from './embeds';
import { kramdown } from './kramdown';
import { mdx } from './mdx';
import { obsidian } from './obsidian';
import type { Source, Stage } from './rule';
import { templates } from './templates';
import { unknownPairs } from './unknown-pairs';

/** Where two would change the same text, the first has it. */
export const DIALECTS = [mdx, editors, templates, kramdown, containers, embeds, obsidian, unknownPairs, anywhere];

export const sourceOf = (outline: Outline, translation: Translation): Source => ({
  ...{ ...translation, outline, body: outline.body, prose: outline.prose },
  site: translation.site ?? NO_SITE,
  tags: () => findTemplateTags(outline.body, outline.prose),
});

/** All the rules of a stage share one parse. */
export function passOf(stage: Stage): Pass {
  const rules = DIALECTS.flatMap((dialect) => dialect.rules).filter((rule) => [rule.stage].flat().includes(stage));
  return {
    hint: new RegExp(rules.map(({ hint }) => hint.source).join('|'), 'im'),
    isDialect: true,
    changes(outline, translation) {
      const source = sourceOf(outline, translation);
      const changes = rules.flatMap((rule) => (rule.hint.test(outline.body) ? rule.changes(source) : []));
      return grouped(withoutOverlaps(changes, outline.body.length));
    },
  };
}

function grouped(changes: readonly Change[]): Change[] {
  const groups = new Map<object, Change>();
  for (const change of changes) {
    const first = groups.get(change.group ?? change);
    if (first) for (const edit of change) first.push(edit);
    else groups.set(change.group ?? change, change);
  }
  return [...groups.values()].map((change) => (change.group ? change.sort((a, b) => a.from - b.from) : change));
}

/** A change is made whole or not at all. */
function withoutOverlaps(changes: readonly Change[], length: number): Change[] {
  // An even index is the place before a character, and an odd one the character.
  const taken = new Uint8Array(changes.length > 1 ? 2 * length + 2 : 0);
  const inserted = new Uint8Array(taken.length);
  const isFree = ({ from, to }: Change[number]) => {
    for (let at = 2 * from + 1; at < 2 * to; at++) if (taken[at] || inserted[at]) return false;
    return from < to || !taken[2 * from];
  };
  const kept = changes.filter((change) => {
    if (!change.every(isFree)) return false;
    for (const { from, to } of change) {
      if (from === to) inserted[2 * from] = 1;
      else taken.fill(1, 2 * from + 1, 2 * to);
    }
    return true;
  });
  // What is inserted at a place goes before what replaces the text there.
  const inserts = (change: Change) => change.some(({ from, to }) => from === to);
  return [...kept.filter(inserts), ...kept.filter((change) => !inserts(change))];
}
