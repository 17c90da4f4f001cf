import { ICON_GRID, ICON_STROKE, partsOf, type IconPart } from '../../src/diagram/scene/icons';
import type { Shape } from '../../src/diagram/scene/shapes';

export function paintIcon(context: CanvasRenderingContext2D, { icon, box, colour }: Shape & { kind: 'icon' }): void {
  context.save();
  context.transform(box.w / ICON_GRID, 0, 0, box.h / ICON_GRID, box.x, box.y);
  Object.assign(context, { strokeStyle: colour, lineWidth: ICON_STROKE, lineCap: 'round', lineJoin: 'round' });
  context.setLineDash([]);
  for (const part of partsOf(icon)) context.stroke(pathOf(part));
  context.restore();
}

export function pathOf([tag, attributes]: IconPart): Path2D {
  const number = (name: string) => Number(attributes[name] ?? 0);
  const { d = '', points = '' } = attributes;
  if (tag === 'path') return new Path2D(d);
  if (tag === 'line') return new Path2D(`M${number('x1')} ${number('y1')}L${number('x2')} ${number('y2')}`);
  if (tag === 'polyline' || tag === 'polygon') return new Path2D(`M${points}${tag === 'polygon' ? 'Z' : ''}`);
  const path = new Path2D();
  if (tag === 'rect') path.roundRect(number('x'), number('y'), number('width'), number('height'), number('rx'));
  else
    path.ellipse(
      number('cx'),
      number('cy'),
      number('r') || number('rx'),
      number('r') || number('ry'),
      0,
      0,
      2 * Math.PI,
    );
  return path;
}
