import { ALIGNMENT } from '../destinations';
import { endsLine, startsLine } from '../tags/find';
import type { Span } from '../text';
import type { Change } from '../translate/pass';
import { callout, removal } from './blocks';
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

export const editors: Dialect = { name: 'Notion, Typora and Hashnode', rules: [asides, contents, alignment] };
