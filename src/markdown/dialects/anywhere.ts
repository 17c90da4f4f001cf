import { readingIn } from '../checks/reading';
import { bracketsBeforeLinks, emojiCodes, escapedAngles } from '../checks/signs';
import { elementsOf } from '../checks/tags';
import { findDefinitions, labelKey } from '../destinations';
import { HTML_ELEMENTS } from '../dialect';
import { uses } from '../site';
import { standsAlone } from '../tags/find';
import { matchAt } from '../text';
import { insertion, type Change } from '../translate/pass';
import { bareEnvironments, oldMath, paddedMath } from './dollars';
import { headingIds } from './heading-ids';
import { markdownInTags, spacedGaps } from './html-gaps';
import { latex } from './latex';
import { gapsBetweenBlocks, indentedBullets, listIndents, noBreakSpaces } from './list-layout';
import { lineBackslashes, otherMarks, stressMarks } from './marks';
import { firstFixes, type Dialect, type Rule } from './rule';

const emoji: Rule = {
  docs: { typed: '`:tada:`', gets: '🎉', example: 'Done :tada: at 10:30:00', sent: 'Done 🎉 at 10:30:00' },
  stage: 'text',
  hint: /:[\w+\\-]{1,40}:/,
  changes: (source) => firstFixes(source, emojiCodes),
};

const generics: Rule = {
  docs: {
    typed: '`List<String>`, `<your-name>`',
    gets: '`&lt;`, so that it shows',
    example: 'A List<String>',
    sent: 'A List&lt;String>',
  },
  stage: 'text',
  hint: /<[a-z]/i,
  changes: ({ body, outline, site }) =>
    elementsOf(readingIn(outline).tags).flatMap(({ from, to, name, closer, attributes }) => {
      const isTypeArgument =
        matchAt(/(?<=\w|\w<|, ?)<(?:[A-Z][a-z]|[AC-HJ-OQ-TV-Z]>|(?<=[a-z])[A-Z]>)/y, body, from) !== null;
      // A component with no closing tag is a mistake, which the checks report.
      const isComponent = attributes.includes('=') || (uses(site, 'mdx') && standsAlone(body, { from, to }));
      const isTag =
        closer !== undefined || body[to - 2] === '/' || isComponent || (HTML_ELEMENTS.has(name) && !isTypeArgument);
      return isTag || body[from - 1] === '\\' ? [] : [[{ from, to: from + 1, text: '&lt;' }]];
    }),
};

const escapes: Rule = {
  docs: {
    typed: '`List\\<T>`, `\\==`',
    gets: 'The sign, without the backslash',
    example: 'List\\<T> a \\== b',
    sent: 'List&lt;T> a == b',
  },
  stage: 'text',
  hint: /\\[<="&'/?@^]/,
  changes(source) {
    const { words } = readingIn(source.outline);
    // Without a site these others are likelier a sentence about escapes, or a path.
    const signs = source.site.tools.length > 0 ? /(?<!\\)\\[="&'/?@^]/g : /(?<!\\)\\=/g;
    const others = Array.from(words.matchAll(signs), ({ index: from, 0: escape }): Change => {
      const wouldBeSyntax = matchAt(
        /\\(?:&\w+;|=\\?=\S.{0,300}?=\\?=|=(?<==\\?=\S.{0,300}(?<=\S)\\=)\\?=|\^[[\w])/y,
        words,
        from,
      );
      return [
        wouldBeSyntax ? { from, to: from + 2, text: `&#${escape.charCodeAt(1)};` } : { from, to: from + 1, text: '' },
      ];
    });
    return [...firstFixes(source, escapedAngles), ...others];
  },
};

const brackets: Rule = {
  docs: {
    typed: '`[label] [text](url)`',
    gets: 'Escaped brackets, and the link',
    example: '[Video] [Intro](https://a.dev)',
    sent: '\\[Video\\] [Intro](https://a.dev)',
  },
  stage: 'text',
  hint: /\]\s{0,9}\[/,
  changes({ body, prose, outline }) {
    const defined = findDefinitions(body, prose);
    return bracketsBeforeLinks(readingIn(outline)).map(({ from, to }) =>
      defined.has(labelKey(body.slice(from + 1, to - 1)))
        ? [insertion(to, '[]')]
        : [insertion(from, '\\'), insertion(to - 1, '\\')],
    );
  },
};

export const anywhere: Dialect = {
  name: 'Anywhere',
  site: { tools: ['astro'] },
  rules: [
    ...[latex, paddedMath, bareEnvironments, oldMath, headingIds, emoji, generics, escapes, brackets],
    ...[
      stressMarks,
      lineBackslashes,
      otherMarks,
      noBreakSpaces,
      markdownInTags,
      spacedGaps,
      indentedBullets,
      gapsBetweenBlocks,
      listIndents,
    ],
  ],
};
