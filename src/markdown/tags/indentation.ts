import { blankOut, linesIn, lineStart, matchAt, type Span, type TextEdit } from '../text';
import { findTemplateTags } from './find';
import type { TemplateTag } from './tag';

const OPENS_LINE = /^ {0,3}(?:<[A-Z]|\{\{[<%]|\{%)/m;
const INDENTED_UNDER_TAG = /[>}][ \t]{0,80}\n(?:[ \t]{0,80}\n){0,9}[ \t]{1,200}\S/;

/** Fences at any indent, since what counts as indented is not known yet. */
function fencesIn(body: string): Span[] {
  const fences: Span[] = [];
  let open: { from: number; marks: string } | undefined;
  for (const { index, 0: line, 1: marks = '', 2: rest = '' } of body.matchAll(
    /^[ \t>]*(?:[-*] )?(`{3,}|~{3,})(.*)/gm,
  )) {
    if (!open) open = rest.includes('`') ? undefined : { from: index, marks };
    else if (marks.startsWith(open.marks) && !rest.trim()) {
      fences.push({ from: open.from, to: index + line.length });
      open = undefined;
    }
  }
  return open ? [...fences, { from: open.from, to: body.length }] : fences;
}

/** What is inside these is code, with indents of its own. */
const HOLDS_CODE = /^(highlight|code|codeblock|mermaid)$/;

/**
 * People indent what is inside a component or a shortcode, and Markdown would take that for code. These edits bring it
 * level with its tag.
 */
export function indentsInsideTags(body: string): TextEdit[] {
  if (!OPENS_LINE.test(body) || !INDENTED_UNDER_TAG.test(body)) return [];
  const indentAt = (start: number) => matchAt(/[ \t]*/y, body, start)?.[0].length ?? 0;
  const pairs = findTemplateTags(body, blankOut(body, fencesIn(body), '.')).filter(
    ({ from, closer }) => closer && lineStart(body, from) + indentAt(lineStart(body, from)) === from,
  );
  const owners = new Map<TemplateTag, number[]>();
  const [pending, around] = [pairs.toReversed(), [] as TemplateTag[]];
  for (const { from, to } of pairs.length > 0 ? linesIn(body, { from: 0, to: body.length }) : []) {
    const start = from + indentAt(from);
    for (let next; (next = pending.at(-1)) && next.to <= start; pending.pop()) {
      while ((around.at(-1)?.closer?.from ?? Infinity) < next.from) around.pop();
      if (around.length > 0 || next.from - lineStart(body, next.from) < 4) around.push(next);
    }
    while ((around.at(-1)?.closer?.from ?? Infinity) <= start) around.pop();
    const owner = around.at(-1);
    if (!owner || start === to) continue;
    if (!owners.has(owner)) owners.set(owner, []);
    owners.get(owner)?.push(from);
  }
  const removed = new Map<number, number>();
  for (const [{ from, name }, lines] of [...owners].sort(([a], [b]) => a.from - b.from)) {
    const line = lineStart(body, from);
    const least = lines.reduce((indent, start) => Math.min(indent, indentAt(start)), Infinity);
    const wanted = from - line - (removed.get(line) ?? 0);
    const excess = HOLDS_CODE.test(name) ? Math.min(least, removed.get(line) ?? 0) : least - wanted;
    if (excess > 0) for (const start of lines) removed.set(start, excess);
  }
  return Array.from(removed, ([from, length]) => ({ from, to: from + length, text: '' }));
}
