import { BASELINE, FAMILY, HEAVIEST_REGULAR } from '../../src/diagram/font';
import type { Box, Point } from '../../src/diagram/geometry';
import { cornerRadius, type Fill, type Shape } from '../../src/diagram/scene/shapes';
import type { Font, Measure } from '../../src/diagram/text';

/** The range that each of the two font files stands for. */
export const WEIGHTS = { regular: `100 ${HEAVIEST_REGULAR}`, bold: `${HEAVIEST_REGULAR + 1} 900` };

const cssFont = ({ px, isBold }: Font) => `${isBold ? 600 : 400} ${px}px "${FAMILY}", sans-serif`;

const ruler = new OffscreenCanvas(1, 1).getContext('2d');

export const widthOf: Measure = (text, font) => {
  if (!ruler) throw new Error('There is no canvas.');
  Object.assign(ruler, { font: cssFont(font), textRendering: 'geometricPrecision' });
  return ruler.measureText(text).width;
};

export function paintShape(context: CanvasRenderingContext2D, shape: Exclude<Shape, { kind: 'icon' | 'logo' }>): void {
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
  points.forEach((point, index) => {
    const next = points[index + 1];
    if (index === 0 || !next) {
      context.lineTo(...point);
      return;
    }
    context.arcTo(...point, ...next, cornerRadius(points, index, radius));
  });
}
