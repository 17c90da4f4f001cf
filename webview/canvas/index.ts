import { coverScene } from '../../src/diagram/scene/cover';
import { diagramScene } from '../../src/diagram/scene/diagram';
import type { Scene } from '../../src/diagram/scene/shapes';
import { remembering } from '../../src/diagram/text';
import { startPage, type PagePlan } from '../shared/page';
import { paintShape, widthOf } from '../shared/paint';
import { paintIcon } from './icons';
import { paintLogo } from './logos';

const painterOf =
  ({ shapes, scale }: Scene): PagePlan['painter'] =>
  () =>
    Promise.resolve((context) => {
      context.scale(scale, scale);
      for (const shape of shapes) {
        if (shape.kind === 'icon') paintIcon(context, shape);
        else if (shape.kind === 'logo') paintLogo(context, shape);
        else paintShape(context, shape);
      }
    });

startPage('canvas', (drawing) => {
  if (drawing.kind === 'mermaid' || drawing.kind === 'svg') throw new Error('It has its own page.');
  const measure = remembering(widthOf);
  const scene = drawing.kind === 'cover' ? coverScene(drawing.cover, measure) : diagramScene(drawing.diagram, measure);
  return { ...scene, painter: painterOf(scene) };
});
