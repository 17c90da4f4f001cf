import type { Plan } from '../../diagram/plan';

export type Attributes = Record<string, string | number | undefined>;

export interface SvgPlan extends Plan {
  /** What goes inside the `<svg>`, in CSS pixels. It holds no text, only outlines. */
  markup(): string;
}

export const escaped = (value: string | number) =>
  String(value).replace(/[&<"]|(?<=\]\])>/g, (sign) => `&#${sign.charCodeAt(0)};`);

function startTag(name: string, attributes: Attributes): string {
  const pairs = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? '' : ` ${key}="${escaped(value)}"`,
  );
  return `<${name}${pairs.join('')}>`;
}

/** `markup` goes in as it is, so it is never a writer's text. */
export const element = (name: string, attributes: Attributes, markup = '') =>
  `${startTag(name, attributes)}${markup}</${name}>`;
