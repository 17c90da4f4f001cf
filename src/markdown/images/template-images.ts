import { withoutComments } from '../hidden/comments';
import { uses, type Site } from '../site';
import { findTemplateTags, standsAlone } from '../tags/find';
import { attributeOf, isAddress, wholeOf, type TemplateTag } from '../tags/tag';
import { matchAt } from '../text';
import { imageWriter, isPictureName, sizeInAttributes, type ImageReference } from './reference';

const PICTURE_TAG = /img|image|^fig|figure|^pic$|picture|photo|screenshot|zoom|lightbox|fancybox/;
/** These take a picture among other things, or stand for an address. */
const OTHER_TAG =
  /^(link|assetlink|assetpath|ref|relref|assign|capture|if|elsif|unless|for)$|card|video|bookmark|button/;
const SOURCES = [
  'src',
  'imagepath',
  'image_path',
  'image',
  'img',
  'path',
  'file',
  'filename',
  'url',
  'source',
  'name',
  'link',
];
const LONGEST_CAPTION = 1_000;

const isSource = (text: string) => isPictureName(text.replace(/[?#].*/, ''));

function sourceOf(tag: TemplateTag): string | undefined {
  if (tag.isClosing || OTHER_TAG.test(tag.name) || (tag.isHtml && tag.name !== 'img')) return undefined;
  const given = [...SOURCES.flatMap((name) => tag.attributes.get(name) ?? []), ...tag.values];
  const pictures = given.filter(isSource);
  if (PICTURE_TAG.test(tag.name))
    return (
      tag.attributes.get('src') ||
      (tag.values.filter(isSource).length > 1
        ? undefined
        : (pictures[0] ?? given.find(isAddress) ?? [...tag.attributes.values()].find(isSource)))
    );
  // Under any other name it is a picture only if it says nothing else.
  const isPlain = [...tag.attributes.keys()].every(
    (name) => SOURCES.includes(name) || /alt|caption|title|width|height|size|class|align|style/.test(name),
  );
  return isPlain && !tag.closer && given.length > 0 && given[0] === pictures[0] && pictures.length === 1
    ? pictures[0]
    : undefined;
}

/** Hexo's order is `[class] path [width] [height] [title [alt]]`, and others give a caption after the path. */
function unnamedParts(tag: TemplateTag, source: string) {
  const after = tag.values.includes(source) ? tag.values.slice(tag.values.indexOf(source) + 1) : [];
  const numbers = after.filter((value, index) => index < 2 && /^\d{1,5}(%|px)?$/.test(value));
  const words = after.slice(numbers.length).filter((value) => !/^(Fit|Fill|Resize|Crop|\d*x\d*)$/.test(value));
  const quoted = Array.from(words.join(' ').matchAll(/["']([^"']*)["']/g), ([, text]) => text);
  return {
    alt: quoted.at(-1) ?? words.join(' '),
    size: numbers.map((value, index) => `${'wh'.charAt(index)}=${value}`).join(' '),
  };
}

/** Shortcodes, Liquid tags and components that are plainly a picture. `prose` is `body` less its code and comments. */
export function findTemplateImages(body: string, prose: string, site: Site): ImageReference[] {
  const isMdx = uses(site, 'mdx') || /^import\s/m.test(prose);
  return findTemplateTags(body, prose).flatMap((tag): ImageReference | [] => {
    const target = sourceOf(tag)?.trim();
    if (!target) return [];
    const inside = tag.closer ? body.slice(tag.to, tag.closer.from).trim() : '';
    const isMeant =
      tag.syntax === 'jsx'
        ? isMdx && (!tag.isHtml || [...tag.expressions.keys()].some((name) => name !== 'src') || !isRequired(tag))
        : tag.name === 'figure' || site.tools.length > 0 || standsAlone(prose, wholeOf(tag));
    const isInAddress = matchAt(/(?<=\]\(|=["'])/y, prose, tag.from) !== null;
    if (!isMeant || isInAddress || inside.length > LONGEST_CAPTION || /!\[|<img|\{[{%]/.test(inside)) return [];
    const text = (...names: string[]) => withoutComments(attributeOf(tag, ...names) ?? '');
    const [span, unnamed] = [wholeOf(tag), unnamedParts(tag, target)];
    const sizes = ['width', 'height', 'w', 'h'].flatMap((name) =>
      tag.attributes.has(name) ? `${name}=${text(name)}` : [],
    );
    const size = sizeInAttributes([...sizes, text('style'), tag.expressions.get('style'), unnamed.size].join(' '));
    const write = imageWriter(prose, span, text('alt', 'description') || withoutComments(unnamed.alt), size);
    const caption = [tag.isHtml ? '' : text('title'), text('caption'), text('attr'), withoutComments(inside)]
      .filter(Boolean)
      .join(' ');
    const isDialect =
      !(tag.syntax === 'shortcode' && tag.name === 'figure' && tag.attributes.has('src')) &&
      !(tag.isHtml && isRequired(tag));
    return {
      ...span,
      target,
      byName: false,
      isDialect,
      write: (address) => write(address) + (caption && `\n\n${caption}`),
    };
  });
}

/** `<img>` with a plain or a required source is read as HTML, unless its other attributes are JSX. */
const isRequired = ({ expressions }: TemplateTag) => /^require\(/.test(expressions.get('src') ?? 'require(');
