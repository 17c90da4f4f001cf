/** Something in a file that stops it from being sent. Lines count from 1. */
export interface Flaw {
  line: number;
  message: string;
  /** The ways to settle it. Spans are in the file's `plainSource`. */
  fixes?: { title: string; edits: TextEdit[] }[];
}

export interface Span {
  from: number;
  to: number;
}

export interface TextEdit extends Span {
  text: string;
}

/** Text copied from a web page has no-break spaces, which are no syntax and vanish from a slug. Offsets stay true. */
export const withPlainSpaces = (text: string) => text.replaceAll('\u00a0', ' ');

export const withPlainLineEnds = (text: string) => text.replace(/\r\n?/g, '\n');

/** A file's text, however it was saved. */
export const plainSource = (text: string) => withPlainLineEnds(text.replace(/^\uFEFF+/, ''));

/** Applies edits in one pass. An edit that starts inside an earlier one is covered by it, and skipped. */
export function applyEdits(source: string, edits: readonly TextEdit[]): string {
  const pieces: string[] = [];
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.from - b.from)) {
    if (edit.from < done) continue;
    pieces.push(source.slice(done, edit.from), edit.text);
    done = edit.to;
  }
  pieces.push(source.slice(done));
  return pieces.join('');
}

/** Overwrites spans with a filler, so that searches skip them while offsets and lines stay true. */
export function blankOut(source: string, spans: readonly Span[], filler: string): string {
  if (spans.length === 0) return source;
  const blank = ({ from, to }: Span): TextEdit => {
    const text = source.slice(from, to);
    return {
      from,
      to,
      text: text.includes('\n')
        ? text.replace(/[^\n]+/g, (run) => filler.repeat(run.length))
        : filler.repeat(text.length),
    };
  };
  return applyEdits(source, spans.map(blank));
}

/** The items, which are in order, that start inside none of the spans. */
export function outside<Item extends Span>(spans: readonly Span[], items: readonly Item[]): Item[] {
  const pending = spans.toSorted((a, b) => b.from - a.from);
  let coveredTo = 0;
  return items.filter(({ from }) => {
    while ((pending.at(-1)?.from ?? Infinity) <= from) coveredTo = Math.max(coveredTo, pending.pop()?.to ?? 0);
    return from >= coveredTo;
  });
}

export const breaksIn = (text: string) => text.split('\n').length - 1;

/** Returns a function from an offset to the line that holds it. */
export function lineFinder(source: string, firstLine: number): (offset: number) => number {
  const breaks = Array.from(source.matchAll(/\n/g), (match) => match.index);
  return (offset) => {
    let [low, high] = [0, breaks.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((breaks[middle] ?? Infinity) < offset) low = middle + 1;
      else high = middle;
    }
    return firstLine + low;
  };
}

/** Returns a search for the next match at or after an offset. Offsets must not decrease; then a whole scan is linear. */
export function forwardSearch(source: string, pattern: RegExp): (from: number) => number {
  const search = new RegExp(pattern.source, `${pattern.flags}g`);
  let found = -1;
  return (from) => {
    if (found < from) {
      search.lastIndex = from;
      found = search.exec(source)?.index ?? Infinity;
    }
    return found;
  };
}

/** Matches a sticky pattern exactly at an offset. */
export function matchAt(pattern: RegExp, source: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(source);
}

let lastLine = { text: '', from: 0, to: 0 };

/** The last line is remembered, since a line with thousands of tags is asked about for each. */
export function lineStart(text: string, offset: number): number {
  if (offset < lastLine.from || offset > lastLine.to || lastLine.text !== text) {
    const end = text.indexOf('\n', offset);
    lastLine = {
      text,
      from: offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1,
      to: end < 0 ? text.length : end,
    };
  }
  return lastLine.from;
}

export const lineEnd = (text: string, offset: number) => offset + (matchAt(/[^\n]*/y, text, offset)?.[0].length ?? 0);

export const lineAround = (text: string, offset: number) => text.slice(lineStart(text, offset), lineEnd(text, offset));

/** Each line that a span touches, without its line end. */
export function linesIn(text: string, { from, to }: Span): Span[] {
  const lines: Span[] = [];
  for (let start = lineStart(text, from); from <= to && start <= to && start < text.length;) {
    const end = lineEnd(text, start);
    lines.push({ from: start, to: end });
    start = end + 1;
  }
  return lines;
}

export const withoutLeadingBlankLines = (text: string) => text.replace(/^\s*\n/, '');
