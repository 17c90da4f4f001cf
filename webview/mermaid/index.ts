import type { ColourReader } from '../../src/diagram/mermaid/own-colours';
import { mermaidPlan } from '../../src/diagram/mermaid/picture';
import { remembering } from '../../src/diagram/text';
import { facesOf } from '../shared/font-faces';
import { startPage } from '../shared/page';
import { paintShape, widthOf } from '../shared/paint';
import { withReadableWords } from './readable-words';
import { imageOf } from './svg-image';

const browserColours: ColourReader = {
  isColour: (text) => CSS.supports('color', text),
  hexOf(text) {
    const context = new OffscreenCanvas(1, 1).getContext('2d');
    if (!context || !CSS.supports('color', text)) return undefined;
    context.fillStyle = text;
    return /^#[\da-f]{6}$/.exec(context.fillStyle)?.[0];
  },
};

let fontFaces: Promise<string> | undefined;

startPage('mermaid', async (drawing, fonts) => {
  if (drawing.kind !== 'mermaid') throw new Error('This page draws only Mermaid.');
  const plan = await mermaidPlan(drawing, { reader: browserColours, measure: remembering(widthOf) });
  if ('shapes' in plan) {
    const paint = (context: CanvasRenderingContext2D) => {
      for (const shape of plan.shapes) if (shape.kind !== 'icon' && shape.kind !== 'logo') paintShape(context, shape);
    };
    return { ...plan, painter: () => Promise.resolve(paint) };
  }
  const { backdrop, picture, box, colouring } = plan;
  return {
    ...plan,
    async painter() {
      const faces = await (fontFaces ??= facesOf(fonts));
      const image = await imageOf(colouring ? await withReadableWords(picture, faces, colouring) : picture, faces);
      return (context) => {
        paintShape(context, backdrop);
        context.drawImage(image, box.x, box.y, box.w, box.h);
      };
    },
  };
});
