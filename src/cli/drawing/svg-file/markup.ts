import { runsOf } from '../mermaid/text';
import { ROOT_STYLE, styleOf, type InheritedStyle } from '../../../diagram/mermaid/svg/text-style';
import type { SvgElement } from '../../../diagram/mermaid/svg/tree';
import { element, escaped, type Attributes } from '../svg';
import type { Typesetter } from '../typesetter';
import { withStylesApplied } from './cascade';
import { embeddedFonts, familiesIn, type EmbeddedFont } from './embedded-fonts';
import { labelMarkup } from './label';

export interface ForResvg {
  markup: string;
  fonts: EmbeddedFont[];
  /** It has a part that only a browser can draw. */
  needsBrowser: boolean;
}

interface Inherited {
  style: InheritedStyle;
  colour: string;
  /** The embedded fonts that its text asks for. */
  fonts: EmbeddedFont[];
}

const INNER_SVG = 'data:image/svg+xml;base64,';
const BEYOND_TEXT = /^(table|img|svg|math)$/;

const partsOf = ({ children }: SvgElement) => children.filter((child) => typeof child !== 'string');
const holds = (node: SvgElement, test: (node: SvgElement) => boolean): boolean =>
  test(node) || partsOf(node).some((part) => holds(part, test));
const textIn = ({ children }: SvgElement): string =>
  children.map((child) => (typeof child === 'string' ? child : textIn(child))).join('');
const isBeyondText = (label: SvgElement) => holds(label, ({ name }) => BEYOND_TEXT.test(name));

/** Rewrites a cleaned SVG into what resvg understands. resvg sets no text in an SVG that is `isInner` to another. */
export function forResvg(svg: string, typesetter: Typesetter, isInner = false): ForResvg {
  const { root, faces } = withStylesApplied(svg);
  const fonts = embeddedFonts(faces);
  const pictureSymbols = new Map(pictureSymbolsIn(root));
  let needsBrowser = false;

  function pictureOf(address: string): string {
    needsBrowser ||= address.startsWith('data:image/webp');
    if (!address.startsWith(INNER_SVG)) return address;
    const inner = forResvg(Buffer.from(address.slice(INNER_SVG.length), 'base64').toString(), typesetter, true);
    needsBrowser ||= inner.needsBrowser;
    return INNER_SVG + Buffer.from(inner.markup).toString('base64');
  }

  function write(node: SvgElement | string, outer: Inherited): string {
    if (typeof node === 'string') return escaped(node);
    const { name, attributes: own } = node;
    if (own.display === 'none' && name !== 'svg') return '';
    const asked = own['font-family'] === undefined ? undefined : familiesIn(own['font-family']);
    const inherited = {
      style: styleOf(own, outer.style),
      colour: own.color ?? outer.colour,
      fonts: asked?.flatMap((family) => fonts.filter(({ alias }) => alias === family)) ?? outer.fonts,
    };
    if (name === 'foreignObject') {
      needsBrowser ||= isBeyondText(node);
      return labelMarkup(node, outer.style, outer.colour, typesetter);
    }
    const attributes = attributesFor(node, asked && inherited.fonts);
    if (own.href !== undefined) attributes.href = pictureOf(own.href);
    if (name === 'text' && (isInner || needsOutlines(node, inherited, typesetter)))
      return element('g', attributes, outlinesOf(node, inherited.style, typesetter));
    const symbol = name === 'use' ? pictureSymbols.get(own.href ?? '') : undefined;
    if (symbol && own.width && own.height) {
      const sized = { ...symbol.attributes, x: own.x, y: own.y, width: own.width, height: own.height };
      return element('g', { ...attributes, href: undefined }, write({ ...symbol, attributes: sized }, inherited));
    }
    const children = name === 'switch' ? chosenIn(node) : node.children;
    const inside = children.map((child) => write(child, inherited)).join('');
    if (node !== root) return element(name === 'switch' ? 'g' : name, attributes, inside);
    // Excalidraw's dark mode is a filter on the root, where resvg takes neither that nor a background.
    const { filter, 'background-color': fill, ...rest } = attributes;
    const [x, y, width = '100%', height = '100%'] = own.viewBox?.trim().split(/[\s,]+/) ?? [];
    const ground = fill === undefined ? '' : element('rect', { x, y, width, height, fill, stroke: 'none' });
    return element(name, rest, element('g', { filter }, ground + inside));
  }

  const markup = write(root, { style: ROOT_STYLE, colour: '#000', fonts: [] });
  return { markup, fonts, needsBrowser };
}

/** Excalidraw's pictures, by their address. Each fills whatever uses it, and resvg would have it fill the page. */
function pictureSymbolsIn(node: SvgElement): [string, SvgElement][] {
  const [first, ...others] = partsOf(node);
  const { id, viewBox } = node.attributes;
  if (node.name !== 'symbol') return partsOf(node).flatMap(pictureSymbolsIn);
  const fills = first?.name === 'image' && first.attributes.width === '100%' && others.length === 0;
  return fills && id && !viewBox ? [[`#${id}`, first]] : [];
}

function attributesFor({ name, attributes }: SvgElement, fonts: EmbeddedFont[] | undefined): Attributes {
  const { 'mix-blend-mode': blend, 'white-space': spaces } = attributes;
  const families = fonts && [...new Set(fonts.map(({ family }) => `'${family.replaceAll("'", '')}'`)), 'Pretendard'];
  return {
    ...attributes,
    ...{ requiredFeatures: undefined, 'font-family': families?.join(', ') },
    style: blend && `mix-blend-mode:${blend}`,
    'xml:space': name === 'text' && spaces?.startsWith('pre') ? 'preserve' : attributes['xml:space'],
  };
}

/** As a browser chooses, which passes over draw.io's "Text is not SVG" link. */
function chosenIn(choice: SvgElement): SvgElement[] {
  const [first, next] = partsOf(choice).filter(
    ({ attributes: { requiredExtensions = 'xhtml', systemLanguage = 'en' } }) =>
      requiredExtensions.endsWith('xhtml') && /\ben\b/.test(systemLanguage),
  );
  if (!first) return [];
  // draw.io can write a picture of each label as its stand-in.
  return [first.name === 'foreignObject' && next?.name === 'image' && isBeyondText(first) ? next : first];
}

/** resvg has no colour emoji and cannot slant a font. Outlines are also how a letter that no font has is found. */
function needsOutlines(text: SvgElement, { style, fonts }: Inherited, typesetter: Typesetter): boolean {
  const signs = typesetter.fonts.signsOf(textIn(text).replace(/\s+/g, ' '));
  if (signs.some((sign) => 'emoji' in sign || ('lacking' in sign && fonts.length === 0))) return true;
  const isPlacedByLetter = holds(
    text,
    ({ name, attributes: { x, y, dx, dy, rotate, textLength } }) =>
      name === 'textPath' || (rotate ?? textLength) !== undefined || /[\s,%]/.test([x, y, dx, dy].join('')),
  );
  const isSlanted = style.isItalic === true || holds(text, ({ attributes }) => attributes['font-style'] === 'italic');
  return isSlanted && !isPlacedByLetter && fonts.length === 0;
}

const outlinesOf = (text: SvgElement, style: InheritedStyle, typesetter: Typesetter) =>
  runsOf(text, style, typesetter)
    .map(({ outline, pictures, looks }) => element('path', { ...looks, d: outline }) + pictures)
    .join('');
