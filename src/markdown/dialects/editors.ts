import { ALIGNMENT } from '../destinations';
import { endsLine, startsLine } from '../tags/find';
import { matchAt, type Span } from '../text';
import { insertion, type Change } from '../translate/pass';
import { callout, removal } from './writing';
import type { Dialect, Rule } from './rule';

const asides: Rule = {
  docs: {
    typed: '`<aside>`',
    gets: 'A quote',
    example: '<aside>\n💡 **Commit** first.\n\n</aside>',
    sent: '> 💡 **Commit** first.',
  },
  stage: 'tags',
  hint: /<aside/,
  changes({ body, prose }) {
    const [changes, open] = [[] as Change[], [] as Span[]];
    for (const { index: from, 0: tag } of prose.matchAll(/<aside(?:\s[^<>]{0,200})?>|<\/aside>/g)) {
      const span = { from, to: from + tag.length };
      const opener = tag.startsWith('</') ? open.pop() : void open.push(span);
      if (opener && startsLine(prose, opener.from) && endsLine(prose, span.to))
        changes.push(callout(body, opener, span, 'plain'));
    }
    return changes;
  },
};

const contents: Rule = {
  docs: {
    typed: '`[TOC]`, `[[_TOC_]]`, a `toc` fence',
    gets: 'Nothing, since Velog makes its own',
    example: '[TOC]\n\nText',
    sent: 'Text',
  },
  stage: 'tags',
  hint: /\[_?toc|```(?:toc|table-of)/i,
  changes: ({ body, prose, outline }) =>
    [
      ...Array.from(
        prose.matchAll(/^ {0,3}(?:@?\[toc\]|\[\[_?toc_?\]\])(?=[ \t]*$)/gim),
        ({ index: from, 0: whole }) => ({ from, to: from + whole.length }),
      ),
      ...outline
        .blocks('FencedCode')
        .filter(({ from, to }) =>
          /^```(?:toc|table-of-contents)\s*\n(?:(?:#|\w+:).*\n|\n)*```$/.test(
            body.slice(from, Math.min(to, from + 2_000)),
          ),
        ),
    ].map(({ from, to }) => [removal(body, { from, to })]),
};

const alignment: Rule = {
  docs: {
    typed: '`![](a.png align="center")`',
    gets: 'The picture',
    example: '![](https://a.dev/a.png align="center")',
    sent: '![](https://a.dev/a.png)',
  },
  stage: 'tags',
  hint: ALIGNMENT,
  changes: ({ prose }) =>
    Array.from(
      prose.matchAll(new RegExp(String.raw`${ALIGNMENT.source}(?=\))(?<=\]\([^\n]{1,2000})`, 'g')),
      ({ index: from, 0: whole }) => [{ from, to: from + whole.length, text: '' }],
    ),
};

/** A link's words with one pair of stars at either end, which closes or opens outside the link. */
const CROSSING = /\[(\*\*)?((?:[^[\]*\n]|\*(?!\*)){1,300}?)(\*\*)?(\]\((?:[^()\s]|\([^()\s]{0,200}\)){1,2000}\))/g;

const crossedBold: Rule = {
  docs: {
    typed: 'Bold that starts or ends inside a link, or twice in a row, as exports write it',
    gets: 'Bold',
    example: '[**Read](https://a.dev) this**, **a****b**',
    sent: '**[Read](https://a.dev) this**, **ab**',
  },
  stage: 'text',
  hint: /\[\*\*|\*\*\]|\*{4}/,
  changes: ({ prose }) => [
    ...Array.from(prose.matchAll(CROSSING)).flatMap(
      ({ index: from, 0: whole, 1: opens, 3: closes, 4: address = '' }): Change[] => {
        const end = from + whole.length;
        if (opens && !closes && matchAt(/[^\n]{0,2000}?\*\*/y, prose, end))
          return [[{ from, to: from + 3, text: '**[' }]];
        const isOpen = closes && !opens && matchAt(/(?<=\*\*.{0,2000})/y, prose, from);
        return isOpen
          ? [[{ from: end - address.length - 2, to: end - address.length, text: '' }, insertion(end, '**')]]
          : [];
      },
    ),
    // `010-****-1234` and `pass****` hide something.
    ...Array.from(
      prose.matchAll(/\*{4}(?<=(?<!\*)\*\*[^\s*](?:[^*\n]{0,300}[^\s*])?\*{4})(?=[^\s*][^*\n]{0,300}\*\*(?!\*))/g),
      ({ index: from }) => [{ from, to: from + 4, text: '' }],
    ),
  ],
};

export const editors: Dialect = {
  name: 'Notion, Typora and Hashnode',
  rules: [asides, contents, alignment, crossedBold],
};
