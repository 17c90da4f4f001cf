import * as l10n from '@vscode/l10n';
import { lineFinder, type Flaw } from './text';

/** Far above Velog's 1 MiB, because embedded `data:` images leave the text before it is sent. */
export const MAX_FILE_CHARACTERS = 50_000_000;
const MAX_PROSE_CHARACTERS = 2_000_000;
export const MAX_FRONT_MATTER_CHARACTERS = 100_000;
export const MAX_FRONT_MATTER_DEPTH = 20;
const MAX_BLOCK_DEPTH = 100;
export const MAX_IMAGES = 2_000;
export const MAX_DIAGRAMS = 100;

const TOO_DEEP = new RegExp(`^(?:[ \\t]*(?:>|[-*+][ \\t]|\\d{1,9}[.)][ \\t])){${MAX_BLOCK_DEPTH + 1}}`, 'm');

export function beyondLimits(text: string): Flaw | undefined {
  if (
    text.length > MAX_FILE_CHARACTERS ||
    (text.length > MAX_PROSE_CHARACTERS && text.replace(/;base64,[\w+/=%]+/g, '').length > MAX_PROSE_CHARACTERS)
  ) {
    return {
      line: 1,
      message: l10n.t('The file is far over the 1 MiB that Velog takes. Split it into several posts.'),
    };
  }
  const at = (offset: number, message: string) => ({ line: lineFinder(text, 1)(offset), message });
  const nul = text.indexOf('\0');
  if (nul >= 0) return at(nul, l10n.t('There is a NUL character, which Velog cannot store. Is the file UTF-16?'));
  const deep = text.search(TOO_DEEP);
  return deep < 0 ? undefined : at(deep, l10n.t('Lists or quotes are nested more than {0} deep.', MAX_BLOCK_DEPTH));
}
