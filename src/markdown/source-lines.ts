import { applyEdits, breaksIn, type TextEdit } from './text';

/** A text, with the line of the file that each of its lines came from. */
export interface Traced {
  text: string;
  lines: number[];
}

export const traced = (text: string, firstLine: number): Traced => ({
  text,
  lines: Array.from({ length: breaksIn(text) + 1 }, (_, index) => firstLine + index),
});

/** Applies edits. A line that an edit adds counts as the line where the edit starts. */
export function tracedThrough({ text, lines }: Traced, edits: readonly TextEdit[]): Traced {
  const after = lines.slice(0, 1);
  let [done, at] = [0, 0];
  const keep = (to: number) => {
    for (let count = breaksIn(text.slice(done, to)); count > 0; count--) after.push(lines[++at] ?? 0);
  };
  for (const { from, to, text: added } of edits.toSorted((a, b) => a.from - b.from)) {
    if (from < done) continue;
    keep(from);
    for (let count = breaksIn(added); count > 0; count--) after.push(lines[at] ?? 0);
    at += breaksIn(text.slice(from, to));
    const leavesLineStart = added === '' ? from === 0 || text[from - 1] === '\n' : added.endsWith('\n');
    if (leavesLineStart) after[after.length - 1] = lines[at] ?? 0;
    done = to;
  }
  keep(text.length);
  return { text: applyEdits(text, edits), lines: after };
}
