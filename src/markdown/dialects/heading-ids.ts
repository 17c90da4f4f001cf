import { percentDecoded } from '../images/target';
import { asFragment, findLinks, idsOfHeadings } from '../links';
import { HEADINGS } from '../blocks';
import type { Outline } from '../outline';
import { matchAt } from '../text';
import type { Rule } from './rule';

const ID = String.raw`\\?\{:?[ \t]?(?:\.[\w-]+ )*#(?!(?:if|each|await|key|snippet)[ }])([\p{L}\p{N}_:.-]+)(?:[ \t][^{}\n]*)?\\?\}`;
const AT_END = new RegExp(String.raw`[ \t]?${ID}(?=[ \t#]*(?:\n[=-]+[ \t]*)?$)`, 'u');
const BELOW = new RegExp(String.raw`\n(?=\{:)${ID}[ \t]*$`, 'muy');

/** The ids that the writer gave to headings, and the one that Velog gives each of those. */
export function givenIds({ body, prose, blocks }: Outline) {
  const headings = (/\{[:. #]/.test(prose) ? blocks(...HEADINGS) : []).map(({ from, to }) => {
    const atEnd = AT_END.exec(prose.slice(from, Math.min(to, from + 2_000)));
    const match = atEnd ?? matchAt(BELOW, prose, to);
    const start = atEnd ? from + atEnd.index : to;
    const span = { from: start, to: start + (match?.[0].length ?? 0) };
    return { ...span, given: match?.[1]?.normalize('NFC'), text: body.slice(from, start) + body.slice(span.to, to) };
  });
  const ids = headings.some(({ given }) => given) ? idsOfHeadings(headings.map(({ text }) => text)) : [];
  return headings.flatMap(({ from, to, given }, index) => (given ? { from, to, given, id: ids[index] ?? '' } : []));
}

export const headingIds: Rule = {
  docs: {
    typed: '`## Heading {#id}`',
    gets: "The heading. Links to the id lead to Velog's id for it",
    example: '[See](#env)\n\n## Set up {#env}',
    sent: '[See](#set-up)\n\n## Set up',
  },
  stage: 'ids',
  hint: /\{[:. #][^{}\n]*\}/,
  changes({ outline, body, prose }) {
    const changes = givenIds(outline).map(({ from, to, given, id }) => ({
      given,
      id,
      edits: [{ from, to, text: '' }],
    }));
    const byGiven = new Map(changes.toReversed().map((change) => [`#${change.given}`, change]));
    for (const { from, to, target } of byGiven.size > 0 ? findLinks(body, prose) : []) {
      const heading = byGiven.get(percentDecoded(target).normalize('NFC'));
      heading?.edits.push({ from, to, text: asFragment(heading.id) || '#' });
    }
    return changes.map(({ edits }) => edits);
  },
};
