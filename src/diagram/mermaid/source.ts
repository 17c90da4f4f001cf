import { FONTS, wrap, type Measure } from '../text';
import { withWordsKept } from './sequence-source';

const ATTRIBUTE_COMMENT =
  /^([ \t]{0,80}[^\s"%:]{1,80}[ \t]{1,80}[^\s"][^"\n:]{0,200}[ \t]")([^"`<&#\n]{20,1000})(?="[ \t]*$)/gm;
const WIDEST_COMMENT = 230;

/** Mermaid never wraps the comment on an ER attribute, so one long comment makes the whole picture small. */
function withCommentsWrapped(source: string, measure: Measure): string {
  if (!/^[ \t]*erDiagram\b/m.test(source)) return source;
  const wrapping = { font: { px: FONTS.title.px }, width: WIDEST_COMMENT };
  return source.replace(
    ATTRIBUTE_COMMENT,
    (_, lead: string, comment: string) => lead + wrap(measure, comment, wrapping).lines.join('<br>'),
  );
}

const GANTT_SETTING =
  /^\s*(?:%%|(?:title|section|dateFormat|axisFormat|todayMarker|accTitle|accDescr|click|excludes|includes)\b)/;
const TASK_ITEM = /^\s*(?:(?:after|until) [^:]+|[^\s:]*|\d(?:[\w /.+-]|(?<=\d):(?=\d))*)\s*$/;

/** Mermaid ends a task's name at its first colon. This takes the first after which there are only ids, dates and lengths. */
function withTaskColonsKept(source: string): string {
  const start = source.search(/^[ \t]*gantt\b/m);
  if (start < 0) return source;
  const kept = source.slice(start).replace(/^.{1,500}$/gm, (line) => {
    const pieces = GANTT_SETTING.test(line) ? [] : line.split(':');
    const isData = (from: number) =>
      pieces
        .slice(from)
        .join(':')
        .replace(/%%.*/, '')
        .split(',')
        .every((item) => TASK_ITEM.test(item));
    const data = pieces.findIndex((_, index) => index > 0 && isData(index));
    return data > 1 ? `${pieces.slice(0, data).join('#58;')}:${pieces.slice(data).join(':')}` : line;
  });
  return source.slice(0, start) + kept;
}

/** Mermaid takes two sections of one name for one, and then labels the wrong rows. Blanks tell them apart. */
function withSectionsApart(source: string): string {
  if (!/^[ \t]*gantt\b/m.test(source)) return source;
  const seen = new Map<string, number>();
  return source.replace(/^([ \t]{0,200}section[ \t]+)(\S.*)$/gm, (line, lead: string, typed: string) => {
    const name = typed.trimEnd();
    const count = seen.get(name) ?? 0;
    seen.set(name, count + 1);
    return count === 0 ? line : lead + name + '\u200b'.repeat(count);
  });
}

const RETURN_COLON = /^((?![^\n(]{0,300}(?:--|\.\.))[^\n("]{1,300}\([^\n"]{0,500}\))[ \t]{0,9}:[ \t]{0,9}(?=[^\s:])/gm;

/** Mermaid puts its own colon before a method's return type, so that UML's `cancel() : void` would get two. */
const withOneReturnColon = (source: string) =>
  /^[ \t]*classDiagram\b/m.test(source) ? source.replace(RETURN_COLON, '$1 ') : source;

/** Mermaid draws `b`, `i`, `u`, `sub` and `sup`. A tag that is empty, has no end or sets no style may be what the label is about. */
const OTHER_STYLE =
  /<(small|big|code|font|mark|center|kbd|tt|(?:span|div|p)(?=\sstyle=))(?:\s[^<>\n]{0,200})?>(?=\s*[^\s<]|\s*<\w)(.{1,1000}?)<\/\1>/gi;
/** The icons' font is not bundled. */
const FONT_AWESOME = /(?:\bfa[bklrs]?:fa-[\w-]{1,40}[ \t]{0,20}(?:<br ?\/?>)?){1,10}/g;
const MINDMAP_ICON = /^[ \t]{0,200}::icon\([^()\n]{0,80}\)[ \t]*$/gm;

function withoutMarkup(source: string): string {
  let plain = source.replace(MINDMAP_ICON, '');
  for (let depth = 0; depth < 3; depth++)
    plain = plain.replace(OTHER_STYLE, (_, tag: string, words: string) =>
      /^(div|p)$/i.test(tag) ? `${words} ` : words,
    );
  return plain.replace(FONT_AWESOME, (icons: string, at: number) => {
    const [before, after] = [
      plain.slice(Math.max(0, at - 20), at),
      plain.slice(at + icons.length, at + icons.length + 20),
    ];
    // A label that is only icons keeps their names.
    const isAlone = /([[({"|>:/\\]|--|==) *$/.test(before) && /^ *([\])}"|/\\\n]|--|==|$)/.test(after);
    return isAlone ? icons.replace(/fa.?:fa-|<br ?\/?>/g, '') : '';
  });
}

/** A source, mended where Mermaid would lose words or print markup. Lines keep their numbers. */
export function asDrawn(source: string, measure: Measure): string {
  const mends = [withoutMarkup, withWordsKept, withTaskColonsKept, withSectionsApart, withOneReturnColon];
  return withCommentsWrapped(
    mends.reduce((text, mend) => mend(text), source),
    measure,
  );
}
