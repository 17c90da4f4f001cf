import * as l10n from '@vscode/l10n';
import { MATH_BEGIN, MATH_COMMAND, MATH_ENVIRONMENTS, NEWER_MATH_COMMANDS } from '../dialect';
import type { Span } from '../text';
import { inserting, spanOf, warning, type Finding, type Fix } from './finding';
import type { Reading } from './reading';

/** `$HOME/$USER`, `${a}${b}` and `5$와 10$`. Real math does not run on into a name. */
export function accidentalMath({ body, inlineMath }: Reading): Finding[] {
  return inlineMath.flatMap(({ from, to }) => {
    const inside = body.slice(from + 1, to - 1);
    const after = body.slice(to, to + 2);
    const areVariables =
      /^(?:[a-z_]\w|[{(]\w)/i.test(inside) &&
      /^(?:[a-z_]\w|[{(]\w)/i.test(after) &&
      /[^\w)}]$|^[A-Z_]+$|^[{(]/.test(inside);
    const arePrices = /\d/.test(body.charAt(from - 1)) && /^[^\w$].*\d$/.test(inside) && /[가-힣]/.test(inside);
    if (/[\\^]|^\$/.test(inside) || !(areVariables || arePrices)) return [];
    const message = l10n.t('Velog drops these two dollar signs, and sets what is between them as math.');
    return warning('dollars', { from, to }, message, inserting(l10n.t('Escape the dollar signs'), '\\', from, to - 1));
  });
}

const EQUIVALENTS = new Map([
  ...['align', 'split', 'eqnarray', 'flalign'].map((name) => [name, 'aligned'] as const),
  ...['gather', 'multline', 'equation'].map((name) => [name, 'gathered'] as const),
  ['alignat', 'alignedat'],
]);

export function unknownMath({ body, math, inlineMath, blocks }: Reading): Finding[] {
  const fences = blocks('FencedCode').filter(({ from }) => /^[`~]+ *math\s/i.test(body.slice(from, from + 20)));
  return [...math, ...inlineMath, ...fences].flatMap(({ from, to }: Span) => {
    const source = body.slice(from, to);
    const begins = [...source.matchAll(MATH_BEGIN)].filter(([, name = '']) => !MATH_ENVIRONMENTS.has(name));
    const commands = [...source.matchAll(MATH_COMMAND)].filter(([name]) => NEWER_MATH_COMMANDS.has(name.slice(1)));
    const renaming = (name: string): Fix | undefined => {
      const other = EQUIVALENTS.get(name.replace('*', ''));
      const uses = [...source.matchAll(/(?<=\\(?:begin|end)\s{0,9}\{)[\w*]+/g)].filter(([used]) => used === name);
      const edits = uses.map((use) => ({ ...spanOf(use, from), text: other ?? '' }));
      return other === undefined ? undefined : { title: l10n.t('Write {0}', other), edits };
    };
    return [...new Map([...begins, ...commands].reverse().map((match) => [match[0], match])).values()]
      .slice(-10)
      .map((match) => {
        const message = l10n.t("Velog's math is too old for {0}, and shows it in red.", match[0]);
        return warning('unknown-math', spanOf(match, from), message, renaming(match[1] ?? ''));
      });
  });
}

const COMMAND_IN_TEXT =
  /(?<![\w\\:])\\(?:(?:d?frac|sqrt|begin|math(?:bf|bb|cal|rm)|text(?:bf)?|hat|bar|vec|overline)\{|(?:sum|prod|int|lim)[_^\\]|left[([\\])/;

/** One for each paragraph. */
export function mathAsText({ words, runs }: Reading): Finding[] {
  return runs.flatMap(({ from, to }) => {
    const match = COMMAND_IN_TEXT.exec(words.slice(from, to));
    if (!match) return [];
    const message = l10n.t(
      'Velog does not take this for math. Put it between dollar signs, with no space inside them.',
    );
    return warning('unknown-math', spanOf(match, from), message);
  });
}
