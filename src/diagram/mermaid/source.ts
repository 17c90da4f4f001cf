const MESSAGE =
  /^([^:%]*(?:->|-x|-\)|--)[^:]*:|\s*note\s[^:]*:|\s*(?:loop|alt|else|opt|par|and|critical|option|break)\s)(.*)$/i;
const NOTE_OVER_TWO = /^(\s*note\s+over\s[^:,]*,[^:]*:)(?!\s*:?(?:no)?wrap:)/i;
const STATEMENT =
  /^\s*(?:$|[^:;]*(?:->|-x|-\))[^:;]*:|(?:end|(?:de)?activate\s+[^\s;]+)\s*(?:;|$)|note\s+(?:over|(?:left|right)\s+of)\s[^:;]*:|(?:loop|alt|else|opt|par)\b)/i;
/** Under 32 a code would be a control character, so `#12;` is an issue's number. */
const ENTITY_OR_SIGN = /&?#(?:3[2-9]|[4-9]\d|\d{3,7});|[#&][a-z]{2,10};|[#;]/g;

/**
 * In a sequence diagram, Mermaid drops all after a `#`, ends a statement at any `;`, and lets a note spill over the
 * picture's edge. This keeps those words. Lines keep their numbers.
 */
export function withWordsKept(source: string): string {
  const start = source.search(/^[ \t]*sequenceDiagram\b/m);
  if (start < 0) return source;
  const lines = source
    .slice(start)
    .split('\n')
    .map((line) => {
      const [, lead, words = ''] = (line.length < 2_000 && MESSAGE.exec(line)) || [];
      if (lead === undefined) return line;
      const escaped = words.replace(ENTITY_OR_SIGN, (sign: string, at: number) =>
        sign === '#' ? '#35;' : sign === ';' && !STATEMENT.test(words.slice(at + 1)) ? '#59;' : sign,
      );
      return (lead + escaped).replace(NOTE_OVER_TWO, '$1wrap:');
    });
  return source.slice(0, start) + lines.join('\n');
}
