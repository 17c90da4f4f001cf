import { Parser } from 'htmlparser2';

export interface SvgElement {
  name: string;
  attributes: Record<string, string | undefined>;
  children: (SvgElement | string)[];
}

/** The root element of a picture that Mermaid made. */
export function parseSvg(svg: string): SvgElement {
  const open: SvgElement[] = [];
  let root: SvgElement | undefined;
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        const child = { name, attributes, children: [] };
        root ??= child;
        open.at(-1)?.children.push(child);
        open.push(child);
      },
      ontext(text) {
        // Text arrives in pieces, cut at each entity.
        const children = open.at(-1)?.children;
        const last = children?.at(-1);
        if (typeof last === 'string') children?.splice(-1, 1, last + text);
        else children?.push(text);
      },
      onclosetag: () => void open.pop(),
    },
    { xmlMode: true },
  );
  parser.end(svg);
  if (!root) throw new Error('Mermaid made no picture.');
  return root;
}

export const elementsIn = ({ children }: SvgElement) => children.filter((child) => typeof child !== 'string');
