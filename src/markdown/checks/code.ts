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

/** The one way to show a bar in code in a table. */
const asCodeTag = (code: string) =>
  `<code>${escapeText(code.replaceAll('\\|', '|')).replace(/[|*_`[$~\\]/g, (sign) => `&#${sign.charCodeAt(0)};`)}</code>`;

const cellsIn = (row: string) =>
  row
    .trim()
    .replace(/^\||(?<!\\)\|$/g, '')
    .split(/(?<!\\)\|/);

/** A bar ends a cell even in code or math, and Velog drops the cells that the first row has no column for. */
export function lostCells({ body, blocks, htmlBlocks }: Reading): Finding[] {
  const textOf = ({ from, to }: Span) => body.slice(from, to);
  return outside(htmlBlocks, blocks('Table')).flatMap((table) => {
    const columns = cellsIn(textOf(table.getChild('TableHeader') ?? table)).length;
    const overfull = table
      .getChildren('TableRow')
      .filter((row) => /\S/.test(cellsIn(textOf(row)).slice(columns).join('')));
    return overfull.map((row) => {
      const edits = [...textOf(row).matchAll(/`([^`]{1,500})`/g)]
        .filter(([code]) => code.includes('|'))
        .map((code) => ({ ...spanOf(code, row.from), text: asCodeTag(code[1] ?? '') }));
      const message = l10n.t(
        'This row has more cells than the table has columns, so Velog drops its end. A "|" ends a cell, even in code.',
      );
      return warning('lost-cell', row, message, edits.length > 0 && { title: l10n.t('Write {0}', '<code>'), edits });
    });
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
      const message = l10n.t('In code in a table, Velog shows the backslash before "|".');
      return warning('pipe-in-code', span, message, replacing(l10n.t('Write {0}', '<code>'), span, asCodeTag(text)));
    }),
  ];
}
