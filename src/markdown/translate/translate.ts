import type { HeldText } from '../held';
import { findLinks } from '../links';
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
    return text === undefined || isHeld ? [] : [[{ from, to, text }]];
  });

/** These never touch the same characters, so they share one parse. */
const SMALL = [parenthesisedLists, tickedBoxes, fenceNames, mathFences, oneLineMath];
const smallThings: Pass = {
  hint: /(?:)/,
  changes: (outline) => [blocksUnderText, linesUnderNestedItems, ...SMALL].flatMap((find) => find(outline)),
};

const fileLinks: Pass = { hint: /\]|href/i, isHeld: () => false, changes: links };

export const PASSES = [details, gatheredNotes, numberedNotes, tabs, alerts, gapsUnderHtml, smallThings, fileLinks];

/** One change can uncover another, such as a list inside an alert. Real posts need two rounds at most. */
const MOST_ROUNDS = 5;

export interface Step {
  pass: Pass;
  before: string;
  changes: Change[];
  after: string;
}

const heldOutlines = new WeakMap<HeldText, Outline>();

/** What a pass would change, parted by whether Velog already holds it as it is. */
export function changesOf(pass: Pass, outline: Outline, translation: Translation) {
  const [changes, { held }] = [pass.changes(outline, translation), translation];
  if (!held || changes.length === 0 || !pass.hint.test(held.body)) return { held: [], fresh: changes };
  const theirs = heldOutlines.get(held) ?? outlineOf(held.body);
  heldOutlines.set(held, theirs);
  if (pass.isHeld) return pass.isHeld(theirs) ? { held: changes, fresh: [] } : { held: [], fresh: changes };
  return splitByHeld({ body: outline.body, changes }, { body: held.body, changes: pass.changes(theirs, translation) });
}

export function stepOf(pass: Pass, before: string, translation: Translation, outline = outlineOf): Step {
  const changes = pass.hint.test(before) ? changesOf(pass, outline(before), translation).fresh : [];
  return { pass, before, changes, after: changes.length > 0 ? applyEdits(before, changes.flat()) : before };
}

/** Each step that changes something on the way from a body as typed to the body that Velog shows as it was meant. */
export function translationSteps(body: string, translation: Translation | undefined): Step[] {
  if (!translation) return [];
  const steps: Step[] = [];
  let known: Outline | undefined;
  const outline = (text: string) => (known = known?.body === text ? known : outlineOf(text));
  let text = body;
  for (let turn = 0, idle = 0; idle < PASSES.length && turn < MOST_ROUNDS * PASSES.length; turn++) {
    const step = stepOf(PASSES[turn % PASSES.length] ?? smallThings, text, translation, outline);
    idle = step.after === text ? idle + 1 : 0;
    if (idle === 0) steps.push(step);
    text = step.after;
  }
  return steps;
}

/** Rewrites what has one clear meaning, and that Velog would break. With no `translation` it is switched off. */
export const translate = (body: string, translation: Translation | undefined) =>
  translationSteps(body, translation).at(-1)?.after ?? body;
