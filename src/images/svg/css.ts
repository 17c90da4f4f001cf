export interface Styling {
  /** Which of the two colours of `light-dark()` is meant. */
  isDark: boolean;
  /** The font that letters are taken from when no font that the SVG names has them. */
  fallbackFont: string;
}

// Each pattern can end at the end of the text, so that none starts again and again on an unclosed one.
const COMMENT = /\/\*[^]*?(?:\*\/|$)/g;
const IMPORT = /@import\s*(?:url\([^)]*\)?|"[^"]*"?|'[^']*'?)?[^;]*;?/gi;
const FONT_FACE = /(@font-face[^}]*\}?)/i;
const ADDRESS = /(?:url|image-set)\(\s*["']?([^)]*)\)?/gi;
const FONT = /((?:^|[\s;{])font(?:-family)?\s*:)([^;}!]*)/gi;
const MOST_COLOUR_CHARACTERS = 500;

/** A style sheet or a `style` attribute that names nothing outside the file, and looks the same in every theme. */
export function cleanCss(css: string, styling: Styling): string {
  const parts = css.replace(COMMENT, '').replace(IMPORT, '').split(FONT_FACE);
  const cleaned = parts.map((part, index) => {
    if (index % 2 === 1) return withOnlyAddresses(part, 'data:');
    return cleanValue(part, styling)
      .replace(FONT, (_, name: string, fonts: string) => name + withFallback(fonts, styling))
      .replace(/\(\s*prefers-color-scheme\s*:\s*(\w+)\s*\)/gi, (_, scheme: string) =>
        (scheme.toLowerCase() === 'dark') === styling.isDark ? '(min-width:0)' : '(max-width:0)',
      );
  });
  return cleaned.join('');
}

/** The same for the value of an attribute such as `fill`. */
export const cleanValue = (value: string, { isDark }: Styling) => withOneScheme(withOnlyAddresses(value, '#'), isDark);

export const withFallback = (fonts: string, { fallbackFont }: Styling) =>
  /^\s*(inherit|initial|unset|revert)?$/i.test(fonts.trimEnd()) ? fonts : `${fonts}, "${fallbackFont}"`;

const withOnlyAddresses = (css: string, start: string) =>
  css.replace(ADDRESS, (whole, address: string) => (address.startsWith(start) ? whole : 'none'));

function withOneScheme(css: string, isDark: boolean): string {
  const [before = '', ...calls] = css.split(/light-dark\(/i);
  // From the right, so that a call inside another is settled first.
  const settled: string[] = [];
  for (let call; (call = calls.pop()) !== undefined;) {
    let chosen = chosenIn(call, isDark);
    if (chosen === undefined && settled.length > 0) chosen = chosenIn(call + (settled.pop() ?? ''), isDark);
    settled.push(chosen ?? '');
  }
  return before + settled.reverse().join('');
}

/** `call` is what follows the opening bracket. */
function chosenIn(call: string, isDark: boolean): string | undefined {
  let [depth, comma] = [0, 0];
  for (let at = 0; at < Math.min(call.length, MOST_COLOUR_CHARACTERS); at++) {
    if (call[at] === '(') depth++;
    else if (call[at] === ',' && depth === 0) comma = at;
    else if (call[at] === ')' && depth-- === 0)
      return (isDark ? call.slice(comma + 1, at) : call.slice(0, comma)).trim() + call.slice(at + 1);
  }
  return undefined;
}

/** The value that a `style` attribute gives a property. */
export const declaredIn = (style: string | undefined, property: string) =>
  style
    ?.split(';')
    .map((declaration) => declaration.split(':').map((part) => part.trim()))
    .findLast(([name]) => name === property)?.[1];
