import { applyEdits } from '../text';
import { stepOf, translationSteps, type Step, type Translation } from '../translate/translate';
import { editPlaces, type Made } from './edit-places';
import { distance } from './lines';

/**
 * Returns a function that writes a version from Velog the way that `typed` is written, wherever the version still has
 * what was translated. Its result always translates as the version does, so no word can be lost here.
 */
export function untranslator(typed: string, translation: Translation | undefined): (version: string) => string {
  const steps = translationSteps(typed, translation);
  return (version) => {
    if (!translation || version === typed) return version;
    if (version === steps.at(-1)?.after) return typed;
    return steps.reduceRight((text, step) => undone(step, text, translation), version);
  };
}

const MOST_TRIES = 60;

/** A tag that goes takes an empty line with it or leaves one, by what is around it. No reader sees how many there are. */
const withSingleGaps = (text: string) => text.replace(/\n{3,}/g, '\n\n').trimEnd();

function undone(step: Step, version: string, translation: Translation): string {
  if (version === step.after) return step.before;
  // Such as a version from a backup, or from before the setting was on.
  if (distance(version, step.before) < distance(version, step.after)) return version;
  const { made, places } = editPlaces(step, version);
  const anywhere = (edit: Made) => places.get(edit);
  const brokenFor = (place: (edit: Made) => number | undefined) =>
    new Set(made.filter((edit) => place(edit) === undefined).map(({ change }) => change));
  const wanted = withSingleGaps(stepOf(step.pass, version, translation).after);
  const attempt = (place: typeof anywhere, isLeft: (change: number) => boolean) => {
    const edits = made.flatMap((edit) => {
      const from = isLeft(edit.change) ? undefined : place(edit);
      return from === undefined ? [] : { from, to: from + edit.text.length, text: edit.typed };
    });
    const result = applyEdits(version, edits);
    return withSingleGaps(stepOf(step.pass, result, translation).after) === wanted ? result : undefined;
  };
  const broken = brokenFor(anywhere);
  const whole = attempt(anywhere, () => false) ?? attempt(anywhere, (change) => broken.has(change));
  if (whole !== undefined) return whole;

  // One change that no longer fits must not keep the others translated, so it is sought by halves.
  let [best, kept] = [version, new Set<number>()];
  const groups = [[...step.changes.keys()].filter((change) => !broken.has(change))];
  for (let tries = 0, group; tries < MOST_TRIES && (group = groups.shift()); tries++) {
    const more = new Set([...kept, ...group]);
    const result = attempt(anywhere, (change) => !more.has(change));
    if (result !== undefined) [best, kept] = [result, more];
    else if (group.length > 1) groups.push(group.slice(0, group.length >> 1), group.slice(group.length >> 1));
  }
  return best;
}
