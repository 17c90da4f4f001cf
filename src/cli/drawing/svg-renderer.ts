import { undrawable } from '../../diagram/findings';
import { failedReply, replyFor } from '../../diagram/plan';
import type { Drawable, Drawing, Reply } from '../../diagram/protocol';
import { remembering } from '../../diagram/text';
import { pngOf } from '../../images/convert/png';
import type { ReadAsset } from './assets';
import { Fonts } from './fonts';
import { rasterise, startRasteriser } from './raster';
import { sceneMarkup } from './scene-markup';
import type { SvgPlan } from './svg';
import { Typesetter } from './typesetter';

/** Turns a drawing into an SVG of outlines, and that into a PNG. */
export class SvgRenderer {
  #fonts: Promise<Fonts> | undefined;

  constructor(private readonly read: ReadAsset) {}

  async draw(drawing: Drawable, job = 1): Promise<Reply> {
    try {
      const [fonts] = await Promise.all([(this.#fonts ??= Fonts.load(this.read)), startRasteriser(this.read)]);
      const typesetter = new Typesetter(fonts);
      if (drawing.kind === 'svg')
        return await (await import('./svg-file/draw')).drawSvgFile(job, drawing, typesetter, this.read);
      const plan = await planOf(drawing, typesetter);
      return await replyFor(job, plan, async (density) => {
        const png = await pngOf(rasterise(plan.markup(), plan, density));
        return { pngBase64: png.toString('base64'), findings: undrawable([...typesetter.lacking]) };
      });
    } catch (error) {
      return failedReply(job, error);
    }
  }
}

/** Mermaid and ELK are large, and each is loaded only by its own kind of drawing. */
async function planOf(drawing: Drawing, typesetter: Typesetter): Promise<SvgPlan> {
  const measure = remembering((text, font) => typesetter.set(text, font).width);
  const plan =
    drawing.kind === 'mermaid'
      ? await (await import('./mermaid/plan')).mermaidSvgPlan(drawing, typesetter, measure)
      : drawing.kind === 'cover'
        ? (await import('../../diagram/scene/cover')).coverScene(drawing.cover, measure)
        : (await import('../../diagram/scene/diagram')).diagramScene(drawing.diagram, measure);
  return 'shapes' in plan ? { ...plan, markup: () => sceneMarkup(plan, typesetter) } : plan;
}
