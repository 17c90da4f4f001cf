import { madeBy } from '../offsets';
import { applyEdits, lineAround, lineEnd, lineStart, type TextEdit } from '../text';
import { stepOf, translationSteps, type Step, type Translation } from '../translate/translate';
import { Alignment } from './alignment';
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

/** An edit that has been made. Its span is in the translated text. */
interface Made extends TextEdit {
  typed: string;
  change: number;
}

function madeIn({ before, changes }: Step): Made[] {
  const edits = changes.flatMap((change, index) =>
    change.map(({ from, to, text }) => ({ from, to, text, change: index })),
  );
  return madeBy(edits).map(({ from, to, was }) => ({
    from,
    to,
    text: was.text,
    typed: before.slice(was.from, was.to),
    change: was.change,
  }));
}

/** The start of each line that a text has only once. */
function uniqueLinesIn(text: string): Map<string, number | undefined> {
  const starts = new Map<string, number | undefined>();
  for (const { index, 0: line } of text.matchAll(/^.+/gm)) starts.set(line, starts.has(line) ? undefined : index);
  return starts;
}

function undone(step: Step, version: string, translation: Translation): string {
  if (version === step.after) return step.before;
  // Such as a version from a backup, or from before the setting was on.
  if (distance(version, step.before) < distance(version, step.after)) return version;
  const alignment = new Alignment(step.after, version);
  const made = madeIn(step);
  const untouched = ({ from, to, text }: Made) => {
    // Where text was only taken out, the lines on both sides must still meet.
    const reach = text === '' && from > 0 ? 1 : 0;
    const start = alignment.intact({ from: from - reach, to: text === '' ? to + 1 : to });
    return start === undefined ? undefined : start + reach;
  };
  const reworded = (edit: Made) => {
    if (edit.text === '') return undefined;
    const near = alignment.inRewording(edit.from) ?? alignment.intact({ from: edit.from, to: edit.from + 1 });
    if (near === undefined || version.startsWith(edit.text, near)) return near;
    const line = version.lastIndexOf('\n', near - 1) + 1;
    const found = edit.text.trim().length > 3 ? version.slice(line, near + 2_000).indexOf(edit.text) : -1;
    return found < 0 ? undefined : line + found;
  };
  const besideNeighbour = ({ from, to, text, typed }: Made) => {
    const [left, first, last] = [alignment.character(from - 1), alignment.character(from), alignment.character(to - 1)];
    if (text !== '')
      return [first, last && last + 1 - text.length].find((at) => at !== undefined && version.startsWith(text, at));
    // What was taken out of a line stays at its end, or else beside a character that is still there.
    const [startsLine, endsLine] = [from === 0 || step.after[from - 1] === '\n', step.after[from] === '\n'];
    const opensBlock = first !== undefined && !endsLine && from < step.after.length && step.after[from - 2] === '\n';
    if (startsLine && (opensBlock || !typed.endsWith('\n'))) return first;
    if (startsLine) return from === 0 ? 0 : left === undefined ? alignment.lineStart(from) : left + 1;
    if (!endsLine) return left === undefined ? first : left + 1;
    const onLine = left ?? alignment.inRewording(from);
    return onLine === undefined ? undefined : lineEnd(version, onLine);
  };
  let starts: Map<string, number | undefined> | undefined;
  const inMovedLine = ({ from, to }: Made) => {
    const line = lineAround(step.after, from);
    const start =
      line.trim() && to <= lineEnd(step.after, from) ? (starts ??= uniqueLinesIn(version)).get(line) : undefined;
    return start === undefined ? undefined : start + from - lineStart(step.after, from);
  };
  const byItself = (edit: Made) =>
    untouched(edit) ??
    (edit.typed.endsWith('\n') ? undefined : inMovedLine(edit)) ??
    besideNeighbour(edit) ??
    reworded(edit);
  // A tab's closing tag stays with the next one's opening tag, so that what is added between them is inside a tab.
  const places = new Map<Made, number | undefined>();
  made.reduceRight<Made | undefined>((next, edit) => {
    const gap = next?.change === edit.change && edit.text === '' && next.text !== '' ? next.from - edit.from : Infinity;
    const at = next && gap < 3 && !step.after.slice(edit.from, next.from).trim() ? places.get(next) : undefined;
    places.set(
      edit,
      at !== undefined && version.startsWith(step.after.slice(edit.from, edit.from + gap), at - gap)
        ? at - gap
        : byItself(edit),
    );
    return edit;
  }, undefined);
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
