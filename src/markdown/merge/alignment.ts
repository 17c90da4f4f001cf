import { diffIndices } from 'node-diff3';
import { lineFinder, type Span } from '../text';
import { linesOf, startsOf } from './lines';

/** How far from its old place a reworded line is looked for. */
const REACH = 20;
const MOST_COMPARED = 4_000_000;

/** Where the places of a text are after an edit. Both texts end with a line end. */
export class Alignment {
  readonly #before: string[];
  readonly #after: string[];
  readonly #startsBefore: number[];
  readonly #startsAfter: number[];
  readonly #lineAt: (offset: number) => number;
  /** For each old line, and for the end: its new line, and the new lines of its hunk if it was changed. */
  readonly #moves: { line: number; among?: Span }[] = [];
  /** The new and changed lines. */
  readonly added: Span[] = [];
  readonly #hunks = new Map<Span, { from: number; old: string; now: string; moves?: Int32Array }>();

  constructor(before: string, after: string) {
    [this.#before, this.#after] = [linesOf(before), linesOf(after)];
    [this.#startsBefore, this.#startsAfter] = [startsOf(this.#before), startsOf(this.#after)];
    this.#lineAt = lineFinder(before, 0);
    let shift = 0;
    const keepUntil = (end: number) => {
      while (this.#moves.length < end) this.#moves.push({ line: this.#moves.length + shift });
    };
    for (const { buffer1, buffer2 } of diffIndices(this.#before, this.#after)) {
      const among = { from: buffer2[0], to: buffer2[0] + buffer2[1] };
      keepUntil(buffer1[0]);
      for (let step = 0; step < buffer1[1]; step++)
        this.#moves.push({ line: Math.min(among.from + step, among.to), among });
      shift += buffer2[1] - buffer1[1];
      const [old, now] = [
        this.#before.slice(buffer1[0], buffer1[0] + buffer1[1]),
        this.#after.slice(among.from, among.to),
      ];
      this.#hunks.set(among, { from: this.#startsBefore[buffer1[0]] ?? 0, old: old.join(''), now: now.join('') });
      this.added.push({ from: this.#startOf(among.from), to: this.#startOf(among.to) });
    }
    keepUntil(this.#before.length + 1);
  }

  /** The new start of a span whose lines are all unchanged, and still together. */
  intact({ from, to }: Span): number | undefined {
    const [first, last] = [this.#lineAt(from), this.#lineAt(to)];
    const moves = this.#moves.slice(first, last + 1);
    const line = moves[0]?.line ?? 0;
    const isIntact = moves.every((move, step) => !move.among && move.line === line + step);
    return isIntact ? this.#startOf(line) + from - (this.#startsBefore[first] ?? 0) : undefined;
  }

  /** Where this character is now, if it is still there. */
  character(offset: number): number | undefined {
    const among = this.#moves[this.#lineAt(offset)]?.among;
    const hunk = among && this.#hunks.get(among);
    if (!among || !hunk) return offset < 0 ? undefined : this.intact({ from: offset, to: offset });
    const moved = (hunk.moves ??= characterMoves(hunk.old, hunk.now))[offset - hunk.from] ?? -1;
    return moved < 0 ? undefined : this.#startOf(among.from) + moved;
  }

  /** The start of the line that stands where this offset's did. */
  lineStart(offset: number): number {
    return this.#startOf(this.#moves[this.#lineAt(offset)]?.line ?? 0);
  }

  /** The same place in the reworded line, or else its end. Nothing, if the line is gone. */
  inRewording(offset: number): number | undefined {
    const index = this.#lineAt(offset);
    const [old = '', move] = [this.#before[index], this.#moves[index]];
    if (!move?.among) return undefined;
    const column = offset - (this.#startsBefore[index] ?? 0);
    const isReplaced = move.line < move.among.to && this.#after[move.line]?.trim();
    let best = { likeness: 1, offset: isReplaced ? this.#startOf(move.line + 1) - 1 : undefined };
    for (
      let line = Math.max(move.among.from, move.line - REACH);
      line < Math.min(move.among.to, move.line + REACH);
      line++
    ) {
      const text = this.#after[line] ?? '';
      const start = sharedLength(old, text, (step) => step);
      const end = sharedLength(old, text, (step) => -1 - step);
      const fromEnd = old.length - column;
      const place = fromEnd <= end ? text.length - fromEnd : column <= start ? column : text.length - 1;
      if (text.trim() && start + end > best.likeness)
        best = { likeness: start + end, offset: this.#startOf(line) + place };
    }
    return best.offset;
  }

  #startOf(line: number): number {
    return this.#startsAfter[line] ?? 0;
  }
}

/** For each character of `old`, its place in `now`, or -1. Past a limit, only the shared start and end are found. */
function characterMoves(old: string, now: string): Int32Array {
  const start = sharedLength(old, now, (step) => step);
  const end = sharedLength(old.slice(start), now.slice(start), (step) => -1 - step);
  const [left, right] = [old, now].map((text) => text.slice(start, text.length - end).split('')) as [
    string[],
    string[],
  ];
  const isSmall = left.length * right.length <= MOST_COMPARED;
  const hunks = isSmall
    ? diffIndices(left, right)
    : [{ buffer1: [0, left.length], buffer2: [0, right.length] } as const];
  const moves = new Int32Array(old.length).fill(-1);
  let [at, shift] = [0, 0];
  for (const { buffer1, buffer2 } of hunks) {
    for (; at < start + buffer1[0]; at++) moves[at] = at + shift;
    [at, shift] = [at + buffer1[1], shift + buffer2[1] - buffer1[1]];
  }
  for (; at < old.length; at++) moves[at] = at + shift;
  return moves;
}

function sharedLength(one: string, other: string, indexAt: (step: number) => number): number {
  let length = 0;
  while (length < one.length && one.at(indexAt(length)) === other.at(indexAt(length))) length++;
  return length;
}
