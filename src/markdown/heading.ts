import { parser } from '@lezer/markdown';
import { decodeHTMLStrict } from 'entities';
import { applyEdits, withPlainSpaces, type Span, type TextEdit } from './text';

/** No title is longer, so no more than this is parsed. */
const LOOKAHEAD = 2_000;

/** The level-one heading that a post starts with, if any. `text` has its comments blanked out with `filler`. */
export function leadingHeading(text: string, filler: string): (Span & { title: string }) | undefined {
  const firstWord = text.search(new RegExp(`[^\\s${filler}]`));
  if (firstWord < 0) return undefined;
  const from = Math.max(text.lastIndexOf('\n', firstWord), text.lastIndexOf(filler, firstWord)) + 1;
  const lines = /^.*(\n {0,3}=+[ \t]*$)?/m.exec(text.slice(from, from + LOOKAHEAD))?.[0] ?? '';
  const start = withPlainSpaces(lines.replaceAll(filler, ''));
  const heading = parser.parse(start).topNode.firstChild;
  if (heading?.name !== 'ATXHeading1' && heading?.name !== 'SetextHeading1') return undefined;

  const edits: TextEdit[] = [];
  heading.cursor().iterate(({ name, from, to, node }) => {
    const typed = start.slice(from, to);
    const inLink = node.parent?.name === 'Link' && node.parent.getChild('URL') !== null;
    // Underscores stay: `__init__` is a likelier title than bold text. So is `2*3*4`.
    const { from: before = 0, to: after = 0 } = node.parent ?? {};
    const isEmphasis =
      name === 'EmphasisMark' && typed.includes('*') && !/\w/.test(start.charAt(before - 1) + start.charAt(after));
    const isMarkup = name === 'HeaderMark' || name === 'CodeMark' || isEmphasis;
    if (isMarkup || name === 'Image' || (inLink && /^(LinkMark|URL|LinkTitle)$/.test(name))) {
      edits.push({ from, to, text: '' });
    } else if (name === 'Escape') edits.push({ from, to, text: typed.slice(1) });
    else if (name === 'Entity') edits.push({ from, to, text: decodeHTMLStrict(typed) });
  });
  const title = applyEdits(start, edits).replace(/\s+/g, ' ').trim().normalize('NFC');
  return title === '' ? undefined : { from, to: from + lines.length, title };
}
