import { decodeHTMLStrict } from 'entities';

const MESSAGE =
  /^([^:%]*(?:->|-x|-\)|--)[^:]*:|\s*note\s[^:]*:|\s*(?:loop|alt|else|opt|par|and|critical|option|break)\s)(.*)$/i;
const PARTICIPANT = /^\s*(?:create\s+)?(?:participant|actor)\s[^;#]*\sas\s/i;
/** As in `C#` or `Pod #1`. One between spaces does start a comment. */
const HASH_IN_NAME = /(?:(?<=\S)#|#(?=\S))(?!\w{2,10};)/g;
const NOTE_OVER_TWO = /^(\s*note\s+over\s[^:,]*,[^:]*:)(?!\s*:?(?:no)?wrap:)/i;
/** A block that is opened after a `;` also ends on that line. Otherwise `loop` is a word. */
const STATEMENT =
  /^\s*(?:$|[^:;]*(?:->|-\))[^:;]*:|(?:end|(?:de)?activate\s+[^\s;]+)\s*(?:;|$)|note\s+(?:over|(?:left|right)\s+of)\s[^:;]*:|(?:loop|alt|else|opt|par)\b.*;\s*end\b)/i;
const CROSS_ARROW = /^\s*([^:;]*?)\s*--?x[^:;]*:/i;
/** Under 32 a code would be a control character, so `#12;` is an issue's number. */
const ENTITY_OR_SIGN = /&?#(?:3[2-9]|[4-9]\d|\d{3,7});|[#&][a-z]{2,10};|[#;]/g;

/**
 * In a sequence diagram, Mermaid drops all after a `#`, ends a statement at any `;`, and lets a note spill over the
 * picture's edge. This keeps those words. Lines keep their numbers.
 */
export function withWordsKept(source: string): string {
  const start = source.search(/^[ \t]*sequenceDiagram\b/m);
  if (start < 0) return source;
  const lines = source.slice(start).split('\n');
  const names = new Set(lines.flatMap((line) => line.split(':', 1)[0]?.split(/[\s;+]+|<{0,2}--?(?:>+|x|\))-?/)));
  // `X-XSS-Protection: 1` reads as a message too, but from nobody.
  const isStatement = (rest: string) => STATEMENT.test(rest) || names.has(CROSS_ARROW.exec(rest)?.[1] ?? '\n');
  const kept = lines.map((line) => {
    if (line.length >= 2_000) return line;
    if (PARTICIPANT.test(line)) return line.replace(HASH_IN_NAME, '#35;');
    const [, lead, words = ''] = MESSAGE.exec(line) ?? [];
    if (lead === undefined) return line;
    const escaped = words.replace(ENTITY_OR_SIGN, (sign: string, at: number) => {
      if (sign === '#') return '#35;';
      if (sign.startsWith('#')) return sign;
      // Mermaid spells `&lt;` as `#lt;`.
      if (decodeHTMLStrict(sign) !== sign) return sign.replace(/^&#?/, '#');
      return isStatement(words.slice(at + sign.length)) ? sign : sign.replace(';', '#59;');
    });
    return (lead + escaped).replace(NOTE_OVER_TWO, '$1wrap:');
  });
  return source.slice(0, start) + kept.join('\n');
}
