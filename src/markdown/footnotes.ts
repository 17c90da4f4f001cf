import { labelKey } from './destinations';
import { lineEnd, matchAt, type Span } from './text';

export interface Footnote extends Span {
  label: string;
  /** Where its text starts. */
  start: number;
}

export const FOOTNOTE_LABEL = String.raw`\[\^([^\s[\]]{1,100})\]`;
const DEFINITION = new RegExp(String.raw`^ {0,3}${FOOTNOTE_LABEL}:[ \t]*`, 'gm');
/** A note goes on with indented lines, and with text directly under it. */
const NEXT_LINE =
  /(?:\n[ \t]*(?=\n)){0,9}\n(?: {4}|\t)[ \t]*\S|\n(?! {0,3}(?:\[\^|\[[^\]\n]{1,200}\]:|[-*+>#|<]|\d+[.)] |```|~~~|\$\$|:::))[ \t]*\S/y;

/** `prose` is `body` less its code and comments. */
export const footnoteDefinitions = (body: string, prose: string) =>
  Array.from(prose.matchAll(DEFINITION), ({ index: from, 0: marker, 1: label = '' }): Footnote => {
    let to = lineEnd(body, from);
    for (let next; (next = matchAt(NEXT_LINE, body, to));) to = lineEnd(body, to + next[0].length);
    return { from, to, label: labelKey(label), start: from + marker.length };
  });
