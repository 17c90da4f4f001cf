import { marginAt } from '../outline';
import { endsLine, standsAlone, startsLine } from '../tags/find';
import { lineEnd, lineStart, matchAt, type Span, type TextEdit } from '../text';
import { bold } from '../translate/alerts';
import { CALLOUT_KINDS } from '../translate/labels';
import type { Change } from '../translate/pass';

/** A tag on the line above parts itself from what follows. */
const UNDER_GAP =
  /(?<=^|(?:^|\n)[ \t>]{0,80}(?:\{[{%].{0,300}[%}]\}|<\/?[A-Z].{0,300}>|\/?>|(?:import|export) .{0,300})?[ \t]{0,9}\n)/y;
const OVER_GAP = /[ \t]*(?:\n[ \t>]*(?:\n|$)|$)/y;

export const isInRow = (body: string, offset: number) =>
  matchAt(/(?<=^[ \t>]{0,40}(?:\||#{1,6} ).{0,2000})/my, body, offset) !== null;

const withSpacesAfter = (body: string, { to }: Span) => to + (matchAt(/[ \t]*/y, body, to)?.[0].length ?? 0);

/** Takes text out. If it had its lines to itself they go too, and what they parted stays apart. */
export function removal(body: string, span: Span): TextEdit {
  const start = lineStart(body, span.from);
  if (!standsAlone(body, span) || /[^\s>]/.test(body.slice(start, span.from)))
    return { from: span.from, to: span.to, text: '' };
  const end = lineEnd(body, span.to);
  const [isUnderGap, gap] = [matchAt(UNDER_GAP, body, start), matchAt(/\n[ \t>]*\n/y, body, end)?.[0]];
  if (!isUnderGap && !gap) return { from: start, to: end, text: marginAt(body, span.from).trimEnd() };
  const isUnderBlank = matchAt(/(?<=^|(?:^|\n)[ \t>]{0,80}\n)/y, body, start);
  return { from: start, to: Math.min(body.length, end + (isUnderBlank && gap ? gap.length : 1)), text: '' };
}

/** Takes text out, and leaves the lines around it together. */
export function lineRemoval(body: string, span: Span): TextEdit {
  const start = lineStart(body, span.from);
  const isOwnLine = standsAlone(body, span) && !/[^\s>]/.test(body.slice(start, span.from));
  return isOwnLine
    ? { from: start, to: Math.min(body.length, lineEnd(body, span.to) + 1), text: '' }
    : { from: span.from, to: span.to, text: '' };
}

/** Writes lines in place of a span, within its lists and quotes. With `isApart` they are a paragraph of their own. */
export function asLines(body: string, span: Span, text: string, isApart = false): TextEdit {
  const margin = marginAt(body, span.from);
  const [next, gap] = [`\n${margin}`, isApart ? `\n${margin.trimEnd()}` : ''];
  const start = lineStart(body, span.from);
  const isFirst = !isApart || matchAt(UNDER_GAP, body, start) || /[^\s>]/.test(body.slice(start, span.from));
  const before = startsLine(body, span.from) ? (isFirst ? '' : next) : gap + next;
  const after = endsLine(body, span.to) ? (matchAt(OVER_GAP, body, span.to) ? '' : gap) : gap + next;
  return { from: span.from, to: withSpacesAfter(body, span), text: before + text.replaceAll('\n', next) + after };
}

export const asParagraph = (body: string, span: Span, text: string): TextEdit =>
  isInRow(body, span.from)
    ? { from: span.from, to: span.to, text: text.replace(/\n+/g, ' ') }
    : asLines(body, span, text, true);

/** The words between two tags stay, under a label if there is one. */
export function unwrapped(body: string, opener: Span, closer: Span | undefined, label?: string): Change {
  const { from, to } = opener;
  const first = label?.trim() ? asParagraph(body, opener, bold(label.trim())) : removal(body, { from, to });
  return closer ? [first, removal(body, { from: closer.from, to: closer.to })] : [first];
}

const SYNONYMS = new Map(
  Object.entries({
    warn: 'warning',
    alert: 'warning',
    tips: 'tip',
    information: 'info',
    primary: 'note',
    default: 'note',
  }),
);

export function calloutKindOf(word = ''): string | undefined {
  const kind = SYNONYMS.get(word.toLowerCase()) ?? word.toLowerCase();
  return CALLOUT_KINDS.includes(kind) ? kind : undefined;
}

/** Makes a `:::` block of what is between two spans, which a later pass turns into a quote. */
export function callout(body: string, opener: Span, closer: Span, kind: string, title = ''): Change {
  const isPlain = ({ from }: Span) => /^ {0,40}$/.test(marginAt(body, from)) && !isInRow(body, from);
  const isMarked = /^\s*([-*+]|\d+[.)])\s/.test(body.slice(lineStart(body, opener.from), opener.from));
  if (!isPlain(opener) || !isPlain(closer) || isMarked) return unwrapped(body, opener, closer, title);
  const label = title.replace(/\s+/g, ' ').trim();
  const first = asLines(body, opener, `:::${kind}${label && `[${label}]`}`);
  const blankLines = matchAt(/(?:\n[ \t]*(?=\n))*/y, body, first.to)?.[0].length ?? 0;
  return [{ ...first, to: first.to + blankLines }, asLines(body, closer, ':::')];
}

/** Makes a fence of the code between two tags. */
export function fenced(body: string, opener: Span, closer: Span, language = '', label = ''): Change {
  const code = body.slice(opener.to, closer.from);
  const ticks = '`'.repeat((code.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
  const info = /^[\w+#.-]+$/.test(language) ? language : '';
  return [asLines(body, opener, `${label && `${bold(label)}\n`}${ticks}${info}`), asLines(body, closer, ticks)];
}

export const linkTo = (address: string, words?: string) => {
  const target = address.replace(
    /[\s()<>]/g,
    (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
  );
  return words ? `[${words.replace(/(?<!\\)[[\]]/g, '\\$&')}](${target})` : `<${target}>`;
};
