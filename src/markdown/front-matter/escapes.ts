/** An escape for a control character that no title has; or `\n` where no line would end, as in "\n과 \r\n의 차이". */
const MEANT_LITERALLY =
  /(?<!\\)(?:\\\\)*\\(?:[abefvtNLP]|0(?!\d)|r(?!\\n)|(?<=(?:^"|[\s'(`])(?:\\r)?\\)n|n(?=[)'`]|(?:[과와을를은는의에도]|이|으로|이란)\s))/;

export const hasLiteralBackslash = (quoted: string) => MEANT_LITERALLY.test(quoted);

/** A text between double quotes, with its backslashes doubled if the writer meant them as text. */
export const withLiteralBackslashes = (quoted: string) =>
  hasLiteralBackslash(quoted)
    ? quoted.replace(/\\([^"\\\n])|\\[^]/g, (all, sign?: string) => (sign ? `\\${all}` : all))
    : quoted;
