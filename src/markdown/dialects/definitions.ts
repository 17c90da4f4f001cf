import { readingIn } from '../checks/reading';
import { uses } from '../site';
import { bold } from '../translate/alerts';
import type { Rule } from './rule';

const ENTRY = /^(?:(?![:|])(\S.{0,200}?)[ \t]*\n)?:[ \t]{1,4}(?=\S)/gm;

export const definitionLists: Rule = {
  docs: {
    typed: 'In Jekyll or Hugo: a term, and `: its definition` under it',
    gets: 'The term in bold, and the definition under it',
    example: 'Heap\n: A kind of tree',
    sent: '**Heap**\nA kind of tree',
  },
  stage: 'text',
  hint: /^:[ \t]/m,
  changes({ body, site, outline }) {
    const { runs, prose } = readingIn(outline);
    const paragraphs = runs.filter(({ node }) => node.name === 'Paragraph' && node.parent?.name === 'Document');
    return (uses(site, 'jekyll', 'hugo') ? paragraphs : []).flatMap((run) =>
      Array.from(prose.slice(run.from, run.to).matchAll(ENTRY)).flatMap(({ index, 0: whole, 1: term }) => {
        const [from, to] = [run.from + index, run.from + index + whole.length];
        // Without its mark, such a definition would start a list, a heading or a quote.
        if (/^(?:[-*+#>]|\d+[.)])/.test(body.slice(to, to + 12)) && !body.startsWith('**', to)) return [];
        return [[{ from, to, text: term ? `${bold(body.slice(from, from + term.length))}\n` : '' }]];
      }),
    );
  },
};
