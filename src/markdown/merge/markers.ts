// Files keep these, so they are never translated or changed.
const OURS = '<<<<<<< This file';
const THEIRS = '>>>>>>> On Velog';

/** Each side is whole lines. */
export const conflictBetween = (ours: string, theirs: string) => `${OURS}\n${ours}=======\n${theirs}${THEIRS}\n`;

const OWN_CONFLICT = new RegExp(`^${OURS}\\n([^]*?)^=======\\n([^]*?)^${THEIRS}\\n`, 'gm');

export const conflictSpans = (text: string) =>
  Array.from(text.matchAll(OWN_CONFLICT), ({ index, 0: whole }) => ({ from: index, to: index + whole.length }));

/** The text as it is, and after accepting every conflict in each of VS Code's three ways. */
export const resolutionsOf = (text: string) => [
  ...new Set([text, ...['$1', '$2', '$1$2'].map((kept) => text.replace(OWN_CONFLICT, kept))]),
];

const OWN_MARKER = new RegExp(`^(?:${OURS}|${THEIRS})[ \\t]*$`, 'gm');
export const isOwnMarker = (line: string) => [OURS, THEIRS].includes(line.trimEnd());
const ANY_MARKER = /^(?:<{7}|>{7}(?= [^\s>]))(?: .*)?$/gm;

/**
 * The offset of each unresolved conflict. `prose` is the source with its code blanked out: a post about Git may show
 * Git's markers as code, but a pull's own count wherever they are.
 */
export function findConflicts(source: string, prose: string): number[] {
  const isMerged = /^={7}[ \t]*$/m.test(prose);
  const anyones = [...prose.matchAll(ANY_MARKER)].filter(([line]) => isMerged || line.startsWith('<<<<<<< '));
  const offsets = [...new Set([...source.matchAll(OWN_MARKER), ...anyones].map(({ index }) => index))];
  return offsets
    .sort((a, b) => a - b)
    .filter((offset, index) => source[offset] === '<' || source[offsets[index - 1] ?? -1] !== '<');
}
