const SAMPLES = 64;

export const matrixOf = ({ baseVal }: SVGAnimatedTransformList) => DOMMatrix.fromMatrix(baseVal.consolidate()?.matrix);

const numberIn = (element: Element, name: string, usual: number) => {
  const value = element.getAttribute(name);
  return value === null ? usual : parseFloat(value) / (value.endsWith('%') ? 100 : 1);
};

/** The SVG gradient that `fill` names, if any, and the `space` in which its lengths count. */
export function gradientOf(context: CanvasRenderingContext2D, figure: SVGGeometryElement, fill: string) {
  const source = figure.ownerDocument.getElementById(/^url\(#(.+)\)$/.exec(fill)?.[1] ?? '');
  if (!(source instanceof SVGGradientElement)) return undefined;
  const number = (name: string, usual: number) => numberIn(source, name, usual);
  const [cx, cy] = [number('cx', 0.5), number('cy', 0.5)];
  const style =
    source instanceof SVGLinearGradientElement
      ? context.createLinearGradient(number('x1', 0), number('y1', 0), number('x2', 1), number('y2', 0))
      : context.createRadialGradient(number('fx', cx), number('fy', cy), 0, cx, cy, number('r', 0.5));
  for (const stop of source.children) {
    // The canvas gives any colour back as #rrggbb.
    context.fillStyle = stop.getAttribute('stop-color') ?? '#000';
    const alpha = Math.round(255 * numberIn(stop, 'stop-opacity', 1));
    style.addColorStop(numberIn(stop, 'offset', 0), context.fillStyle + alpha.toString(16).padStart(2, '0'));
  }
  const units = source.getAttribute('gradientUnits') === 'userSpaceOnUse' ? new DOMMatrix() : boundsOf(figure);
  return { style, space: units.multiply(matrixOf(source.gradientTransform)) };
}

/** From the unit square to the figure's box. `getBBox` would need the figure to be laid out in a visible page. */
function boundsOf(figure: SVGGeometryElement): DOMMatrix {
  const outline = document.createElementNS('http://www.w3.org/2000/svg', 'path');
  const [rx, ry] = [numberIn(figure, 'rx', numberIn(figure, 'r', 0)), numberIn(figure, 'ry', numberIn(figure, 'r', 0))];
  const d = figure.getAttribute('d');
  if (d === null)
    return new DOMMatrix([2 * rx, 0, 0, 2 * ry, numberIn(figure, 'cx', 0) - rx, numberIn(figure, 'cy', 0) - ry]);
  outline.setAttribute('d', d);
  const step = outline.getTotalLength() / SAMPLES;
  const points = Array.from({ length: SAMPLES }, (_, index) => outline.getPointAtLength(index * step));
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return new DOMMatrix([Math.max(...xs) - left, 0, 0, Math.max(...ys) - top, left, top]);
}
