import { parser, Strikethrough } from '@lezer/markdown';
import { decodeHTMLAttribute, decodeHTMLStrict } from 'entities';
import GithubSlugger from 'github-slugger';
import { findMarkdownLinks, type Link } from './images/markdown-images';
import { percentDecoded } from './images/target';
import { applyEdits, type TextEdit } from './text';

export type { Link };

export const isRelative = (target: string) => !/^([a-z][a-z\d+.-]*:|[/#?]|$)/i.test(target);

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

/** Where a body links to. Images are not links. */
export const findLinks = (body: string, prose: string): Link[] => [
  ...findMarkdownLinks(body, prose),
  ...attributes(prose, /<a\s(?:[^<>]{0,500}?\s)?href\s*=\s*(?:"([^"<>]*)"|'([^'<>]*)')/gi),
  ...Array.from(prose.matchAll(/(?<=^|[\s<])https:\/\/velog\.io\/[^\s<>]*[^\s<>.,)]/gm), ({ 0: target, index }) => ({
    from: index,
    to: index + target.length,
    target,
  })),
];

const headingParser = parser.configure(Strikethrough);
const MARKUP = /^(HeaderMark|CodeMark|EmphasisMark|StrikethroughMark|LinkMark|LinkTitle)$/;

/** The ids that Velog gives a post's headings, and those that its HTML names. */
export function anchorsIn(body: string): Set<string> {
  const slugger = new GithubSlugger();
  const anchors = new Set<string>();
  headingParser.parse(body).iterate({
    enter({ name, from, to, node }) {
      if (!/^(ATX|Setext)Heading/.test(name)) return name !== 'Paragraph';
      const edits: TextEdit[] = [];
      node.cursor().iterate((part) => {
        const span = { from: part.from - from, to: part.to - from };
        if (MARKUP.test(part.name) || (part.name === 'URL' && part.node.parent?.name !== 'Autolink'))
          edits.push({ ...span, text: '' });
        else if (part.name === 'Entity')
          edits.push({ ...span, text: decodeHTMLStrict(body.slice(part.from, part.to)) });
      });
      anchors.add(slugger.slug(applyEdits(body.slice(from, to), edits).trim()));
      return false;
    },
  });
  for (const { target } of attributes(body, /\s(?:id|name)\s*=\s*(?:"([^"<>]*)"|'([^'<>]*)')/gi)) anchors.add(target);
  return new Set([...anchors].map((anchor) => anchor.normalize('NFC')));
}
