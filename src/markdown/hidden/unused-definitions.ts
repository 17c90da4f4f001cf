import * as l10n from '@vscode/l10n';
import { labelKey } from '../destinations';
import { footnoteDefinitions } from '../footnotes';
import { addTo } from '../groups';
import { forwardSearch, lineEnd, matchAt, outside, type Span } from '../text';
import type { Doubt } from './comments';

interface Definition extends Span {
  /** Absent for one that nothing can refer to. A footnote's starts with `^`. */
  label?: string;
}

/** `[//]: # (note)`, `[comment]: <> (note)` and their like. */
const AS_COMMENT =
  /(?<!\\)\[(\/\/)\]:[ \t]*(?:#|<>)?(?=[ \t]*[("'])|(?<=^[ \t>]{0,40}(?:[-*+] )?)\[(?:\/\/\]:[ \t]*(?:#|<>)?|(comment)\]:[ \t]*(?:#|<>|(?=[("']))(?=[\s("']|$)|([^^[\]\n][^[\]\n]{0,200})\]:[ \t]*(?:#|<>)(?=[ \t]*(?:[("']|$)))/gim;

/** A link's definition, where it cannot be the next line of a paragraph. */
const OF_LINK =
  /^(?<=(?<![^])|\n[ \t]*\n|^\n|(?:^|\n)\[[^\n]{1,999}\]:.{0,2000}\n) ?\[([^^[\]\n][^[\]\n]{0,200})\]:[ \t]*(?:<[^<>\n]*>|\S+)(?:(?:[ \t]+|[ \t]*\n[ \t]+)(?:".*"|'.*'|\(.*\)))?[ \t]*$/gm;

/** `[^a-z]: not a letter` explains a regular expression. */
const CHARACTER_CLASS = /^\^(?:(?:[a0ㄱㅏ가]-[a-z\dㅎㅣ힣]|\d-\d|\\.|[^\p{L}\p{N}])+|.*\\.*)$/iu;
const explainsPattern = (label: string, text: string) =>
  CHARACTER_CLASS.test(label) ||
  (/^\^(?:[a-z]{1,5}|문자열?)$/i.test(label) &&
    /^.{0,80}(?:제외|아닌|이외|빼고|부정|\bnot\b|except|other than)/.test(text));

function commentsIn(body: string, prose: string, doubts: Doubt[]): Definition[] {
  const nextBlankLine = forwardSearch(body, /\n[ \t]*\n|$/);
  const closers = new Map(['(', '"', "'"].map((sign) => [sign, forwardSearch(body, closerOf(sign))]));
  return Array.from(prose.matchAll(AS_COMMENT), ({ index: from, 0: lead, 3: label }) => {
    const [gap = '', sign = ''] = matchAt(/[ \t]*(?:\n[ \t]*)?([("'])/y, body, from + lead.length) ?? [];
    const start = from + lead.length + gap.length;
    const closer = closers.get(sign)?.(start) ?? start;
    const isClosed = closer <= nextBlankLine(start);
    const isOnItsLine = sign === '(' && body.slice(start, lineEnd(body, start)).includes(')');
    if (!isClosed && !isOnItsLine) {
      const message = l10n.t('This comment does not end in its paragraph. Close it, or put the text between %% signs.');
      doubts.push({ offset: from, message });
    }
    const end = isOnItsLine ? body.lastIndexOf(')', lineEnd(body, start)) + 1 : undefined;
    return { from, to: end ?? lineEnd(body, isClosed ? closer : start), label: label && labelKey(label) };
  });
}

const closerOf = (sign: string) => new RegExp(`${sign === '(' ? '\\)' : sign}[ \\t]*$`, 'm');

/** Footnotes and link definitions that nothing refers to, which no reader is shown. `prose` has no code or comments. */
export function findUnusedDefinitions(body: string, prose: string): { unused: Span[]; doubts: Doubt[] } {
  const doubts: Doubt[] = [];
  if (!prose.includes(']:')) return { unused: [], doubts };
  const comments = commentsIn(body, prose, doubts);
  const ofLinks = Array.from(prose.matchAll(OF_LINK), ({ index: from, 0: whole, 1: label = '' }) => ({
    from,
    to: from + whole.length,
    label: labelKey(label),
  }));
  const footnotes = footnoteDefinitions(body, prose).map((note) => ({ ...note, label: `^${note.label}` }));
  const all: Definition[] = [
    ...comments,
    ...outside(comments, ofLinks),
    ...footnotes.filter(({ label, from, to }) => !explainsPattern(label, body.slice(from, to))),
  ].sort((a, b) => a.from - b.from);

  const uses = Array.from(prose.matchAll(/\[(?<!\\\[)((?:[^[\]\\]|\\[^]){1,999})\]/g), ({ index, 1: label = '' }) => ({
    from: index,
    to: index,
    label: labelKey(label.replace(/\n[ \t>]*/g, ' ')),
  }));
  const used = new Set(outside(all, uses).map(({ label }) => label));
  const inside = new Map<string | undefined, string[]>();
  const pending = all.toReversed();
  for (const { from, label } of uses) {
    while ((pending.at(-1)?.to ?? Infinity) <= from) pending.pop();
    const holder = pending.at(-1);
    if (holder && holder.from < from) addTo(inside, holder.label, label);
  }
  // What a footnote refers to is used only if that footnote is.
  for (const label of used) for (const inner of inside.get(label) ?? []) used.add(inner);
  const unused = all.filter(({ label }) => label === undefined || !used.has(label));
  return { unused: unused.map(({ from, to }) => ({ from, to })), doubts };
}
