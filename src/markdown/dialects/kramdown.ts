import type { Node } from '../blocks';
import { HEADINGS } from '../blocks';
import { marginAt } from '../outline';
import { uses } from '../site';
import { standsAlone } from '../tags/find';
import { lineEnd, lineStart, matchAt, type Span } from '../text';
import { insertion, type Change } from '../translate/pass';
import { definitionLists } from './definitions';
import { callout, calloutKindOf, lineRemoval, removal } from './writing';
import type { Dialect, Rule, Source } from './rule';

const PART = String.raw`[.#][\p{L}_][\p{L}\p{N}_:.#-]*|[\w-]+\s?=\s?(?:"[^"\n]*"|'[^'\n]*'|[“”][^“”\n]*[“”]|[\w%.-]+)|no_toc`;
/** `{:ok}` is Elixir's and `{:.2f}` Python's. Hugo writes the same list without the colon. */
const ATTRIBUTES = new RegExp(
  String.raw`(?<!\\)\{(:(?:\w+:)?)?[ \t]{0,9}(?=[^{}\n]{1,500}\})(?:(?:${PART})(?![\p{L}\p{N}_:.#%-])[ \t;,]*){1,20}:?\}`,
  'gu',
);

/** kramdown drops a list that it cannot read, too. */
const IN_JEKYLL = new RegExp(
  String.raw`${ATTRIBUTES.source}|(?<=^[ \t>]{0,40}|[)*])\{(:)(?![:/])(?=[^{}\n]{0,500}(?:=|\.[a-z]))[^{}\n]{1,500}\}`,
  'gmu',
);

const noticeIn = (attributes: string) => {
  const [, family, kind] =
    /[."](?:(notice|prompt|block|box|alert|callout|message)(?:-{1,2}(\w+))?)(?![\w-])/.exec(attributes) ?? [];
  return family
    ? (calloutKindOf(kind) ?? 'note')
    : calloutKindOf(/\.(note|tip|info|important|warning|danger|success|error)\b(?!-)/.exec(attributes)?.[1]);
};

/** Attributes on a line of their own belong to the block above them, or else to the one below. */
function asNotice({ body }: Source, span: Span, kind: string, block: Node | undefined): Change | undefined {
  if (!block || !/^(Paragraph|Blockquote|BulletList|OrderedList)$/.test(block.name)) return undefined;
  const isBefore = block.from >= lineStart(body, span.from);
  const start = isBefore ? lineEnd(body, span.to) + 1 : block.from;
  if (isBefore && start >= block.to) return undefined;
  // Themes tell their users to start a notice with a label of their own.
  const hasLabel = matchAt(/(?:> ?)?(?:\*\*|#)/y, body, start) !== null;
  if (body[start] === '>') {
    const label =
      hasLabel || body.startsWith('> [!', start) ? [] : [insertion(start, `> [!${kind}]\n${marginAt(body, start)}`)];
    return [...label, lineRemoval(body, span)];
  }
  const [opener, closer] = isBefore ? [span, { from: block.to, to: block.to }] : [{ from: start, to: start }, span];
  return callout(body, opener, closer, hasLabel ? 'plain' : kind);
}

const attributes: Rule = {
  docs: {
    typed: '`{: .class}`, `{:target="_blank"}`',
    gets: 'Nothing. A notice or a prompt becomes a quote with a bold label',
    example: 'Back up first.\n{: .notice--warning}\n\n[Top](#){: .btn}',
    sent: '> **Warning**\n> Back up first.\n\n[Top](#)',
  },
  stage: 'tags',
  hint: /\{ ?[:.]|\{\w+=/,
  changes(source) {
    const { body, prose, site, outline } = source;
    const blocks = outline
      .blocks('Paragraph', 'Blockquote', 'BulletList', 'OrderedList', 'Table', ...HEADINGS)
      .filter(({ parent }) => parent?.name === 'Document')
      .reverse();
    const quotesByEnd = new Map(outline.blocks('Blockquote').map((quote) => [quote.to, quote]));
    return Array.from(prose.matchAll(uses(site, 'jekyll') ? IN_JEKYLL : ATTRIBUTES)).flatMap(
      ({ index: from, 0: typed, 1: mark, 2: lenient }) => {
        const span = { from, to: from + typed.length };
        while ((blocks.at(-1)?.to ?? Infinity) < from) blocks.pop();
        const isAlone = standsAlone(prose, span);
        const isAttached =
          matchAt(/(?<=[)\]*_>}\p{Cc}])|(?<=^[ \t>]{0,40}(?:[-*+]|\d+\.) )|.*?\}[ \t]*(?:$|\|)/muy, prose, from) !==
          null;
        const isHeadingId = typed.includes('#') && matchAt(/(?<=^ {0,3}#.{0,500}\n?)/my, body, from) !== null;
        const isMeant =
          (mark ?? lenient)
            ? isAlone || isAttached
            : uses(site, 'hugo') && (isAlone || matchAt(/(?<=^#.{0,500} |\))/my, prose, from) !== null);
        if (!isMeant || isHeadingId) return [];
        const kind = isAlone ? noticeIn(typed) : undefined;
        const top = blocks.at(-1);
        // An indented one belongs to a block inside a list, of which only a quote can take a label.
        const block =
          top && top.from <= from
            ? body[from - 1] === '\n' || from === 0 || (top.name !== 'BulletList' && top.name !== 'OrderedList')
              ? top
              : quotesByEnd.get(lineEnd(body, from))
            : undefined;
        const notice = kind && asNotice(source, span, kind, block);
        // Under a block it ends that block.
        return [notice || [isAlone ? removal(body, span) : lineRemoval(body, span)]];
      },
    );
  },
};

const extensions: Rule = {
  docs: {
    typed: '`{:toc}` with its list item, `{::options /}`, `{::nomarkdown}`',
    gets: 'Nothing',
    example: '* Contents\n{:toc}\n\nText',
    sent: 'Text',
  },
  stage: 'tags',
  hint: /\{:/,
  changes: ({ body, prose }) =>
    Array.from(
      prose.matchAll(
        /^(?: {0,3}(?:[-*+]|\d\.) .{0,200}\n)?[ \t]{0,9}\{: ?toc\b[^{}\n]{0,200}\}(?=[ \t]*$)|\{::(?:options [^{}\n]{0,500}\/|nomarkdown)\}|\{:\/(?:nomarkdown)?\}/gm,
      ),
      ({ index: from, 0: whole }) => [removal(body, { from, to: from + whole.length })],
    ),
};

const SHOWN_AS_NOTICE =
  /\s{0,40}<div class="(notice[\w -]{0,40})">\s{0,40}(?:<h\d[^<>]{0,100}>([^<>]{0,200})<\/h\d>\s{0,40})?\{\{\s{0,9}([\w-]{1,60})\s{0,9}\|\s{0,9}markdownify\s{0,9}\}\}\s{0,40}<\/div>/y;

const captured: Rule = {
  docs: {
    typed: 'A `capture` that is shown as a notice straight away',
    gets: 'A quote with a bold label',
    example: '{% capture n %}\nText\n{% endcapture %}\n<div class="notice--info">{{ n | markdownify }}</div>',
    sent: '> **Info**\n> Text',
  },
  stage: 'tags',
  hint: /markdownify/,
  changes: ({ body, tags }) =>
    tags().flatMap(({ name, values, from, to, closer }) => {
      const [shown, classes = '', title, variable] =
        (name === 'capture' && closer && matchAt(SHOWN_AS_NOTICE, body, closer.to)) || [];
      if (!shown || !closer || variable !== values[0]) return [];
      return [
        callout(
          body,
          { from, to },
          { from: closer.from, to: closer.to + shown.length },
          noticeIn(`.${classes}`) ?? 'note',
          title,
        ),
      ];
    }),
};

const headlessTables: Rule = {
  docs: {
    typed: 'A table with no line under its first row',
    gets: 'That line',
    example: '| a | b |\n| 1 | 2 |',
    sent: '| a | b |\n|---|---|\n| 1 | 2 |',
  },
  stage: 'text',
  hint: /^\|/m,
  changes: ({ prose, site, outline }) =>
    (uses(site, 'jekyll') ? outline.blocks('Paragraph') : []).flatMap(({ from, to, parent }) => {
      const rows = parent?.name === 'Document' && prose[from] === '|' ? prose.slice(from, to).split('\n') : [];
      const [first = '', second = ''] = rows;
      const columns = (row: string) =>
        row
          .trim()
          .replace(/^\||\|$/g, '')
          .split(/(?<!\\)\|/).length;
      if (!rows.every((row) => row.startsWith('|')) || columns(first) < 2 || /^[|\s:-]+$/.test(second)) return [];
      return [[insertion(from + first.length, `\n|${'---|'.repeat(columns(first))}`)]];
    }),
};

const tableRules: Rule = {
  docs: {
    typed: "`|---` or `|===` between a table's rows",
    gets: 'Nothing',
    example: '| a | b |\n|---|---|\n| 1 | 2 |\n|===\n| 3 | 4 |',
    sent: '| a | b |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |',
  },
  stage: 'text',
  hint: /^\|[-=]/m,
  changes: ({ body, prose, site }) =>
    Array.from(
      uses(site, 'jekyll') ? prose.matchAll(/(?<=^\|.{0,2000}\n)\|(?:[-=]{3,200}\|?|={3}[=|+ ]{0,500})(?=\n\|)/gm) : [],
    )
      .filter(({ index }) => matchAt(/(?<=^\|.{0,2000}\n\|.{0,2000}\n)/my, prose, index))
      .map(({ index: from, 0: whole }) => [lineRemoval(body, { from, to: from + whole.length })]),
};

const noticeDivs: Rule = {
  docs: {
    typed: '`<div class="notice" markdown="1">`',
    gets: 'A quote with a bold label',
    example: '<div class="notice--info" markdown="1">\nText\n</div>',
    sent: '> **Info**\n> Text',
  },
  stage: 'tags',
  hint: /<div[^>\n]{0,100}notice/,
  changes: ({ body, prose }) =>
    Array.from(
      prose.matchAll(
        /^(<div(?=[^<>\n]{0,200}markdown=)[^<>\n]{0,100}class="notice[^<>\n]{0,100}>)(?:(?!<div)[^]){0,5000}?^<\/div>/gm,
      ),
      ({ index: from, 0: whole, 1: opener = '' }) => {
        const to = from + whole.length;
        return callout(
          body,
          { from, to: from + opener.length },
          { from: to - '</div>'.length, to },
          noticeIn(opener) ?? 'note',
        );
      },
    ),
};

export const kramdown: Dialect = {
  name: 'kramdown',
  site: { tools: ['jekyll'] },
  rules: [extensions, attributes, captured, noticeDivs, headlessTables, tableRules, definitionLists],
};
