import type { SvgElement } from '../../../diagram/mermaid/svg/tree';
import type { Attributes } from '../svg';
import { paintOf, withPlainColours } from './colours';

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
