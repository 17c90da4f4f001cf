import { parser, Strikethrough } from '@lezer/markdown';
import { decodeHTMLAttribute, decodeHTMLStrict } from 'entities';
import GithubSlugger from 'github-slugger';
import { findDefinitions, pairBrackets, splitDestination } from './destinations';
import { percentDecoded } from './images/target';
import { HEADINGS } from './blocks';
import { outlineOf } from './outline';
import { applyEdits, type Span, type TextEdit } from './text';

export const isRelative = (target: string) => !/^([a-z][a-z\d+.-]*:|[/#?]|$)/i.test(target);

/** A path from the root that is none of Velog's own. */
export const isOtherSite = (target: string) =>
  /^\/(?![/@?#]|%40|$|(?:tags|search|trending|recent|feed|write|lists|policy|saves|setting)\b)/.test(target);

/** The heading that a link names, less a browser's text fragment. */
export const fragmentOf = (target: string) =>
  percentDecoded(/#(.*?)(?::~:.*)?$/.exec(target)?.[1] ?? '').normalize('NFC');

/** Obsidian names a heading by its words, and others by an id, which this leaves as it is. */
export const headingId = (words: string) => new GithubSlugger().slug(words);

const attributes = (prose: string, pattern: RegExp) =>
  Array.from(prose.matchAll(pattern), ({ index, 0: whole, 1: double, 2: single }): Link => {
    const [typed, to] = [double ?? single ?? '', index + whole.length - 1];
    return { from: to - typed.length, to, target: decodeHTMLAttribute(typed).trim() };
  });

/** Where a body links to. Images are not links, and a template's address is found by `findNamedLinks`. */
export const findLinks = (body: string, prose: string): Link[] =>
  findAllLinks(body, prose).filter(({ target }) => !/^\{[{%]/.test(target));

const findAllLinks = (body: string, prose: string): Link[] => [
  ...findMarkdownLinks(body, prose),
  ...attributes(prose, /<a\s(?:[^<>]{0,500}?\s)?href\s*=\s*(?:"([^"<>]*)"|'([^'<>]*)')/gi),
  ...Array.from(prose.matchAll(/(?<=^|[\s<])https:\/\/velog\.io\/[^\s<>]*[^\s<>.,)]/gm), ({ 0: target, index }) => ({
    from: index,
    to: index + target.length,
    target,
  })),
];

const headingParser = parser.configure(Strikethrough);
const LONGEST_HEADING = 2_000;
const MARKUP = /^(HeaderMark|CodeMark|EmphasisMark|StrikethroughMark|LinkMark|LinkTitle)$/;

/** The ids that Velog gives these headings, which are all of a post's, in order. */
export function idsOfHeadings(headings: readonly string[]): string[] {
  const slugger = new GithubSlugger();
  return headings.map((heading) => {
    // One at a time, since this parser is slow on a paragraph of many links.
    const text = heading.slice(0, LONGEST_HEADING);
    if (!/[*_`~[&<\n]|#\s*$/.test(text)) return slugger.slug(text.replace(/^#+/, '').trim());
    const edits: TextEdit[] = [];
    headingParser.parse(text).iterate({
      enter({ name, from, to, node }) {
        if (MARKUP.test(name) || (name === 'URL' && node.parent?.name !== 'Autolink'))
          edits.push({ from, to, text: '' });
        else if (name === 'Entity') edits.push({ from, to, text: decodeHTMLStrict(text.slice(from, to)) });
      },
    });
    return slugger.slug(applyEdits(text, edits).trim());
  });
}

/** The ids that Velog gives a post's headings, and those that its HTML names. */
export function anchorsIn(body: string): Set<string> {
  const { blocks, prose } = outlineOf(body);
  const ofHeadings = idsOfHeadings(blocks(...HEADINGS).map(({ from, to }) => body.slice(from, to)));
  const named = attributes(prose, /\s(?:id|name)\s*=\s*(?:"([^"<>]*)"|'([^'<>]*)')/gi).map(({ target }) => target);
  return new Set([...ofHeadings, ...named].map((anchor) => anchor.normalize('NFC')));
}

/** An id as it stands after `#` in an address. */
export const asFragment = (id: string) => id && `#${id.replace(/[^\p{L}\p{N}_-]+/gu, encodeURIComponent)}`;

/** Where a link leads. The span is that of the target as it is typed. */
export interface Link extends Span {
  target: string;
}

/** The targets of `[text](target)`, and of the definitions of labels. */
function findMarkdownLinks(body: string, prose: string): Link[] {
  const linkIn = ({ from, to }: Span): Link => {
    const typed = body.slice(from, to);
    const { target } = splitDestination(typed);
    const start = from + typed.indexOf(target);
    return { from: start, to: start + target.length, target };
  };
  const partner = pairBrackets(prose);
  const inline = [...partner].flatMap(([open, close]) => {
    const end =
      prose[open] === '[' &&
      // Zenn's embeds start with `@`.
      !/^[!@]$/.test(prose.charAt(open - 1)) &&
      prose[open + 1] !== '^' &&
      prose[close + 1] === '(' &&
      partner.get(close + 1);
    return end && end - close < 5_000 ? linkIn({ from: close + 2, to: end }) : [];
  });
  // "[Note]: some words" is prose, and "[^1]: …" a footnote.
  const defined = [...findDefinitions(body, prose)].filter(
    ([label, { target }]) => !label.startsWith('^') && !/\s/.test(target),
  );
  return [...inline, ...defined.map(([, definition]) => linkIn(definition))];
}
