import { tables } from '../checks/code';
import { readingIn } from '../checks/reading';
import { spacesInAddresses, stars } from '../checks/signs';
import { uses } from '../site';
import { insertion } from '../translate/pass';
import { firstFixes, type Rule } from './rule';

/** Velog opens italics at any underscore, and looks for their end even inside code and math. */
export const stressMarks: Rule = {
  docs: {
    typed:
      '`snake_case` before code or math with an underscore; in a vault or a site, before any that could end italics',
    gets: 'An escaped underscore',
    example: 'Keep my_list in $p_{i}$',
    sent: 'Keep my\\_list in $p_{i}$',
  },
  stage: 'text',
  hint: /[a-z\d]_[a-z\d]/i,
  changes({ body, site, outline }) {
    const { runs, words } = readingIn(outline);
    return runs.flatMap(({ from, to }) => {
      const inWords = [...words.slice(from, to).matchAll(/(?<=[a-z\d])_(?=[a-z\d])/gi)];
      const ends = inWords.length > 0 ? [...body.slice(from, to).matchAll(/(?<=[^\s\\])_(?!\w)/g)] : [];
      const last = ends.findLast(({ index }) => site.tools.length > 0 || words[from + index] !== '_')?.index ?? -1;
      return inWords.filter(({ index }) => index < last).map(({ index }) => [insertion(from + index, '\\')]);
    });
  },
};

export const lineBackslashes: Rule = {
  docs: {
    typed: "In a vault or a site: `\\` at a line's end",
    gets: 'The line break alone',
    example: 'One.\\\nTwo',
    sent: 'One.\nTwo',
  },
  stage: 'text',
  hint: /\\$/m,
  changes({ site, outline }) {
    const { runs, words } = readingIn(outline);
    // kramdown's has two. `C:\Users\` is a path.
    const mark = uses(site, 'jekyll')
      ? /(?<![a-z]:\S{0,200}|\\)\\{1,2}(?=\n|$)/gi
      : /(?<![a-z]:\S{0,200}|\\)\\(?=\n|$)/gi;
    return (site.tools.length > 0 ? runs : []).flatMap(({ from, to }) =>
      Array.from(words.slice(from, to).matchAll(mark), ({ index, 0: { length } }) => [
        { from: from + index, to: from + index + length, text: '' },
      ]),
    );
  },
};

export const otherMarks: Rule = {
  docs: {
    typed: "In a vault or a site: `2 * 3 * 4`, an escaped bar in a table's code, a space in an address",
    gets: 'What that tool shows',
    example: '2 * 3 * 4',
    sent: '2 \\* 3 \\* 4',
  },
  stage: 'text',
  hint: /\*|\\\||\]\(http/,
  changes: (source) => (source.site.tools.length > 0 ? firstFixes(source, stars, tables, spacesInAddresses) : []),
};
