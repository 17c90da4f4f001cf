import { at, type Box, type Point } from '../../src/diagram/geometry';
import type { Fill, Shape } from '../../src/diagram/scene/shapes';
import type { Font } from '../../src/diagram/text';

export const FAMILY = 'Velog Pretendard';

/** The range that each of the two font files stands for. */
export const WEIGHTS = { regular: '100 500', bold: '501 900' };

export const cssFont = ({ px, isBold }: Font) => `${isBold ? 600 : 400} ${px}px "${FAMILY}", sans-serif`;

/** From the middle of a line of Pretendard to its baseline, in em. */
const BASELINE = 0.355;

export function paintShape(context: CanvasRenderingContext2D, shape: Exclude<Shape, { kind: 'icon' }>): void {
  if (shape.kind === 'text') {
    const {
      text,
      at: [x, y],
      font,
      colour,
      align,
    } = shape;
    Object.assign(context, {
      font: cssFont(font),
      fillStyle: colour,
      textAlign: align,
      textRendering: 'geometricPrecision',
    });
    context.fillText(text, x, y + font.px * BASELINE);
    return;
  }
  context.beginPath();
  if (shape.kind === 'box') context.roundRect(shape.box.x, shape.box.y, shape.box.w, shape.box.h, shape.radius);
  else trace(context, shape.points, shape.radius);
  const { fill, stroke } = shape;
  if (fill) {
    context.fillStyle = styleOf(context, fill, shape.kind === 'box' ? shape.box : undefined);
    context.fill();
  }
  if (stroke) {
    Object.assign(context, { strokeStyle: stroke.colour, lineWidth: stroke.width, lineCap: 'butt' });
    context.setLineDash(stroke.dash ?? []);
    context.stroke();
  }
}

function styleOf(context: CanvasRenderingContext2D, fill: Fill, box: Box = { x: 0, y: 0, w: 1, h: 1 }) {
  if (typeof fill === 'string') return fill;
  const gradient = context.createLinearGradient(box.x, box.y, box.x + box.w, box.y + box.h);
  fill.forEach((colour, stop) => gradient.addColorStop(stop, colour));
  return gradient;
}

function trace(context: CanvasRenderingContext2D, points: readonly Point[], radius: number): void {
  const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  points.forEach((point, index) => {
    const next = points[index + 1];
    if (index === 0 || !next) {
      context.lineTo(...point);
      return;
    }
    const room = Math.min(distance(at(points, index - 1), point), distance(point, next)) / 2;
    context.arcTo(...point, ...next, Math.min(radius, room));
  });
}
