import { lengthOf, styleOf, type InheritedStyle } from '../../../diagram/mermaid/svg/text-style';
import type { SvgElement } from '../../../diagram/mermaid/svg/tree';

export interface LabelStyle extends InheritedStyle {
  colour: string;
  ground?: string;
  /** The share of a line's spare room that lies before it. */
  align: number;
  /** In em. */
  leading: number;
  wraps: boolean;
  breaksWords: boolean;
  /** Upward, in pixels. */
  rise: number;
}

export interface Word {
  text: string;
  style: LabelStyle;
}

/** The words between two forced breaks. */
export interface Paragraph {
  words: Word[];
  style: LabelStyle;
  /** The room above it, in pixels. */
  gap: number;
}

type Values = SvgElement['attributes'];

const BLOCK = /^(div|p|h\d|ul|ol|li|dl|dt|dd|pre|hr|center|blockquote)$/;
const heading = (size: string): Values => ({ 'font-size': size, 'font-weight': 'bold', margin: '0.7em' });
/** As a browser styles them. */
const DEFAULTS: Record<string, Values | undefined> = {
  ...{ b: { 'font-weight': 'bold' }, strong: { 'font-weight': 'bold' } },
  ...{ i: { 'font-style': 'italic' }, em: { 'font-style': 'italic' } },
  ...{ u: { 'text-decoration': 'underline' }, s: { 'text-decoration': 'line-through' } },
  ...{ strike: { 'text-decoration': 'line-through' }, sub: { 'font-size': '0.83em' }, sup: { 'font-size': '0.83em' } },
  ...{ h1: heading('2em'), h2: heading('1.5em'), h3: heading('1.17em'), h4: heading('1em'), p: { margin: '1em' } },
  ...{ center: { 'text-align': 'center' }, pre: { 'white-space': 'pre' } },
};
const RISES: Record<string, number | undefined> = { sup: 0.35, sub: -0.2 };
const FONT_SIZES = ['10px', '13px', '16px', '18px', '24px', '32px', '48px'];
/** A line can end after a space or a hyphen, and on either side of a Korean, Chinese or Japanese letter. */
const WORD =
  /\n|[ \t]+|[\p{sc=Hangul}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}][.,!?)]*|[^ \t\n\p{sc=Hangul}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}-]+-?|-/gu;

/** The share of the spare room that an alignment such as `unsafe center` leaves before a thing. */
export const shareOf = (alignment: string | undefined) =>
  alignment === undefined ? undefined : /center/.test(alignment) ? 0.5 : /end|right/.test(alignment) ? 1 : 0;

function labelStyleOf(name: string, values: Values, parent: LabelStyle): LabelStyle {
  const text = styleOf(values, parent);
  const { 'white-space': spaces, 'line-height': leading = '', 'background-color': ground } = values;
  const breaks = [values['overflow-wrap'], values['word-wrap'], values['word-break']].join();
  return {
    ...text,
    keepsSpaces: spaces === undefined ? parent.keepsSpaces : /^(pre|break)/.test(spaces),
    colour: values.color ?? parent.colour,
    ground: ground === undefined || ground === '#00000000' ? parent.ground : ground,
    align: shareOf(values['text-align'] ?? values.align) ?? parent.align,
    leading: Number(leading) || (lengthOf(leading, text.px) ?? 0) / text.px || parent.leading,
    wraps: spaces === undefined ? parent.wraps : !/^(nowrap|pre)$/.test(spaces),
    breaksWords: parent.breaksWords || /break-|anywhere/.test(breaks),
    rise: parent.rise + parent.px * (RISES[name] ?? 0),
  };
}

/** The text of an HTML label, as words that carry their styles. */
export function paragraphsOf(label: SvgElement, outer: InheritedStyle, colour: string): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  let [current, gap]: [Paragraph | undefined, number] = [undefined, 0];
  const open = (style: LabelStyle) => {
    if (!current) paragraphs.push((current = { words: [], style, gap }));
    gap = 0;
    return current;
  };
  const endLine = (style: LabelStyle) => {
    open(style);
    current = undefined;
  };

  function add(text: string, style: LabelStyle, block: LabelStyle): void {
    for (const word of (style.keepsSpaces ? text : text.replace(/[ \t\r\n]+/g, ' ')).match(WORD) ?? []) {
      if (word === '\n') endLine(block);
      else if (word !== ' ' || style.keepsSpaces || (current?.words.at(-1)?.text ?? ' ') !== ' ')
        open(block).words.push({ text: word, style });
    }
  }

  function visit({ name, attributes, children }: SvgElement, parent: LabelStyle, block: LabelStyle, marker = ''): void {
    const size = name === 'font' ? FONT_SIZES[Number(attributes.size) - 1] : undefined;
    const values: Values = { ...DEFAULTS[name], ...(size && { 'font-size': size }), ...attributes };
    if (values.display === 'none' || values.visibility === 'hidden') return;
    if (name === 'br') {
      endLine(block);
      return;
    }
    const style = labelStyleOf(name, values, parent);
    const isBlock = BLOCK.test(name) && values.display !== 'inline';
    const edge = (side: string) => {
      if (!isBlock) return;
      current = undefined;
      gap = Math.max(gap, lengthOf(values[`margin-${side}`] ?? values.margin?.split(' ')[0], style.px) ?? 0);
    };
    edge('top');
    add(marker, style, style);
    let items = 0;
    for (const child of children) {
      if (typeof child === 'string') add(child, style, isBlock ? style : block);
      else
        visit(child, style, isBlock ? style : block, child.name !== 'li' ? '' : name === 'ol' ? `${++items}. ` : '• ');
    }
    edge('bottom');
  }

  const style = { ...outer, colour, align: 0, leading: 1.2, wraps: true, breaksWords: false, rise: 0 };
  visit(label, style, style);
  return paragraphs;
}
