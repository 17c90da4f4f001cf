import { decodeHTMLStrict } from 'entities';
import { withoutComments } from '../hidden/comments';
import { findDefinitions, labelKey, pairBrackets, splitDestination } from '../destinations';
import { matchAt } from '../text';
import { isDiagramFile } from './diagrams';
import { hasSize, imageWriter, parseSize, sizeInAttributes, type ImageReference } from './reference';

const PICTURE_NAME = /\.(png|apng|jpe?g|jfif|gif|webp|svg|bmp|avif|hei[cf]|tiff?|ico)$/i;
const WIKI_EMBED = /!\[\[((?:[^\]\n]|\](?!\])){1,1000})\]\]/y;
const ATTRIBUTES = /\{:[^}\n]{0,500}\}|\{ ?(?:[.#][a-z]|(?:width|height|style)=)[^}\n]{0,500}\}/y;

/** Finds `![alt](path)`, `![alt][label]` and `![[name]]` in `prose`, which is `body` less its code and comments. */
export function findMarkdownImages(body: string, prose: string): ImageReference[] {
  const partner = pairBrackets(prose);
  const definitions = findDefinitions(body, prose);
  const found: ImageReference[] = [];
  const usedDefinitions = new Set<ImageReference>();
  let done = 0;
  for (const { 0: token, index: from } of prose.matchAll(/\\[^]|!\[/g)) {
    const altEnd = partner.get(from + 1);
    if (token !== '![' || from < done || altEnd === undefined) continue;
    const alt = body.slice(from + 2, altEnd);
    const tailEnd = partner.get(altEnd + 1);

    if (tailEnd !== undefined && prose[altEnd + 1] === '(') {
      const images = inlineImage(body, prose, { from, alt, open: altEnd + 1, close: tailEnd });
      found.push(...images);
      done = tailEnd;
      continue;
    }
    const embed = wikiEmbed(prose, from);
    if (embed) {
      found.push(embed);
      continue;
    }
    const label = tailEnd === undefined ? alt : body.slice(altEnd + 2, tailEnd) || alt;
    // In `Wow![^1]` it is a footnote.
    const definition = label.length < 1000 && !label.startsWith('^') ? definitions.get(labelKey(label)) : undefined;
    if (!definition) continue;
    const end = (tailEnd ?? altEnd) + 1;
    const attributes = matchAt(ATTRIBUTES, prose, end)?.[0];
    if (attributes !== undefined) {
      const span = { from, to: end + attributes.length };
      found.push({ ...definition, ...span, write: imageWriter(prose, span, plain(alt), sizeInAttributes(attributes)) });
    }
    usedDefinitions.add(definition);
  }
  return [...found, ...usedDefinitions];
}

function inlineImage(
  body: string,
  prose: string,
  { from, alt, open, close }: { from: number; alt: string; open: number; close: number },
): ImageReference[] {
  const { target, title, size: sizeInside } = splitDestination(body.slice(open + 1, close));
  if (target === '') return [];
  const attributes = matchAt(ATTRIBUTES, prose, close + 1)?.[0] ?? '';
  const span = { from, to: close + 1 + attributes.length };
  const bar = alt.lastIndexOf('|');
  const sizeInAlt = bar < 0 ? undefined : parseSize(alt.slice(bar + 1));
  const size = sizeInside ?? sizeInAlt ?? sizeInAttributes(attributes);
  // The alt text lies outside the span unless it must move, so that a comment inside it is still removed.
  const image: ImageReference =
    hasSize(size) || (alt === '' && isDiagramFile(target))
      ? { ...span, target, byName: false, write: imageWriter(prose, span, plainAlt(alt, sizeInAlt && bar), size) }
      : { from: open + 1, to: span.to, target, byName: false, write: (address) => `${address}${title})` };

  // `[![…](a.png)](a.png)` links to the same picture at full size.
  const link = `](${target})`;
  if (!prose.startsWith(link, span.to)) return [image];
  return [image, { from: span.to, to: span.to + link.length, target, byName: false, write: (to) => `](${to})` }];
}

const plain = (markdown: string) => decodeHTMLStrict(withoutComments(markdown).replace(/\\([!-/:-@[-`{-~])/g, '$1'));
const plainAlt = (alt: string, end: number | undefined) => plain(alt.slice(0, end).replace(/\\$/, ''));

function wikiEmbed(prose: string, from: number): ImageReference | undefined {
  const match = matchAt(WIKI_EMBED, prose, from);
  const [name = '', ...options] = match?.[1]?.split(/\\?\|/) ?? [];
  const target = name.replace(/(?<=\.\w{3,4})#.*/, '').trim();
  if (!match || !(PICTURE_NAME.test(target) || isDiagramFile(target))) return undefined;
  const size = parseSize(options.at(-1) ?? '');
  const alt = (size ? options.slice(0, -1) : options).join(' ').trim();
  const span = { from, to: from + match[0].length };
  return { ...span, target, byName: true, write: imageWriter(prose, span, withoutComments(alt), size ?? {}) };
}
