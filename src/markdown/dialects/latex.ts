import { readingIn } from '../checks/reading';
import { standsAlone } from '../tags/find';
import { outside } from '../text';
import { asLines, isInRow } from './writing';
import type { Rule } from './rule';

/** kramdown and Goldmark eat one backslash, so their users type two. */
const DELIMITED =
  /(?<!\\)(\\\\?)(?:\(((?:(?!\\[()]|\n[ \t]*\n)[^\p{Cc}]|\n(?![ \t]*\n)|\t){1,1000}?)\1\)|\[((?:(?!(?<!\\)\\[[\]])[^\p{Cc}]|\n(?![ \t]*\n)|\t){1,5000}?)\1\])/gu;
export const COMMAND = /\\[a-zA-Z]{2,}|[\w)}]\^|_\{/;
export const FORMULA = /^(?:[\w\s+*/=<>(),.|!'{}^:;-]|\\[{},; ])+$/;

interface Delimited {
  inside: string;
  isInline: boolean;
  isDoubled: boolean;
}

/** Some editors escape every bracket, as in `스택\(Stack\)` and `\[1\]`. */
function isMath(
  { inside, isInline, isDoubled }: Delimited,
  before: string,
  isAlone: boolean,
  hasMath: boolean,
): boolean {
  if (COMMAND.test(inside))
    return !/[가-힣]/.test(inside.replace(/\\\w+\{[^{}]*\}/g, '')) || /\\[a-z]{2,}/.test(inside);
  if (isDoubled && isInline && /[a-z\d]/i.test(inside)) return true;
  if (!FORMULA.test(inside)) return false;
  if (!isInline) return isAlone && (/[=\n]/.test(inside) || (hasMath && /[+*/<>_(]/.test(inside)));
  if (/[\p{L}\d]/u.test(before)) return false;
  const isShort = !/[a-z]{4,}|[A-Z]{3,}/.test(inside);
  return isShort && (hasMath || /^ .* $|^[a-z]$|[a-z]\w*\(|[a-z].*[=+<>_]|[=+<>].*[a-z]/i.test(inside));
}

export const latex: Rule = {
  docs: {
    typed: '`\\(x^2\\)`, `\\[ … \\]`',
    gets: '`$x^2$`, a `$$` block',
    example: 'It is \\(x^2\\), see \\[1\\].\n\\[ a = b \\]',
    sent: 'It is $x^2$, see \\[1\\].\n$$\na = b\n$$',
  },
  stage: 'layout',
  hint: /\\[([]/,
  changes({ body, prose, outline }) {
    const all = Array.from(
      prose.matchAll(DELIMITED),
      ({ index: from, 0: whole, 1: slashes = '', 2: inline, 3: display }) => {
        const typed = inline ?? display ?? '';
        const inside = slashes.length > 1 ? typed.replace(/\\([\\_*{}|#])/g, '$1') : typed;
        return {
          from,
          to: from + whole.length,
          width: slashes.length + 1,
          isInline: inline !== undefined,
          inside,
          isAsTyped: inside === typed,
        };
      },
    );
    const hasMath = all.some(({ inside }) => COMMAND.test(inside));
    return outside(readingIn(outline).inlineMath, all).flatMap(({ from, to, width, isInline, inside, isAsTyped }) => {
      const isAlone = standsAlone(prose, { from, to });
      if (
        !inside.trim() ||
        inside.includes('$') ||
        !isMath({ inside, isInline, isDoubled: width > 2 }, prose.charAt(from - 1), isAlone, hasMath)
      )
        return [];
      if (isInline || isInRow(body, from) || !(isAlone || inside.includes('\n'))) {
        // One dollar sign does not close before a digit.
        const sign = /\d/.test(body.charAt(to)) ? '$$' : '$';
        return [[{ from, to, text: sign + inside.trim().replace(/\n[ \t>]*/g, ' ') + sign }]];
      }
      if (!isAsTyped) return [[asLines(body, { from, to }, `$$\n${inside.trim().replace(/\n[ \t>]*/g, '\n')}\n$$`)]];
      const padding = /(?<=\S)[ \t]*$/.exec(inside)?.[0].length ?? 0;
      return [
        [asLines(body, { from, to: from + width }, '$$'), asLines(body, { from: to - width - padding, to }, '$$')],
      ];
    });
  },
};
