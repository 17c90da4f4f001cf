import { Parser } from 'htmlparser2';
import type { Attributes } from '../svg';
import { paintOf, withPlainColours } from './colours';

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

const PAINTS = new Set(['fill', 'stroke', 'color', 'stop-color']);
/** Not `style`. Mermaid has it only to blend a Sankey's flows, and here they would blend with the ground too. */
const LOOKS = /^((fill|stroke|stop)-[a-z]+|opacity)$/;
const GEOMETRY = /^([xy][12]?|[cr][xy]|r|d|points|width|height|transform|offset|gradientUnits)$/;

/** The attributes that say how an element is painted, in a form that resvg reads. */
export const looksOf = ({ attributes }: SvgElement): Attributes =>
  Object.fromEntries(
    Object.entries(attributes).flatMap(([name, value = '']) => {
      if (name === 'filter') return [[name, withPlainColours(value)]];
      const kept = PAINTS.has(name) ? paintOf(value) : LOOKS.test(name) ? value : undefined;
      return kept === undefined ? [] : [[name, kept]];
    }),
  );

export const geometryOf = ({ attributes }: SvgElement): Attributes =>
  Object.fromEntries(Object.entries(attributes).filter(([name]) => GEOMETRY.test(name)));
