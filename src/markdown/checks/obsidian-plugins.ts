import * as l10n from '@vscode/l10n';
import type { Source } from '../dialects/rule';
import { matchAt, outside, type Span } from '../text';
import { replacing, spanOf, type Fix } from './finding';
import { readingIn } from './reading';

const FENCE = /`{3,}(?:dataview(?:js)?|tasks|query|base|ad-\w+|cardlink|embed|button|kanban)[ \t]*\n/y;
const TEMPLATE = /<%[*_-]? ?(?:tp|await)\b[^\n]{0,300}?%>/g;
const INLINE_QUERY = /(?<!`)`\$?= ?(?:this\.|dv\.|date\(|\[\[)[^`\n]{0,300}`/g;
/** `f :: Int` is Haskell's and `std::map` is C++'s. */
const KEY = String.raw`[\p{L}\d][\p{L}\d _-]{0,60}(?<! )`;
const FIELD = new RegExp(
  String.raw`(?<=^[ \t>]{0,40}(?:[-*+] )?)${KEY}::(?= \S)|\[${KEY}:: [^[\]\n]{1,300}\](?![(\]])|\(${KEY}:: [^()\n]{1,300}\)`,
  'gmu',
);
/** A theme gives each of these an icon. `[1]` is a citation. */
const CHECKBOX = /(?<=^[ \t>]{0,40}(?:[-*+]|\d{1,9}\.) )\[[-/<>?!*"]\](?= \S)/gm;

/** What Obsidian's plugins and themes show something else in place of, with a fix where removal would lose words. */
export function pluginSyntax({ body, outline }: Source): (Span & { fixes?: Fix[] })[] {
  const { words } = readingIn(outline);
  const spans = (text: string, pattern: RegExp) => Array.from(text.matchAll(pattern), (match) => spanOf(match));
  const fields = spans(words, FIELD).map((span) => {
    const typed = body.slice(span.from, span.to);
    // Dataview hides the key of a field in parentheses.
    const shown = typed.startsWith('(') ? typed.slice(typed.indexOf('::') + 3, -1) : typed.replace(/^\[|\]$/g, '');
    return { ...span, fixes: [replacing(l10n.t('Keep only the words'), span, shown.replace('::', ':'))] };
  });
  const checkboxes = spans(words, CHECKBOX).map((span) => ({
    ...span,
    fixes: [
      replacing(l10n.t('Make it an empty box'), span, '[ ]'),
      replacing(l10n.t('Make it a ticked box'), span, '[x]'),
    ],
  }));
  const fences = outline.blocks('FencedCode');
  return [
    ...fences.filter(({ from }) => matchAt(FENCE, body, from)).map(({ from, to }) => ({ from, to })),
    ...outside(fences, spans(body, INLINE_QUERY)),
    ...spans(words, TEMPLATE),
    ...fields,
    ...checkboxes,
  ];
}
