// This page may load no image, so it paints a logo's SVG figure by figure. A test compares every logo with resvg's.
import { artworkOf, placeIn } from '../../src/diagram/logos/artwork';
import type { Shape } from '../../src/diagram/scene/shapes';
import { gradientOf, matrixOf } from './gradients';
import { pathOf } from './icons';

export function paintLogo(context: CanvasRenderingContext2D, { logo, box, radius }: Shape & { kind: 'logo' }): void {
  const artwork = artworkOf(logo);
  const { x, y, scale } = placeIn(box, artwork);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg">${artwork.markup}</svg>`;
  context.save();
  if (radius > 0) {
    context.beginPath();
    context.roundRect(box.x, box.y, box.w, box.h, radius);
    context.clip();
  }
  context.transform(scale, 0, 0, scale, x, y);
  context.setLineDash([]);
  paintChildren(context, new DOMParser().parseFromString(svg, 'image/svg+xml').documentElement);
  context.restore();
}

function paintChildren(context: CanvasRenderingContext2D, parent: Element): void {
  for (const child of parent.children) {
    if (!(child instanceof SVGGElement || child instanceof SVGGeometryElement)) continue;
    const { a, b, c, d, e, f } = matrixOf(child.transform);
    context.save();
    context.transform(a, b, c, d, e, f);
    context.globalAlpha *= Number(child.getAttribute('opacity') ?? 1);
    if (child instanceof SVGGeometryElement) paintFigure(context, child);
    else paintChildren(context, child);
    context.restore();
  }
}

function paintFigure(context: CanvasRenderingContext2D, figure: SVGGeometryElement): void {
  const inherited = (name: string) => figure.closest(`[${name}]`)?.getAttribute(name);
  const attributes = Object.fromEntries(Array.from(figure.attributes, ({ name, value }) => [name, value]));
  const path = pathOf([figure.tagName, attributes]);
  const [fill, stroke] = [inherited('fill') ?? '#000', inherited('stroke') ?? 'none'];
  if (fill !== 'none') {
    const { style, space } = gradientOf(context, figure, fill) ?? { style: fill, space: new DOMMatrix() };
    // A canvas has no transform for a gradient alone, so the figure is moved the other way.
    const moved = new Path2D();
    moved.addPath(path, space.inverse());
    context.save();
    context.transform(space.a, space.b, space.c, space.d, space.e, space.f);
    context.globalAlpha *= Number(inherited('fill-opacity') ?? 1);
    context.fillStyle = style;
    context.fill(moved, inherited('fill-rule') === 'evenodd' ? 'evenodd' : 'nonzero');
    context.restore();
  }
  if (stroke === 'none') return;
  Object.assign(context, { strokeStyle: stroke, lineWidth: Number(inherited('stroke-width') ?? 1), miterLimit: 4 });
  context.stroke(path);
}
