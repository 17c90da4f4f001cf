import type { Svg } from '../../../diagram/mermaid/picture';
import { ROOT_STYLE, styleOf, type InheritedStyle } from '../../../diagram/mermaid/svg/text-style';
import { elementsIn, parseSvg, type SvgElement } from '../../../diagram/mermaid/svg/tree';
import { element, type Attributes } from '../svg';
import type { Typesetter } from '../typesetter';
import { geometryOf, looksOf } from './attributes';
import { runsOf } from './text';

/** A picture with its words kept apart from the rest, so that either can be painted alone. */
export type Piece =
  | { kind: 'group'; transform?: string; looks: Attributes; pieces: Piece[] }
  | { kind: 'figure'; markup: string }
  | { kind: 'words'; run: number; outline: string; looks: Attributes };

const GROUPS = new Set(['g', 'a', 'defs']);
const FIGURES = new Set(['path', 'rect', 'circle', 'ellipse', 'polygon', 'polyline', 'line']);

/** Mermaid's picture with its text as outlines. Only what is named here is kept, so no image, link or script is. */
export function outlined({ svg, width }: Svg, typesetter: Typesetter): Piece {
  let runs = 0;

  function convert(node: SvgElement, inherited: InheritedStyle): Piece[] {
    const { name, attributes } = node;
    if (FIGURES.has(name)) return [{ kind: 'figure', markup: figureMarkup(node) }];
    if (name === 'linearGradient') return [{ kind: 'figure', markup: gradientMarkup(node) }];
    if (name !== 'text' && !GROUPS.has(name)) return [];
    const style = styleOf(attributes, inherited);
    const pieces =
      name === 'text'
        ? runsOf(node, style, typesetter).flatMap(({ outline, pictures, looks }): Piece[] => [
            { kind: 'words', run: runs++, outline, looks },
            { kind: 'figure', markup: pictures },
          ])
        : elementsIn(node).flatMap((child) => convert(child, style));
    return [{ kind: 'group', transform: attributes.transform, looks: looksOf(node), pieces }];
  }

  const root = parseSvg(svg);
  const [left = 0, top = 0, viewWidth = width] = root.attributes.viewBox?.split(/[\s,]+/).map(Number) ?? [];
  const transform = `scale(${width / viewWidth || 1}) translate(${-left} ${-top})`;
  const style = styleOf(root.attributes, ROOT_STYLE);
  return {
    kind: 'group',
    transform,
    looks: looksOf(root),
    pieces: elementsIn(root).flatMap((child) => convert(child, style)),
  };
}

const figureMarkup = (node: SvgElement) => element(node.name, { ...geometryOf(node), ...looksOf(node) });

function gradientMarkup(node: SvgElement): string {
  const stops = elementsIn(node).filter(({ name }) => name === 'stop');
  return element(node.name, { id: node.attributes.id, ...geometryOf(node) }, stops.map(figureMarkup).join(''));
}

export interface Painting {
  /** How to paint a run of words, or nothing to leave it out. */
  words: (run: number, looks: Attributes) => Attributes | undefined;
  hasFigures?: boolean;
  /** Groups lend their place to what they hold, and not their colours or opacity. */
  isBare?: boolean;
}

export function markupOf(piece: Piece, painting: Painting): string {
  if (piece.kind === 'figure') return painting.hasFigures ? piece.markup : '';
  if (piece.kind === 'words') {
    const looks = painting.words(piece.run, piece.looks);
    return looks ? element('path', { ...looks, d: piece.outline }) : '';
  }
  const inside = piece.pieces.map((each) => markupOf(each, painting)).join('');
  return inside && element('g', { transform: piece.transform, ...(!painting.isBare && piece.looks) }, inside);
}
