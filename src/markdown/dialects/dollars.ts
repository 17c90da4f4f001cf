import { unknownMath } from '../checks/math';
import { readingIn } from '../checks/reading';
import { marginAt } from '../outline';
import { endsLine, startsLine } from '../tags/find';
import { forwardSearch, outside } from '../text';
import { insertion, type Change } from '../translate/pass';
import { asLines, isInRow } from './writing';
import { COMMAND, FORMULA } from './latex';
import type { Rule } from './rule';

const LONGEST_FORMULA = 5_000;

/** The edits that make Velog take what is between two runs of dollar signs for math. */
function tightened(body: string, from: number, to: number, width: number): Change {
  const inside = body.slice(from + width, to - width);
  const [opensLine, closesLine] = [startsLine(body, from), endsLine(body, to)];
  if (width === 2 && opensLine && closesLine && inside.includes('\n')) return [];
  const [lead, tail] = [/^\s*/.exec(inside)?.[0].length ?? 0, inside.length - inside.trimEnd().length];
  if (width === 2 && inside.includes('\n') && !isInRow(body, from))
    return [asLines(body, { from, to: from + 2 }, '$$'), asLines(body, { from: to - 2, to }, '$$')];
  return [
    { from: from + width, to: from + width + lead, text: '' },
    // `\ ` is a space of the formula's own, and a backslash would escape the dollar sign.
    { from: to - width - tail, to: to - width, text: inside.trimEnd().endsWith('\\') ? ' {}' : '' },
  ].filter((edit) => edit.from < edit.to);
}

export const paddedMath: Rule = {
  docs: {
    typed: '`$ x^2 $`, and `$$` that shares its line with text',
    gets: 'Math, without the spaces',
    example: 'It is $ x^2 $, for $5 or $6.',
    sent: 'It is $x^2$, for $5 or $6.',
  },
  stage: 'layout',
  hint: /\$/,
  changes({ body, outline: { withMath: text } }) {
    const [nextSign, nextBlankLine] = [forwardSearch(text, /(?<!\\)\$/), forwardSearch(text, /\n[ \t>]*\n|$/)];
    const hasMath = /\$[^$\n]{0,200}(?:\\[a-z]{2}|[\w)}]\^|_\{)[^$\n]{0,200}\$/.test(text);
    const changes: Change[] = [];
    for (let from = nextSign(0), next: number; from < Infinity; from = nextSign(next)) {
      const width = text[from + 1] === '$' ? 2 : 1;
      next = from + width;
      const end = nextSign(next);
      if (end - from > LONGEST_FORMULA || (width === 2 && text[end + 1] !== '$')) continue;
      const [inside, to] = [text.slice(next, end), end + width];
      const isBlock = width === 2 && startsLine(text, from) && endsLine(text, to);
      const isTight = !/^\s|\s$/.test(inside) && !(width === 2 && inside.includes('\n'));
      const isShort = FORMULA.test(inside) && !/[a-z]{4}|^\s*\d+\s+[a-z]{2}/i.test(inside) && !inside.includes('\n');
      const isFormula =
        COMMAND.test(inside) ||
        (isShort && hasMath) ||
        (width === 2 && (isBlock || !/[가-힣]|[a-z]{3} [a-z]{3}/i.test(inside)));
      if (
        !isBlock &&
        (end > nextBlankLine(from) ||
          !inside.trim() ||
          /\p{Cc}(?<![\n\t])/u.test(inside) ||
          (width === 1 && /\d/.test(text.charAt(to))))
      )
        continue;
      if (isBlock || isTight || isFormula) next = to;
      if (!isTight && isFormula) changes.push(tightened(body, from, to, width));
    }
    return changes.filter((change) => change.length > 0);
  },
};

const ENVIRONMENT =
  /(?<=^[ \t>]{0,40})\\begin\{((?:equation|align|alignat|gather|eqnarray|multline|flalign)\*?)\}(?:(?!\\begin\{\1)[^$]){1,5000}?\\end\{\1\}(?=[ \t]*$)/gm;

export const bareEnvironments: Rule = {
  docs: {
    typed: 'In a vault or a site: `\\begin{align}` or `\\begin{equation}`, with or without `$$`',
    gets: "`aligned` or `gathered`, which Velog's math knows",
    example: '\\begin{align}\na &= b \\tag{1}\n\\end{align}',
    sent: '$$\n\\begin{aligned}\na &= b \\qquad\\text{(1)}\n\\end{aligned}\n$$',
  },
  stage: 'tags',
  hint: /\\begin\{/,
  changes: ({ body, prose, site, outline }) =>
    outside(
      readingIn(outline).inlineMath,
      Array.from(site.tools.length > 0 ? prose.matchAll(ENVIRONMENT) : [], ({ index: from, 0: whole }) => ({
        from,
        to: from + whole.length,
      })),
    ).map(({ from, to }) => [
      insertion(from, `$$\n${marginAt(body, from)}`),
      insertion(to, `\n${marginAt(body, from)}$$`),
    ]),
};

/** Velog's math numbers no lines, and takes one `\tag` at most. */
const NUMBERING = /\\(?:nonumber|notag)\b|\\label\{[^{}]{0,200}\}|\\tag\{([^{}]{0,50})\}/g;

export const oldMath: Rule = {
  docs: {
    typed: 'In a vault or a site: `\\label`, `\\nonumber`, and `\\tag` inside an environment',
    gets: 'Nothing, or the number as text',
    example: '$$\na \\label{a}\n$$',
    sent: '$$\na \n$$',
  },
  stage: 'text',
  hint: /\\(?:begin|label|nonumber|notag)/,
  changes({ body, site, outline }) {
    if (site.tools.length === 0) return [];
    const reading = readingIn(outline);
    const numbering = [...reading.math, ...reading.inlineMath].flatMap(({ from, to }) => {
      const source = body.slice(from, to);
      const isInside = (index: number) => /^[^]{0,5000}?\\end\{/.test(source.slice(index, index + 5_010));
      return [...source.matchAll(NUMBERING)]
        .filter(({ index, 1: tag }) => tag === undefined || isInside(index))
        .map(({ index, 0: whole, 1: tag }) => [
          {
            from: from + index,
            to: from + index + whole.length,
            text: tag === undefined ? '' : `\\qquad\\text{(${tag})}`,
          },
        ]);
    });
    return [...unknownMath(reading).flatMap(({ fixes: [fix] }) => (fix ? [fix.edits] : [])), ...numbering];
  },
};
