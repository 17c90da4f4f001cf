import { BASELINE } from '../../diagram/font';
import { at, type Box, type Point } from '../../diagram/geometry';
import { ICON_GRID, ICON_STROKE, partsOf } from '../../diagram/scene/icons';
import { cornerRadius, type Scene, type Shape } from '../../diagram/scene/shapes';
import { logoMarkup } from './logo-markup';
import { element, type Attributes } from './svg';
import type { Typesetter } from './typesetter';

/** A scene as SVG, shape for shape as the page paints it on a canvas. */
export function sceneMarkup({ shapes, scale }: Pick<Scene, 'shapes' | 'scale'>, typesetter: Typesetter): string {
  const parts = shapes.map((shape, index) => {
    if (shape.kind === 'text') return textMarkup(shape, typesetter);
    if (shape.kind === 'logo') return logoMarkup(shape, `logo-${index}`);
    return shape.kind === 'icon' ? iconMarkup(shape) : figureMarkup(shape, `gradient-${index}`);
  });
  return element('g', { transform: `scale(${scale})` }, parts.join(''));
}

function textMarkup({ text, at: [x, y], font, colour, align }: Shape & { kind: 'text' }, typesetter: Typesetter) {
  const line = typesetter.set(text, font);
  const { outline, pictures } = line.drawAt([align === 'center' ? x - line.width / 2 : x, y + font.px * BASELINE]);
  return element('path', { d: outline, fill: colour }) + pictures;
}

function iconMarkup({ icon, box, colour }: Shape & { kind: 'icon' }): string {
  const attributes = {
    transform: `translate(${box.x} ${box.y}) scale(${box.w / ICON_GRID} ${box.h / ICON_GRID})`,
    ...{ fill: 'none', stroke: colour, 'stroke-width': ICON_STROKE },
    ...{ 'stroke-linecap': 'round', 'stroke-linejoin': 'round' },
  };
  return element(
    'g',
    attributes,
    partsOf(icon)
      .map(([tag, own]) => element(tag, { ...own, fill: 'none' }))
      .join(''),
  );
}

function figureMarkup(shape: Shape & { kind: 'box' | 'line' }, gradientId: string): string {
  const { fill = 'none', stroke, radius } = shape;
  const paint: Attributes = {
    fill: typeof fill === 'string' ? fill : `url(#${gradientId})`,
    stroke: stroke?.colour,
    'stroke-width': stroke?.width,
    'stroke-dasharray': stroke?.dash?.join(' '),
  };
  if (shape.kind === 'line') return element('path', { d: pathOf(shape.points, radius), ...paint });
  const { x, y, w, h } = shape.box;
  // SVG would cut each radius down by itself, and make a pill's ends oval.
  const rect = element('rect', { x, y, width: w, height: h, rx: Math.min(radius, w / 2, h / 2), ...paint });
  return typeof fill === 'string' ? rect : gradientMarkup(gradientId, fill, shape.box) + rect;
}

function gradientMarkup(id: string, colours: readonly string[], { x, y, w, h }: Box): string {
  const stops = colours.map((colour, offset) => element('stop', { offset, 'stop-color': colour }));
  const line = { x1: x, y1: y, x2: x + w, y2: y + h };
  return element('linearGradient', { id, gradientUnits: 'userSpaceOnUse', ...line }, stops.join(''));
}

function pathOf(points: readonly Point[], radius: number): string {
  const steps = points.map((point, index) => {
    if (index === 0) return `M${point.join(' ')}`;
    const next = points[index + 1];
    return next ? turn(at(points, index - 1), point, next, cornerRadius(points, index, radius)) : `L${point.join(' ')}`;
  });
  return steps.join('');
}

/** A line toward `corner`, and the arc that touches both of its sides. */
function turn(from: Point, corner: Point, to: Point, radius: number): string {
  const [x, y] = corner;
  const [back, onward] = [Math.atan2(from[1] - y, from[0] - x), Math.atan2(to[1] - y, to[0] - x)];
  const side = Math.sin(onward - back);
  if (radius === 0 || Math.abs(side) < 1e-6) return `L${x} ${y}`;
  const reach = radius / Math.tan(Math.acos(Math.cos(onward - back)) / 2);
  const along = (angle: number) => `${x + reach * Math.cos(angle)} ${y + reach * Math.sin(angle)}`;
  return `L${along(back)}A${radius} ${radius} 0 0 ${side < 0 ? 1 : 0} ${along(onward)}`;
}
