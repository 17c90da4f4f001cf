import { ASCENT, DESCENT, HEAVIEST_REGULAR } from '../../../diagram/font';
import type { Measurer } from '../../../diagram/mermaid/picture';
import type { Measure } from '../../../diagram/text';

/** Mermaid's style flags, and how much smaller it sets a subscript or superscript. */
const [BOLD, SUB_OR_SUP, SMALLER] = [1, 8 | 16, 1.2];

/** Measures as Mermaid does with the page's canvas. Left alone, it would take Arial's widths and lay out otherwise. */
export function measurerOf(measure: Measure): Measurer {
  return {
    id: 'pretendard',
    width: (text, { size, weight }, style) =>
      measure(text, {
        px: style & SUB_OR_SUP ? size / SMALLER : size,
        isBold: (style & BOLD) !== 0 || weight > HEAVIEST_REGULAR,
      }),
    metrics({ size }) {
      // A canvas rounds both.
      const [ascent, descent] = [Math.round(size * ASCENT), Math.round(size * DESCENT)];
      return { ascent, descent, lineHeight: ascent + descent };
    },
  };
}
