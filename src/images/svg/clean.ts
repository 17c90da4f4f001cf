import { cleanCss, cleanValue, withFallback, type Styling } from './css';
import { NAMESPACES, type Tag } from './tree';

const names = (list: string) => new Set(list.split(/\s+/));

/** All that draws. So there is no script, animation, metadata or editor's own element. */
const SVG_TAGS = names(`svg g a defs symbol use switch style image foreignObject text tspan textPath
  path rect circle ellipse line polyline polygon marker pattern mask clipPath linearGradient radialGradient stop filter`);
const FILTER_PART = /^fe[A-Z][A-Za-z]+$/;
const HTML_TAGS = names(`div span p br hr b strong i em u s strike del ins sub sup small big font a code pre tt kbd mark
  center blockquote h1 h2 h3 h4 h5 h6 ul ol li dl dt dd table thead tbody tfoot tr th td caption col colgroup img style`);
/** Any other HTML element stays as a plain box around its words. */
const UNSHOWN_HTML = names('script noscript template head title iframe object embed video audio canvas link meta base');
const PLAIN_NAME = /^[A-Za-z][\w-]*$/;
/** `content` is where draw.io keeps the source of a diagram. */
const UNUSED_ATTRIBUTE = /^(on.*|content|xmlns|srcset|background|poster|ping|target|alt|title|aria-.*)$/i;

/** Only what draws, with no address but those of pictures, which the reader goes on to judge. */
export function cleanTag(tag: Tag, styling: Styling): Tag | undefined {
  const name = keptName(tag);
  if (name === undefined) return undefined;
  const children =
    name === 'style'
      ? [cleanCss(tag.children.filter((child) => typeof child === 'string').join(''), styling)]
      : tag.children.flatMap((child) => (typeof child === 'string' ? child : (cleanTag(child, styling) ?? [])));
  return { ...tag, name, attributes: cleanAttributes(tag, styling), children };
}

function keptName({ name, namespace }: Tag): string | undefined {
  if (namespace === NAMESPACES.svg) return SVG_TAGS.has(name) || FILTER_PART.test(name) ? name : undefined;
  if (namespace === NAMESPACES.math) return /^(m[a-z]+|semantics)$/.test(name) ? name : undefined;
  if (namespace !== NAMESPACES.html || UNSHOWN_HTML.has(name.toLowerCase())) return undefined;
  return HTML_TAGS.has(name.toLowerCase()) ? name.toLowerCase() : 'div';
}

/** The attribute that holds a tag's picture, if it shows one. */
export const pictureAttributeOf = ({ name }: Tag) =>
  name === 'img' ? 'src' : name === 'image' || name === 'feImage' ? 'href' : undefined;

function cleanAttributes(tag: Tag, styling: Styling): Tag['attributes'] {
  const kept: Tag['attributes'] = new Map();
  for (const [typed, value] of tag.attributes) {
    const key = typed.endsWith(':href') ? 'href' : typed;
    if (key === 'href' || key === 'src') {
      if (key === pictureAttributeOf(tag) || value.trim().startsWith('#')) kept.set(key, value.trim());
    } else if (key === 'style') kept.set(key, cleanCss(value, styling));
    else if (key === 'font-family' || key === 'face') kept.set(key, withFallback(value, styling));
    else if (key === 'xml:space' || (PLAIN_NAME.test(key) && !UNUSED_ATTRIBUTE.test(key)))
      kept.set(key, cleanValue(value, styling));
  }
  return kept;
}
