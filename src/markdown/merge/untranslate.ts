import { applyEdits } from '../text';
import { stepOf, translate, translationSteps, type Step, type Translation } from '../translate/translate';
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
    const written = steps.reduceRight((text, step) => undone(step, text, translation), version);
    if (written === version) return version;
    const wordsSent = (text: string) => translate(text, translation).replace(/[^\p{L}\p{N}]+/gu, '');
    const wanted = wordsSent(version);
    if (wordsSent(written) === wanted) return written;
    // Steps that are each right can be wrong together, as when one changes which footnotes a later one counts.
    return steps.reduceRight((text, step) => {
      const result = undone(step, text, translation);
      return result !== text && wordsSent(result) === wanted ? result : text;
    }, version);
  };
}

const MOST_TRIES = 60;

/** A tag that goes takes an empty line with it or leaves one, by what is around it. No reader sees how many there are. */
const withSingleGaps = (text: string) => text.replace(/\n{3,}/g, '\n\n').trimEnd();

function undone(step: Step, version: string, translation: Translation): string {
  if (version === step.after) return step.before;
  // Such as a version from a backup, or from before the setting was on.
  if (distance(version, step.before) < distance(version, step.after)) return version;
  const { made, places, retyped } = editPlaces(step, version);
  const undoing = new Map(
    made.map((edit) => {
      const from = places.get(edit);
      return [edit, from === undefined ? retyped(edit) : { from, to: from + edit.text.length, text: edit.typed }];
    }),
  );
  const changesOf = (isCounted: (edit: Made) => boolean) => new Set(made.filter(isCounted).map(({ change }) => change));
  const wanted = withSingleGaps(stepOf(step.pass, version, translation).after);
  const attempt = (isLeft: (edit: Made) => boolean) => {
    const result = applyEdits(
      version,
      made.flatMap((edit) => (isLeft(edit) ? [] : (undoing.get(edit) ?? []))),
    );
    return withSingleGaps(stepOf(step.pass, result, translation).after) === wanted ? result : undefined;
  };
  const isMoved = (edit: Made) => places.get(edit) === undefined;
  const [broken, reworded] = [changesOf((edit) => !undoing.get(edit)), changesOf(isMoved)];
  const whole =
    attempt(() => false) ??
    attempt(isMoved) ??
    attempt(({ change }) => broken.has(change)) ??
    attempt(({ change }) => reworded.has(change));
  if (whole !== undefined) return whole;

  // One change that no longer fits must not keep the others translated, so it is sought by halves.
  let [best, kept] = [version, new Set<number>()];
  const groups = [[...step.changes.keys()].filter((change) => !broken.has(change))];
  for (let tries = 0, group; tries < MOST_TRIES && (group = groups.shift()); tries++) {
    const more = new Set([...kept, ...group]);
    const result = attempt(({ change }) => !more.has(change));
    if (result !== undefined) [best, kept] = [result, more];
    else if (group.length > 1) groups.push(group.slice(0, group.length >> 1), group.slice(group.length >> 1));
  }
  return best;
}
