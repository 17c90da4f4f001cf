import { madeBy } from '../offsets';
import { lineAround, lineEnd, lineStart, type TextEdit } from '../text';
import type { Step } from '../translate/translate';
import { Alignment } from './alignment';

/** An edit that has been made. Its span is in the translated text. */
export interface Made extends TextEdit {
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

/** A step's edits in order, and where each one's text starts in a later version, if it is still there. */
export function editPlaces(step: Step, version: string) {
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
  /** The edit for a text that has been reworded itself, such as a link's label: the same rewording, as it is typed. */
  const retyped = ({ from, to, text, typed }: Made): TextEdit | undefined => {
    const left = from === lineStart(step.after, from) ? alignment.lineStart(from) - 1 : alignment.character(from - 1);
    if (left === undefined || text === '' || text.includes('\n')) return undefined;
    const end = to === lineEnd(step.after, to) ? lineEnd(version, left + 1) : alignment.character(to);
    if (end === undefined || end <= left + 1) return undefined;
    const now = version.slice(left + 1, end);
    let [head, tail] = [0, 0];
    while (head < text.length - 1 && head < now.length && text[head] === now[head]) head++;
    while (head + tail < text.length - 1 && head + tail < now.length && text.at(-1 - tail) === now.at(-1 - tail))
      tail++;
    const was = text.slice(head, text.length - tail);
    // Words that are typed once only, as in `[[note]]`, may also be what the link leads to.
    const at = typed.includes(text) ? typed.lastIndexOf(text) + head : typed.lastIndexOf(was);
    if (at < 0 || /\[\[[^|\]]*$/.test(typed.slice(0, at))) return undefined;
    return {
      from: left + 1,
      to: end,
      text: typed.slice(0, at) + now.slice(head, now.length - tail) + typed.slice(at + was.length),
    };
  };
  return { made, places, retyped };
}
