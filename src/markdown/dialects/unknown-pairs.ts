import { HTML_ELEMENTS } from '../dialect';
import { attributeOf } from '../tags/tag';
import type { Dialect } from './rule';
import { tagRule } from './tag-rule';
import { unwrapped } from './writing';

/** What is between these is not simply shown: it is a program, a branch, or meant for some readers only. */
const NOT_SHOWN =
  /^(if|unless|for|case|capture|tablerow|block|macro|with|filter|autoescape|verbatim|set|liquid)|secret|private|crypt|hid(e|den)|draft|password|only|member|chart|diagram|plantuml|script|style/;

/** It comes last, so that it has only the tags that no other rule knows. */
export const unknownPairs: Dialect = {
  name: 'Any other paired tag',
  rules: [
    tagRule(
      /./,
      {
        typed: 'A shortcode, tag or component with a closing one',
        gets: 'Its words, under its `title` or `label`. You are warned, since all else of it is lost',
        example: '{{< box title="Mine" >}}\nText\n{{< /box >}}',
        sent: '**Mine**\n\nText',
      },
      (tag, { body, site }) => {
        const isOther = tag.syntax === 'jsx' && (HTML_ELEMENTS.has(tag.name) || !site.tools.includes('mdx'));
        if (!tag.closer || isOther || NOT_SHOWN.test(tag.name)) return undefined;
        return Object.assign(unwrapped(body, tag, tag.closer, attributeOf(tag, 'title', 'label')), { isGuess: true });
      },
    ),
  ],
};
