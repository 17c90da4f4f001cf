import * as l10n from '@vscode/l10n';
import { isWithin, marginAt } from '../outline';
import { lineEnd, linesIn, matchAt, type Span } from '../text';
import { marksOf, staysText } from '../translate/lists';
import { inserting, note, replacing, spanOf, warning, type Finding } from './finding';
import type { Reading } from './reading';

const paragraphsOf = ({ runs }: Reading) => runs.filter(({ node }) => node.name === 'Paragraph');

const widthOf = (text: string) => text.length + (text.match(/[\u1100-\u115f\u2e80-\ud7a3\uff00-\uff60]/g)?.length ?? 0);

/** The widths at which editors and formatters wrap. */
const WRAP = { least: 68, most: 122 };
const ENDS_THOUGHT = /(?:[^\p{L}\d]|[다요죠까음함임됨것고며면데만]|므로|[해어아라]서)$/u;
const NEEDS_MORE = /(?:[가-힣][을를의]|\b(?:the|an?|of|to|and|is))$/;

/**
 * Most writers on Velog break lines on purpose, and do so after a sentence or a clause. So a paragraph counts as
 * wrapped only if each line is as full as it could be, and they stop in the middle of a clause.
 */
export function hardWraps(reading: Reading): Finding[] {
  const { body, prose } = reading;
  return paragraphsOf(reading).flatMap((run) => {
    const lines = linesIn(body, run);
    const typed = prose.slice(run.from, run.to);
    if (lines.length < 2 || !/[.?!:]$/.test(typed) || /\$\$|\||<br|!\[/i.test(typed)) return [];
    const texts = lines.map(({ from, to }) => body.slice(from, to));
    const isFilledBy = (measure: (text: string) => number) => {
      const column = texts.reduce((widest, text) => Math.max(widest, measure(text)), 0);
      const isFull = (text: string, index: number) =>
        measure(`${text} ${/[^\s>]+/.exec(texts[index + 1] ?? '')?.[0] ?? ''}`) > column - 2;
      return column >= WRAP.least && column <= WRAP.most && texts.slice(0, -1).every(isFull);
    };
    const cuts = texts.slice(0, -1).filter((text) => !ENDS_THOUGHT.test(text));
    const isCut = cuts.length > 1 || cuts.some((text) => NEEDS_MORE.test(text));
    if (!isCut || !(isFilledBy(widthOf) || isFilledBy((text) => text.length))) return [];
    const edits = lines.slice(1).flatMap(({ from, to }, index) => {
      const isBreak = /( {2}|\\)$/.test(texts[index] ?? '');
      return isBreak ? [] : { from: from - 1, to: from + marginAt(body, to).length, text: ' ' };
    });
    const message = l10n.t('Velog breaks the line at each line end, and this paragraph seems to be wrapped.');
    return note('hard-wrap', { from: run.from, to: lineEnd(body, run.from) }, message, {
      title: l10n.t('Join the lines'),
      edits,
    });
  });
}

export function lineEnds(reading: Reading): Finding[] {
  const { prose, words } = reading;
  return paragraphsOf(reading).flatMap(({ from, to }) => {
    // `C:\Users\` is a path, and a command goes on after ` \`.
    const backslashes = [...words.slice(from, to).matchAll(/\\(?=\n)(?<!\\\S{0,200}\\|[a-z]:\\|[!-~] \\)/gi)];
    // Two or more, or one on a line of its own, are there to make room.
    const breaks = [...prose.slice(from, to).matchAll(/<br ?\/?>(?<=[^\s>] ?<br ?\/?>)(?=[ \t]*\n[ \t>]*[^\s<>])/gi)];
    return [
      ...backslashes.map((match) => {
        const message = l10n.t('Velog shows this backslash. It breaks the line here anyway.');
        const span = spanOf(match, from);
        return warning('line-backslash', span, message, replacing(l10n.t('Remove the backslash'), span, ''));
      }),
      ...breaks.map((match) => {
        const message = l10n.t('Velog breaks the line here anyway, so this <br> adds an empty line.');
        const span = spanOf(match, from);
        return note('double-break', span, message, replacing(l10n.t('Remove the <br>'), span, ''));
      }),
    ];
  });
}

export function blankLinesInListedCode({ body, blocks }: Reading): Finding[] {
  const listed = blocks('FencedCode').filter((fence) => isWithin(fence, 'ListItem'));
  return listed.flatMap(({ from, to }) =>
    Array.from(body.slice(from, to).matchAll(/(?<=\S[ \t]{0,80}\n)(?:>*\n){2,}(?=[ \t>]*\S)/g), (match) => {
      const span = spanOf(match, from);
      const message = l10n.t('On Velog two empty lines end a list, and with it this block of code.');
      const keepOne = replacing(l10n.t('Keep one empty line'), span, /.*\n/.exec(match[0])?.[0] ?? '');
      return warning('blank-lines-in-list', { from: span.from, to: span.to - 1 }, message, keepOne);
    }),
  );
}

const MARKDOWN =
  /^[ \t>]{0,40}(?:#{1,6} \S|```|[-*] \S|\d{1,2}\. \S|\|.*\|)|\*\*[^\s*][^*\n]{0,300}\*\*|\[[^[\]\n]{0,300}\]\([^()\s]{1,2000}\)/m;

export function markdownUnderTags({ body, prose, htmlBlocks, tags }: Reading): Finding[] {
  const tagEnds = new Set(tags.map(({ to }) => to));
  return htmlBlocks.flatMap((block): Finding | [] => {
    // What follows a line of tags alone was meant as Markdown. Inside running HTML the same signs are text.
    if (matchAt(/<\/?details/iy, body, block.from)) return [];
    let above: Span | undefined;
    for (const line of linesIn(body, block)) {
      const text = body.slice(line.from, line.to);
      if (/<(code|pre|script|style|svg|table)\b/i.test(text)) break;
      const startsWithTag = /^[ \t>]*</.test(text);
      if (above && !startsWithTag && MARKDOWN.test(text) && prose.slice(line.from, line.to).trim()) {
        const message = l10n.t(
          'Velog shows this Markdown as it is typed, since no empty line parts it from the HTML above.',
        );
        const gap = `\n${marginAt(body, block.from).trimEnd()}`;
        return warning('markdown-in-html', line, message, inserting(l10n.t('Add an empty line'), gap, above.to));
      }
      if (tagEnds.has(line.from + text.trimEnd().length)) above = line;
    }
    return [];
  });
}

export function listsLeftAsText({ body, blocks }: Reading): Finding[] {
  return blocks('OrderedList')
    .filter(
      (list) =>
        staysText(body, list) && list.prevSibling?.name === 'OrderedList' && matchAt(/\s*1\)/y, body, list.from),
    )
    .map((list) => {
      const marks = marksOf(list);
      const edits = marks.map(({ from, to }) => ({ from, to, text: `   ${body.slice(from, to - 1)}.` }));
      const first = marks[0] ?? list;
      const isFlat = matchAt(/(?<=^ ?)/my, body, first.from) !== null;
      const message = l10n.t('Velog shows a "1)" list as plain lines, and as "1." it would go on with the list above.');
      return note('parenthesis-list', first, message, isFlat && { title: l10n.t('Nest it in the list above'), edits });
    });
}
