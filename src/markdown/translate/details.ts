import { marginAt } from '../outline';
import { startsLine } from '../tags/find';
import { applyEdits, lineEnd, linesIn, matchAt, type TextEdit } from '../text';
import { labelOf } from './labels';
import type { Change, Pass } from './pass';

const TAG = /<details(?:\s[^<>]{0,200})?>|<\/details\s{0,9}>/gi;
const MOST_TAGS = 2_000;
const SUMMARY = /([\s>]{0,200}<summary(?:\s[^<>]{0,200})?>)([^]{0,1000}?)<\/summary\s{0,9}>/iy;

/** Velog cannot fold anything. The summary becomes a heading that is too small for the contents list. */
export const details: Pass = {
  hint: /<details/i,
  changes(outline, translation) {
    const { body, prose } = outline;
    const changes: Change[] = [];
    const open: TextEdit[][] = [];
    const tags = [...prose.matchAll(TAG)];
    for (const { index: from, 0: tag } of tags.length > MOST_TAGS ? [] : tags) {
      const end = from + tag.length;
      if (tag.startsWith('</')) {
        const opener = open.pop();
        if (opener?.length) changes.push([...opener, closer(body, from, end)]);
        continue;
      }
      const [summary = '', lead = '', inside = ''] = matchAt(SUMMARY, prose, end) ?? [];
      const typed = withoutLayout(body.slice(end + lead.length, end + lead.length + inside.length), inside);
      const title = typed.trim() ? typed : labelOf('details', outline, translation);
      open.push(
        isInTable(body, from) || !isFolding(prose, end) ? [] : heading(body, from, end + summary.length, title),
      );
    }
    return changes;
  },
};

/** `prose` is `text` with its code blanked out. Bold leaves no gap, since a Korean particle may follow it. */
function withoutLayout(text: string, prose: string): string {
  const tags = Array.from(
    prose.matchAll(/<\/?(?:(b|strong)|h\d|p|div|br)\b[^<>]*>/gi),
    ({ index, 0: tag, 1: bold }) => ({
      from: index,
      to: index + tag.length,
      text: bold ? '' : ' ',
    }),
  );
  return applyEdits(text, tags).replace(/\n[ \t>]*/g, ' ');
}

/** Whether the `<details>` that ends here is used, and not spoken of. */
export const isFolding = (prose: string, end: number) => matchAt(/[ \t]*(?:$|<summary[\s>])/imy, prose, end) !== null;

const isInTable = (body: string, offset: number) => matchAt(/(?<=^[ \t>]{0,40}\|.{0,2000})/my, body, offset) !== null;

function heading(body: string, from: number, to: number, title: string): TextEdit[] {
  const margin = marginAt(body, from);
  const words = title
    .replace(/\s+/g, ' ')
    .replace(/^ ?#+ /, '')
    .replace(/(?<= )\*(?= )|(?<!\\)#(?= ?$)/g, '\\$&');
  const gap = `\n${margin.trimEnd()}\n${margin}`;
  const text = `${startsLine(body, from) ? '' : gap}#### ${words.trim()}`;
  const rest = body.slice(to, lineEnd(body, to));
  if (rest.trim()) return [{ from, to: to + rest.length - rest.trimStart().length, text: text + gap }];

  // What was indented as HTML would turn into code.
  const below = matchAt(/(?:\n(?![ \t]*<\/?details)[ \t]*\S.*){0,2000}/iy, body, to + rest.length)?.[0] ?? '';
  const indent = /^\n([ \t]*)/.exec(below)?.[1] ?? '';
  const lines = below && linesIn(body, { from: to + rest.length + 1, to: to + rest.length + below.length });
  const outdents = (lines && indent.length > margin.length && indent.startsWith(margin) ? lines : [])
    .filter((line) => body.startsWith(indent, line.from))
    .map((line) => ({ from: line.from + margin.length, to: line.from + indent.length, text: '' }));
  return [{ from, to, text }, ...outdents];
}

/** A tag on its own line leaves the line behind, which ends the list or paragraph above it as the tag did. */
function closer(body: string, from: number, to: number): TextEdit {
  const margin = marginAt(body, from);
  const isLast = matchAt(/[ \t]*(?:$|<\/details)/imy, body, to) !== null;
  if (!isLast) return { from, to, text: `\n${margin.trimEnd()}\n${margin}` };
  if (!startsLine(body, from)) {
    return { from, to, text: matchAt(/[ \t]*\n[ \t>]*[^\s>]/y, body, to) ? `\n${margin.trimEnd()}` : '' };
  }
  const start = from - (margin.length - margin.trimEnd().length);
  const isOverBlank = matchAt(/[ \t]*(?:\n[ \t>]*\n|\n?$)/y, body, to) !== null;
  return { from: isOverBlank ? from - margin.length - 1 : start, to, text: '' };
}
