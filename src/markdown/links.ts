import { parser, Strikethrough } from '@lezer/markdown';
import { decodeHTMLAttribute, decodeHTMLStrict } from 'entities';
import GithubSlugger from 'github-slugger';
import { hideCode } from './code';
import { findComments } from './comments';
import { DIAGRAM_INFO } from './images/diagrams';
import { findMarkdownLinks } from './images/markdown-images';
import { applyEdits, blankOut, type TextEdit } from './text';

/** A body less its code and its comments, with every offset kept. */
export function proseOf(body: string): string {
  const { hidden } = hideCode(body, DIAGRAM_INFO);
  const comments = findComments(body, hidden);
  return blankOut(hidden, [...comments.html, ...comments.private], ' ');
}

const attributes = (prose: string, pattern: RegExp) =>
  Array.from(prose.matchAll(pattern), ({ index, 1: double, 2: single }) => ({
    from: index,
    target: decodeHTMLAttribute(double ?? single ?? '').trim(),
  }));

/** Where a body links to. Images are not links. */
export const findLinks = (body: string, prose: string): { from: number; target: string }[] => [
  ...findMarkdownLinks(body, prose),
  ...attributes(prose, /<a\s(?:[^<>]{0,500}?\s)?href\s*=\s*(?:"([^"<>]*)"|'([^'<>]*)')/gi),
  ...Array.from(prose.matchAll(/(?<=^|[\s<])https:\/\/velog\.io\/[^\s<>]*[^\s<>.,)]/gm), ({ 0: target, index }) => ({
    from: index,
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
