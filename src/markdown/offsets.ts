import type { Span, TextEdit } from './text';

/** Where a span was before some edits. It is not exact if it touches text that they wrote, and then covers what that replaced. */
export type Origin = (span: Span) => Span & { isExact: boolean };

/** Where the text of each edit is once all are made, and what it replaced. */
export function madeBy<Edit extends TextEdit>(edits: readonly Edit[]) {
  const made: (Span & { was: Edit })[] = [];
  let [shift, done] = [0, 0];
  for (const edit of edits.toSorted((a, b) => a.from - b.from)) {
    if (edit.from < done) continue;
    made.push({ from: edit.from + shift, to: edit.from + shift + edit.text.length, was: edit });
    [shift, done] = [shift + edit.text.length - (edit.to - edit.from), edit.to];
  }
  return made;
}

export function originBefore(edits: readonly TextEdit[]): Origin {
  const made = madeBy(edits);
  const lastBefore = (limit: number) => {
    let [low, high] = [0, made.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((made[middle]?.from ?? Infinity) < limit) low = middle + 1;
      else high = middle;
    }
    return made[low - 1];
  };
  const placeOf = (offset: number, side: keyof Span) => {
    const edit = lastBefore(side === 'from' ? offset + 1 : offset);
    if (!edit) return { at: offset, edit, isInside: false };
    const isInside = side === 'from' ? offset < edit.to : offset <= edit.to;
    return { at: isInside ? edit.was[side] : edit.was.to + offset - edit.to, edit, isInside };
  };
  return ({ from, to }) => {
    const start = placeOf(from, 'from');
    const end = from === to ? start : placeOf(to, 'to');
    return { from: start.at, to: end.at, isExact: start.edit === end.edit && !start.isInside && !end.isInside };
  };
}

/** The same through several rounds of edits, given in the order in which they were made. */
export function originThrough(rounds: readonly (readonly TextEdit[])[]): Origin {
  const origins = rounds.map(originBefore);
  return (span) =>
    origins.reduceRight<ReturnType<Origin>>(
      (later, origin) => {
        const earlier = origin(later);
        return { ...earlier, isExact: earlier.isExact && later.isExact };
      },
      { ...span, isExact: true },
    );
}
