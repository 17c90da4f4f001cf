import { readingIn } from '../checks/reading';
import { htmlBlocksIn } from '../html-blocks';
import { TAG } from '../html-tag';
import { marginAt } from '../outline';
import { linesIn, matchAt } from '../text';
import type { Change } from '../translate/pass';
import type { Rule } from './rule';

const LEADING_TAGS = new RegExp(String.raw`[ \t>]*(?:${TAG}[ \t]*)*`, 'iy');
const MARKDOWN =
  /^(?:#{1,6} \S|```|~~~|[-*+] \S|\d{1,2}\. \S|\|.*\||> |\$\$|!\[|:::|---$)|\*\*[^\s*][^*\n]{0,300}\*\*|\]\([^()\s]{1,2000}\)|\$[^$\n]{0,300}[\\^_][^$\n]{0,300}\$|`[^`\n]+`/;
/** An empty line would break these, or they hold no Markdown. */
const CLOSED = /<(?:code|pre|script|style|svg|table|tr|td|textarea|iframe|ul|ol|li)\b/i;

/** kramdown and MDX read Markdown under and inside a tag, and Obsidian's editor shows it so. */
export const markdownInTags: Rule = {
  docs: {
    typed: 'In a vault or a site: Markdown directly under or inside a tag',
    gets: 'An empty line after the tag',
    example: '<center>**Hi**</center>',
    sent: '<center>\n\n**Hi**</center>',
  },
  // First so that the rules for text see what it uncovers, and again for what `<details>` leaves.
  stage: ['tags', 'lists'],
  hint: /<[a-z/]/i,
  changes({ body, site, outline }) {
    const blocks = site.tools.length > 0 || body.includes(' markdown=') ? readingIn(outline).htmlBlocks : [];
    return blocks.flatMap((block): Change[] => {
      if (
        matchAt(
          /<\/?(?:aside|details|[A-Z])|<div[^<>]{0,200}class="notice[^<>]{0,200}markdown=|<div markdown=\S+ class="notice/y,
          body,
          block.from,
        )
      )
        return [];
      const margin = marginAt(body, block.from);
      const lines = linesIn(body, block).map(({ from, to }) => ({
        from,
        to,
        start: from + (matchAt(LEADING_TAGS, body, from)?.[0].length ?? 0),
      }));
      const stop = lines.findIndex(({ from, to }) => CLOSED.test(body.slice(from, to)));
      const open = stop < 0 ? lines : lines.slice(0, stop);
      if (site.tools.length === 0 && !body.slice(block.from, lines[0]?.to).includes(' markdown=')) return [];
      const changes: Change[] = [];
      // Each run of lines that follows a tag is parted from it, if any of them is Markdown.
      for (let first = 0, last = 0; first < open.length; first = last = last + 1) {
        const isText = (index: number) => !/^[ \t>]*</.test(body.slice(open[index]?.from, open[index]?.to));
        const line = open[first];
        if (!line || line.start >= line.to || body[line.start] === '<') continue;
        while (last + 1 < open.length && isText(last + 1)) last++;
        const run = open.slice(first, last + 1);
        const isInTag = /<[^<>]*$/.test(body.slice(Math.max(block.from, line.start - 500), line.start));
        if (isInTag || !run.some(({ start, to }) => MARKDOWN.test(body.slice(start, to)))) continue;
        if (!isText(first)) {
          changes.push([{ from: line.start, to: line.start, text: `\n${margin.trimEnd()}\n${margin}` }]);
          continue;
        }
        // What was indented as HTML would turn into code.
        const indent = /^[ \t]*/.exec(body.slice(line.from, line.to))?.[0] ?? '';
        const outdents = (indent.startsWith(margin) && indent !== margin ? run : [])
          .filter(({ from }) => body.startsWith(indent, from))
          .map(({ from }) => ({ from: from + margin.length, to: from + indent.length, text: '' }));
        changes.push([{ from: line.from - 1, to: line.from - 1, text: `\n${margin.trimEnd()}` }, ...outdents]);
      }
      return changes;
    });
  },
};

export const spacedGaps: Rule = {
  docs: {
    typed: 'A line of spaces under HTML in a quote or a list',
    gets: 'An empty line',
    example: '> <br>\n>   \n> **Hi**',
    sent: '> <br>\n>\n> **Hi**',
  },
  stage: 'lists',
  hint: /^[ \t>]*[ \t]{2}$/m,
  changes: ({ body, outline }) =>
    htmlBlocksIn(outline).flatMap(({ from, to }) => {
      const [line, spaces = ''] = matchAt(/\n(?:[ \t]*>)*([ \t]{2,200})(?=\n)/y, body, to) ?? [];
      const isNested = marginAt(body, from) !== '' && !CLOSED.test(body.slice(from, to));
      return line && isNested ? [[{ from: to + line.length - spaces.length, to: to + line.length, text: '' }]] : [];
    }),
};
