import * as l10n from '@vscode/l10n';
import { escapeText } from 'entities';
import { CODE, DIAGRAM_INFO } from '../code';
import { EVENT_ATTRIBUTE, MARKUP_LANGUAGES } from '../dialect';
import { lineStart, outside, type Span } from '../text';
import { velogLanguage } from '../translate/fences';
import { note, replacing, spanOf, warning, type Finding } from './finding';
import type { Reading } from './reading';

const LOOK_BACK = 500;

/** Colouring cuts `onclick="x"` into pieces, which saves it, unless all of it is one string or comment. */
function isOnePiece(before: string, language: string | undefined): boolean {
  if (language === undefined || MARKUP_LANGUAGES.includes(language))
    return !/<[a-z][^<>]*$/i.test(before.replaceAll('=>', ''));
  const line = before.slice(lineStart(before, before.length)).replace(/"[^"]*"|'[^']*'/g, '');
  const isHashed = /^(bash|shell|py|python|rb|ruby|ya?ml|docker)/.test(language);
  return line.includes("'") || (isHashed ? /(^|\s)#/ : /(^|\s)\/\//).test(line);
}

export function deletedAttributes({ body, prose, blocks, tags, math }: Reading): Finding[] {
  const matches = [...body.matchAll(new RegExp(EVENT_ATTRIBUTE.source.replace('*', '{0,300}'), 'g'))];
  if (matches.length === 0) return [];
  const fences = blocks('FencedCode', 'CodeBlock').reverse();
  const found = outside(
    [...tags, ...math],
    matches.map((match) => ({ ...spanOf(match), text: match[0] })),
  );
  return found.flatMap(({ from, to, text }) => {
    while ((fences.at(-1)?.to ?? Infinity) < from) fences.pop();
    const fence = fences.at(-1);
    if (fence && fence.from <= from) {
      const { from: start = 0, to: end = 0 } = fence.getChild('CodeInfo') ?? {};
      const info = body.slice(start, end);
      const before = body.slice(Math.max(fence.from, from - LOOK_BACK), from);
      if (DIAGRAM_INFO.test(info) || !isOnePiece(before, velogLanguage(info.split(/\s/)[0] ?? ''))) return [];
    } else if (prose[from + 1] === ' ' || text.includes('\n')) return [];
    const message = l10n.t('Velog deletes {0} from the page, even in code.', text.trim().replace(/"[^]*/, '"…"'));
    const isSafe = !text.includes("'") && !(fence && /'[^'\n]*$/.test(body.slice(Math.max(0, from - LOOK_BACK), from)));
    const fix = isSafe && replacing(l10n.t('Use single quotes'), { from, to }, text.replaceAll('"', "'"));
    return warning('deleted-attribute', { from: from + 1, to }, message, fix);
  });
}

export function tables({ body, prose, blocks, htmlBlocks }: Reading): Finding[] {
  const rulers = outside(htmlBlocks, blocks('Table')).flatMap((table) => table.getChild('TableDelimiter') ?? []);
  const aligned = rulers.filter(({ from, to }) => body.slice(from, to).includes('-:'));
  const code = blocks('TableCell').flatMap(({ from, to }): Span[] =>
    Array.from(prose.slice(from, to).matchAll(new RegExp(`${CODE}+`, 'g')), (match) => spanOf(match, from)),
  );
  return [
    ...aligned.map((ruler) => {
      const plain = body.slice(ruler.from, ruler.to).replaceAll(':', '-');
      const message = l10n.t('Velog ignores the alignment of columns.');
      return note('table-alignment', ruler, message, replacing(l10n.t('Remove the alignment'), ruler, plain));
    }),
    ...code.flatMap((span) => {
      const [, text] = /^`+ ?(.*\\\|.*?) ?`+$/.exec(body.slice(span.from, Math.min(span.to, span.from + 500))) ?? [];
      if (text === undefined) return [];
      const inTag = escapeText(text.replaceAll('\\|', '|')).replace(
        /[|*_`[$~\\]/g,
        (sign) => `&#${sign.charCodeAt(0)};`,
      );
      const message = l10n.t('In code in a table, Velog shows the backslash before "|".');
      return warning(
        'pipe-in-code',
        span,
        message,
        replacing(l10n.t('Write {0}', '<code>'), span, `<code>${inTag}</code>`),
      );
    }),
  ];
}
