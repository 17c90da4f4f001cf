import { diff3Merge, diffComm, diffIndices } from 'node-diff3';
import { applyEdits, withPlainLineEnds, type TextEdit } from '../text';
import { conflictBetween } from './markers';

/** Each with its line end. */
export const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** The offset of each line, and then that of the end. */
export function startsOf(lines: readonly string[]): number[] {
  let offset = 0;
  return [0, ...lines.map((line) => (offset += line.length))];
}

/** About 4,500 copies of one line on each side. Finding differences takes time for each such pair. */
const MOST_EQUAL_PAIRS = 20_000_000;

export function isTooRepetitive(one: string, other: string): boolean {
  const counts = new Map<string, number>();
  for (const line of linesOf(one)) if (line !== '\n') counts.set(line, (counts.get(line) ?? 0) + 1);
  return one !== other && linesOf(other).reduce((pairs, line) => pairs + (counts.get(line) ?? 0), 0) > MOST_EQUAL_PAIRS;
}

/** Takes each side's changes, and puts markers where both changed the same lines. With no base, every difference is one. */
export function mergeLines(ours: string, base: string | undefined, theirs: string): string {
  const [a, b] = [linesOf(ours), linesOf(theirs)];
  if (base === undefined) {
    return diffComm(a, b)
      .map(({ common, buffer1 = [], buffer2 = [] }) => common?.join('') ?? bothOf(buffer1, buffer2))
      .join('');
  }
  return diff3Merge(a, linesOf(base), b)
    .map(({ ok, conflict }) =>
      ok ? ok.join('') : (sideBySide(conflict) ?? lineByLine(conflict) ?? bothOf(conflict.a, conflict.b)),
    )
    .join('');
}

const bothOf = (ours: readonly string[], theirs: readonly string[]) => conflictBetween(ours.join(''), theirs.join(''));

/** The library takes changes that only touch for a conflict, such as an edited diagram and a paragraph added under it. */
function sideBySide({ a, o, b }: Record<'a' | 'o' | 'b', string[]>): string | undefined {
  const starts = startsOf(o);
  const editsOf = (side: string[]) =>
    diffIndices(o, side).map(({ buffer1: [at, count], buffer2Content }) => ({
      ...{ from: starts[at] ?? 0, to: starts[at + count] ?? 0 },
      text: buffer2Content.join(''),
    }));
  const edits = [...editsOf(a), ...editsOf(b)].sort((one, other) => one.from - other.from || one.to - other.to);
  // Two additions at one place have no order.
  const clashes = edits.some((edit, index) => {
    const before = edits[index - 1];
    return before !== undefined && (edit.from < before.to || edit.to === before.from);
  });
  return clashes ? undefined : applyEdits(o.join(''), edits);
}

/** Lines that were replaced one for one, such as the items of a list. */
function lineByLine({ a, o, b }: Record<'a' | 'o' | 'b', string[]>): string | undefined {
  if (a.length !== o.length || b.length !== o.length) return undefined;
  const isShifted = [a, b].some((side) => diffIndices(o, side).some((hunk) => hunk.buffer1[1] !== hunk.buffer2[1]));
  const lines = o.map((line, index) => (a[index] === line ? b[index] : b[index] === line ? a[index] : undefined));
  return isShifted || lines.includes(undefined) ? undefined : lines.join('');
}

/** The edits that make a file say `wanted`, in the file's own line ends, touching only the lines that differ. */
export function editsToward(file: string, wanted: string): TextEdit[] {
  const start = /^\uFEFF*/.exec(file)?.[0].length ?? 0;
  const eol = /\r?\n/.exec(file)?.[0] ?? '\n';
  const lines = linesOf(file.slice(start));
  const starts = startsOf(lines);
  return diffIndices(lines.map(withPlainLineEnds), linesOf(wanted)).map(({ buffer1: [at, count], buffer2Content }) => ({
    from: start + (starts[at] ?? 0),
    to: start + (starts[at + count] ?? 0),
    text: buffer2Content.join('').replaceAll('\n', eol),
  }));
}

/** How many lines one text has and the other has not, in whatever order. */
export function distance(one: string, other: string): number {
  const counts = new Map<string, number>();
  for (const line of linesOf(one)) counts.set(line, (counts.get(line) ?? 0) + 1);
  for (const line of linesOf(other)) counts.set(line, (counts.get(line) ?? 0) - 1);
  return [...counts.values()].reduce((sum, count) => sum + Math.abs(count), 0);
}
