import { unlinking } from '../checks/anchors';
import { bolding, HIGHLIGHT } from '../checks/signs';
import { readingIn } from '../checks/reading';
import { MARKDOWN_ENDING } from '../file-names';
import { asFragment, findLinks, headingId, isRelative } from '../links';
import { memoized } from '../memoized';
import { wikiLinks, type NamedLink } from '../named-links';
import { uses } from '../site';
import { matchAt, outside } from '../text';
import { insertion } from '../translate/pass';
import { lineRemoval, linkTo } from './writing';
import type { Dialect, Rule, Source } from './rule';

/** The specification of JavaScript and the attributes of C++ are written in double brackets too. */
const OF_LANGUAGES =
  /^(Prototype|Call|Construct|Environment|OuterEnv|Scopes|HomeObject|Writable|Enumerable|Configurable|Extensible|Promise[A-Z]\w+|(String|Number|Boolean)Data|This(Value|Mode)|Bound[A-Z]\w+|[GS]etPrototypeOf|nodiscard|deprecated|fallthrough|maybe_unused|noreturn|(un)?likely|_?TOC_?|toc)$/;

const hasNotes = memoized((links: Source['links']) => [...links.keys()].some((target) => target.startsWith('[[')));

/** Whether double brackets are a link, and not a nested list, a test of the shell or a programmer's term. */
export function isWikiLink(link: NamedLink, { body, site, links }: Pick<Source, 'body' | 'site' | 'links'>): boolean {
  const { name, heading, words, isEmbed, from } = link;
  if (links.has(link.target)) return true;
  const inside = body.slice(from + 2, link.to - 2);
  const isVault = uses(site, 'obsidian');
  const isPath = /^\s*[\p{L}\d][^\s$"']*\/\S/u.test(inside) && !/^[\d\s/]*$/.test(inside);
  if (isVault && (isPath || /^(19|20)\d\d$/.test(inside))) return true;
  const isData = /^[\d\s,.*+-]*$|^\s.*\s$|^["':]|\],\s*\[/.test(inside) && !/^\d{4}-\d\d-\d\d$/.test(name);
  const isList =
    /^[^\s,|]{1,12}(, ?[^\s,|]{1,12})+$/.test(inside) && !(isVault && /[A-Z]\w|\p{sc=Hangul}{2}/u.test(inside));
  if (
    isData ||
    isList ||
    OF_LANGUAGES.test(inside) ||
    (/[\w\]]/.test(body.charAt(from - 1)) && !isEmbed && !/[가-힣]/.test(inside))
  )
    return false;
  const linksNotes = isVault || hasNotes(links);
  return (
    linksNotes || isEmbed === true || heading !== '' || words !== undefined || /[가-힣/]|[a-z][ -][a-z]/i.test(name)
  );
}

/** Never the folders, which say how the vault is laid out. */
export function wordsOf({ name, heading, words, isEmbed }: NamedLink): string {
  if (words && !(isEmbed && /^\d+(x\d+)?$/.test(words))) return words;
  // `TCP/IP` is a name.
  const title = (/^[A-Z]{1,4}\/[A-Z]{1,4}$/.test(name) ? name : name.replace(/^.*[\\/](?=.)|\/$/g, ''))
    .replace(/(?<![\p{L}\d])_|_(?![\p{L}\d])|\*/gu, '\\$&')
    .replace(MARKDOWN_ENDING, '')
    .replace(/\.excalidraw$/, '');
  return [title, heading.startsWith('^') ? '' : heading].filter(Boolean).join(' > ');
}

const links: Rule = {
  docs: {
    typed: '`[[note]]`, `[[note|alias]]`, `[[note#heading]]`, `[[#heading]]`, `![[note]]`',
    gets: "A link if the note's post is public, and otherwise the words alone. Never its folders or its text",
    example: 'See [[cs/heap|heaps]], [[cs/tree]] and [[#Set up]].',
    sent: 'See heaps, tree and [Set up](#set-up).',
  },
  stage: 'tags',
  hint: /\[\[/,
  changes: (source) =>
    outside(readingIn(source.outline).inlineMath, wikiLinks(source.body, source.prose)).flatMap((link) => {
      const words = wordsOf(link);
      if (!words || !isWikiLink(link, source)) return [];
      const here = link.name === '' && !link.heading.startsWith('^') ? asFragment(headingId(link.heading)) : '';
      const address = here || source.links.get(link.target);
      // A name such as "1. Intro" would start a list.
      const startsBlock = matchAt(/(?<=^[ \t>]{0,80}(?:(?:[-*+]|\d{1,9}\.) )?)/my, source.body, link.from);
      const plain = startsBlock ? words.replace(/^(\d+)(?=[.)] )|^(?=[-+#>])/, '$1\\') : words;
      return [[{ from: link.from, to: link.to, text: address ? linkTo(address, words) : plain }]];
    }),
};

/** Obsidian also marks text with `=` in it, or a space at its end. */
const IN_VAULT =
  /(?<![=!<>\w\\])==(?![\s=>]|[와과은는을를로]\s)((?:[^=\n]|=(?!=)|\n(?=[\p{L}\d])(?!\d+\.)){1,500}?)(?<![<!\\])==(?!=)(?<!\s==(?=\s\S))/gu;

const highlights: Rule = {
  docs: {
    typed: '`==highlight==`',
    gets: 'Bold',
    example: 'It is ==slow==, if a == b.',
    sent: 'It is **slow**, if a == b.',
  },
  stage: 'text',
  hint: /==/,
  changes({ outline, site }) {
    const reading = readingIn(outline);
    const isVault = uses(site, 'obsidian');
    // In `값==1 또는 키==값` they are operators.
    const isSure = ({ index, 1: marked = '' }: RegExpExecArray) =>
      !/\p{L}/u.test(reading.words.charAt(index - 1)) || (isVault && /^\P{ASCII}/u.test(marked));
    return [...reading.words.matchAll(isVault ? IN_VAULT : HIGHLIGHT)]
      .filter(isSure)
      .map((match) => bolding(reading, match));
  },
};

const blockIds: Rule = {
  docs: { typed: '`^block-id`', gets: 'Nothing', example: 'Ship often. ^k3f9a1', sent: 'Ship often.' },
  stage: 'text',
  hint: /\^[\w-]+[ \t]*$/m,
  changes: ({ outline, body, site }) =>
    Array.from(
      readingIn(outline).words.matchAll(
        /(?:(?<=\S)[ \t]{1,9}|(?<=^[ \t>]{0,40})|(?<=[.?!다요)]))\^([a-z\d-]{1,60})[ \t]*$/gim,
      ),
    ).flatMap(({ index: from, 0: whole, 1: id = '' }) => {
      // Obsidian makes ids of six letters and digits. `x ^2` is a power, and `^C` a key.
      const mayBeWord = /^[a-z]+$/i.test(id) && matchAt(/(?<=^[ \t>]{0,40}|[.?!다요])/my, body, from) === null;
      const isId =
        /^(?=.*\d)(?=.*[a-z])[a-z\d]{6}$/.test(id) ||
        (uses(site, 'obsidian') && /^(?!\d{1,5}$|-).{3}/.test(id) && (!mayBeWord || id.length === 6));
      return isId ? [[lineRemoval(body, { from, to: from + whole.length })]] : [];
    }),
};

const INLINE_NOTE =
  /(?<![\\[/'"(|])\^\[((?:[^[\]\n]|\[(?:[^[\]\n]|\[[^[\]\n]{0,200}\]){0,300}\]){1,2000})\](?![+*?{$([])/g;

const inlineNotes: Rule = {
  docs: {
    typed: '`^[inline note]`',
    gets: 'A footnote',
    example: 'Fast^[On my laptop].',
    sent: 'Fast<a href="#fn-1">\\[1\\]</a>.\n\n---\n\n1. <span id="fn-1"></span>On my laptop',
  },
  stage: 'layout',
  hint: /\^\[/,
  changes({ outline, body, site }) {
    const notes = [...readingIn(outline).words.matchAll(INLINE_NOTE)].filter(({ 1: text = '', index }) => {
      const isPattern = /^\^|^(?:\S-\S|\\.|[^\p{L}\d])+$/u.test(text) && !/\p{Cc}/u.test(text);
      return (
        !isPattern &&
        ((uses(site, 'obsidian') && /\S/.test(body.charAt(index - 1))) || /[\p{sc=Hangul}\s\p{Cc}]/u.test(text))
      );
    });
    return notes.map(({ index: from, 0: { length } }, index) => {
      const label = `[^inline-${index + 1}]`;
      const gap = index > 0 ? '' : body.endsWith('\n') ? '\n' : '\n\n';
      return [
        { from, to: from + length, text: label },
        insertion(body.length, `${gap}${label}: ${body.slice(from + 2, from + length - 1)}\n`),
      ];
    });
  },
};

const fileLinks: Rule = {
  docs: {
    typed: 'In a vault: `[words](folder/note.md)` to a note that is not on Velog, and any `obsidian:` link',
    gets: 'The words',
    example: 'See [this](work/plan.md) and [that](obsidian://open?vault=work).',
    sent: 'See this and that.',
  },
  stage: 'text',
  hint: /\.md|obsidian:/,
  changes: ({ body, prose, site, links: addresses }) =>
    findLinks(body, prose).flatMap((link) => {
      const { target } = link;
      const isNote = uses(site, 'obsidian') && isRelative(target) && MARKDOWN_ENDING.test(target.replace(/#.*/, ''));
      const [whole] =
        ((isNote && !addresses.get(target)) || target.startsWith('obsidian:') ? unlinking(body, link)?.edits : []) ??
        [];
      return whole
        ? [
            [
              { from: whole.from, to: whole.from + 1, text: '' },
              { from: whole.from + 1 + whole.text.length, to: whole.to, text: '' },
            ],
          ]
        : [];
    }),
};

export const obsidian: Dialect = {
  name: 'Obsidian',
  site: { tools: ['obsidian'] },
  rules: [links, fileLinks, highlights, blockIds, inlineNotes],
};
