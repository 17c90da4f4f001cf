export const NAMESPACES = {
  svg: 'http://www.w3.org/2000/svg',
  html: 'http://www.w3.org/1999/xhtml',
  math: 'http://www.w3.org/1998/Math/MathML',
} as const;

export interface Tag {
  /** Without its prefix. */
  name: string;
  namespace: string;
  attributes: Map<string, string>;
  children: (Tag | string)[];
}

export const tagsIn = ({ children }: Tag) => children.filter((child) => typeof child !== 'string');

/** The tag and all inside it, in the order of the file. */
export function everyTag(tag: Tag, found: Tag[] = []): Tag[] {
  found.push(tag);
  for (const child of tagsIn(tag)) everyTag(child, found);
  return found;
}

// eslint-disable-next-line no-control-regex -- XML has no way to write these.
const UNWRITABLE = /[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]/g;

const escaped = (text: string) => text.replace(UNWRITABLE, '').replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Well-formed XML with no prefix, entity, comment or instruction, so that every renderer reads the same tree. */
export function markupOf({ name, namespace, attributes, children }: Tag, around?: string): string {
  const pairs = [...(namespace === around ? [] : [['xmlns', namespace] as const]), ...attributes];
  const inside = children.map((child) => (typeof child === 'string' ? escaped(child) : markupOf(child, namespace)));
  return `<${name}${pairs.map(([key, value]) => ` ${key}="${escaped(value)}"`).join('')}>${inside.join('')}</${name}>`;
}
