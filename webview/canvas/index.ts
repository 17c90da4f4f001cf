import { coverScene } from '../../src/diagram/scene/cover';
import { diagramScene } from '../../src/diagram/scene/diagram';
import type { Scene } from '../../src/diagram/scene/shapes';
import type { Measure } from '../../src/diagram/text';
import { startPage, type Plan } from '../shared/page';
import { cssFont, paintShape } from '../shared/paint';
import { paintIcon } from './icons';

const ruler = new OffscreenCanvas(1, 1).getContext('2d');

/** Remembers widths for one picture, since each fit measures the same words again. */
function measurer(): Measure {
  if (!ruler) throw new Error('There is no canvas.');
  const widths = new Map<string, number>();
  return (text, font) => {
    const key = `${font.px} ${String(font.isBold)} ${text}`;
    let width = widths.get(key);
    if (width === undefined) {
      Object.assign(ruler, { font: cssFont(font), textRendering: 'geometricPrecision' });
      widths.set(key, (width = ruler.measureText(text).width));
    }
    return width;
  };
}

const painterOf =
  ({ shapes, scale }: Scene): Plan['painter'] =>
  () =>
    Promise.resolve((context) => {
      context.scale(scale, scale);
      for (const shape of shapes) {
        if (shape.kind === 'icon') paintIcon(context, shape);
        else paintShape(context, shape);
      }
    });

startPage('canvas', (drawing) => {
  if (drawing.kind === 'mermaid') throw new Error('Mermaid has its own page.');
  if (drawing.kind === 'cover') {
    const scene = coverScene(drawing.cover, measurer());
    const textPx = Math.min(...scene.shapes.map((shape) => (shape.kind === 'text' ? shape.font.px : 84)));
    return { ...scene, density: 1, textPx, findings: [], painter: painterOf(scene) };
  }
  const scene = diagramScene(drawing.diagram, measurer());
  return { ...scene, density: 2, painter: painterOf(scene) };
});
