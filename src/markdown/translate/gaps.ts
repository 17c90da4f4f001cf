import { htmlBlocksIn, SPACED_GAP } from '../html-blocks';
import { matchAt } from '../text';
import type { Pass } from './pass';

/** On Velog only a line with nothing at all on it ends a block of HTML, such as a lone `<br>`. */
export const gapsUnderHtml: Pass = {
  hint: /\n[ \t]+\n/,
  changes: (outline) =>
    htmlBlocksIn(outline).flatMap(({ from, to }) => {
      const spaces = matchAt(SPACED_GAP, outline.body, to)?.[1];
      const mayBeInCode = /<(pre|code|textarea|script|style)\b/i.test(outline.body.slice(from, to));
      return spaces && !mayBeInCode ? [[{ from: to + 1, to: to + 1 + spaces.length, text: '' }]] : [];
    }),
};
