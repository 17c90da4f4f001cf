import { passOf } from '../dialects';
import type { HeldText } from '../held';
import { findLinks } from '../links';
import { memoized } from '../memoized';
import { outlineOf, type Outline } from '../outline';
import { applyEdits } from '../text';
import { alerts } from './alerts';
import { details } from './details';
import { fenceNames } from './fences';
import { gatheredNotes, numberedNotes } from './footnotes';
import { gapsUnderHtml } from './gaps';
import { blocksUnderText, linesUnderNestedItems, parenthesisedLists, tabs, tickedBoxes } from './lists';
import { mathFences, oneLineMath } from './math';
import type { Change, Pass, Translation } from './pass';
import { splitByHeld } from './untouched';

export type { Translation };

const links: Pass['changes'] = ({ body, prose }, translation) =>
  (translation.links.size > 0 ? findLinks(body, prose) : []).flatMap(({ from, to, target }) => {
    const text = translation.links.get(target);
    // Velog's own relative links are bare slugs. Any other was sent before its post had an address.
    const isHeld = !/\/|\.md\b/i.test(target) && translation.held?.body.includes(`](${target})`);
    return !text || isHeld ? [] : [[{ from, to, text }]];
  });

/** These never touch the same characters, so they share one parse. */
const SMALL = [parenthesisedLists, tickedBoxes, fenceNames, mathFences, oneLineMath];
const smallThings: Pass = {
  hint: /(?:)/,
  changes: (outline) => [blocksUnderText, linesUnderNestedItems, ...SMALL].flatMap((find) => find(outline)),
};

const fileLinks: Pass = { hint: /\]|href/i, isHeld: () => false, changes: links };

/** They make plain Markdown of other tools' syntax. A second run would translate what `raw` had protected. */
const DIALECT_PASSES = [passOf('layout'), passOf('tags'), passOf('text'), passOf('ids')];
const VELOG_PASSES = [
  details,
  gatheredNotes,
  numberedNotes,
  tabs,
  alerts,
  gapsUnderHtml,
  smallThings,
  passOf('lists'),
  fileLinks,
];

export const PASSES = [...DIALECT_PASSES, ...VELOG_PASSES];

/** One change can uncover another, such as a list inside an alert. Real posts need two rounds at most. */
const MOST_ROUNDS = 5;

export interface Step {
  pass: Pass;
  before: string;
  changes: Change[];
  after: string;
}

const outlineOfHeld = memoized(({ body }: HeldText) => outlineOf(body));

/** What a pass would change, parted by whether Velog already holds it as it is. */
export function changesOf(pass: Pass, outline: Outline, translation: Translation) {
  const { held, withoutDialects } = translation;
  const changes = pass.isDialect && withoutDialects ? [] : pass.changes(outline, translation);
  const isOwn = pass.isDialect && held?.predatesDialects;
  if (!held || isOwn || changes.length === 0 || !pass.hint.test(held.body)) return { held: [], fresh: changes };
  const theirs = outlineOfHeld(held);
  if (pass.isHeld) return pass.isHeld(theirs) ? { held: changes, fresh: [] } : { held: [], fresh: changes };
  return splitByHeld({ body: outline.body, changes }, { body: held.body, changes: pass.changes(theirs, translation) });
}

export function stepOf(pass: Pass, before: string, translation: Translation, outline = outlineOf): Step {
  const changes = pass.hint.test(before) ? changesOf(pass, outline(before), translation).fresh : [];
  return { pass, before, changes, after: changes.length > 0 ? applyEdits(before, changes.flat()) : before };
}

/** Takes a text through passes, and parses it again only when one has changed it. */
function stepper(body: string, translation: Translation) {
  const steps: Step[] = [];
  let known: Outline | undefined;
  const outline = (text: string) => (known = known?.body === text ? known : outlineOf(text));
  const run = (pass: Pass) => {
    const step = stepOf(pass, steps.at(-1)?.after ?? body, translation, outline);
    return step.after !== step.before && steps.push(step) > 0;
  };
  return { steps, run };
}

/** Each step that changes something on the way from a body as typed to the body that Velog shows as it was meant. */
export function translationSteps(body: string, translation: Translation | undefined): Step[] {
  if (!translation) return [];
  const { steps, run } = stepper(body, translation);
  DIALECT_PASSES.forEach(run);
  const { length } = VELOG_PASSES;
  for (let turn = 0, idle = 0; idle < length && turn < MOST_ROUNDS * length; turn++)
    idle = run(VELOG_PASSES[turn % length] ?? smallThings) ? 0 : idle + 1;
  return steps;
}

/** The first of those steps, after which no other tool's syntax should be left. */
export function dialectSteps(body: string, translation: Translation | undefined): Step[] {
  if (!translation) return [];
  const { steps, run } = stepper(body, translation);
  DIALECT_PASSES.forEach(run);
  return steps;
}

/** A save asks again after each upload and dialog. */
const lastResult = new WeakMap<Translation, { body: string; sent: string }>();

/** Rewrites what has one clear meaning, and that Velog would break. With no `translation` it is switched off. */
export function translate(body: string, translation: Translation | undefined): string {
  if (!translation) return body;
  const known = lastResult.get(translation);
  const sent = known?.body === body ? known.sent : (translationSteps(body, translation).at(-1)?.after ?? body);
  lastResult.set(translation, { body, sent });
  return sent;
}
