import { formatHex, formatHex8, parse } from 'culori';
import type { ColourReader } from '../../../diagram/mermaid/own-colours';

/** culori also takes hex digits with no `#`, such as a size of 120, which CSS does not. */
function colourOf(text: string) {
  const plain = text.trim().toLowerCase();
  try {
    return /^[\da-f]*$/.test(plain) ? undefined : parse(plain);
  } catch {
    // It throws on some CSS functions that are not colours, such as a shadow.
    return undefined;
  }
}

export const cssColours: ColourReader = {
  isColour: (text) => colourOf(text) !== undefined,
  hexOf(text) {
    const colour = colourOf(text);
    return (colour?.alpha ?? 1) === 1 ? formatHex(colour) : undefined;
  },
};

/** resvg knows only the older ways to write a colour. What is no paint at all is left out, as a browser ignores it. */
export function paintOf(text: string): string | undefined {
  if (/^(none|url\(#[\w-]+\))$/.test(text)) return text;
  return /^currentcolor$/i.test(text) ? 'currentColor' : formatHex8(colourOf(text));
}

/** The same for the colour inside a value such as `drop-shadow(4px 4px 0 rgb(0 0 0 / 0.06))`. */
export const withPlainColours = (value: string) =>
  value.replace(/\b(?:rgb|hsl)a?\([^()]*\)/gi, (colour) => paintOf(colour) ?? colour);
