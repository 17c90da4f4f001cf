import { setImmediate } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { DrawingBackend, DrawOptions } from '../../blog';
import { undrawable } from '../../diagram/findings';
import { failedReply, replyFor } from '../../diagram/plan';
import type { Drawing, Reply } from '../../diagram/protocol';
import { remembering } from '../../diagram/text';
import type { ReadAsset } from './assets';
import { Fonts } from './fonts';
import { pngOf, startRasteriser } from './raster';
import { sceneMarkup } from './scene-markup';
import type { SvgPlan } from './svg';
import { Typesetter } from './typesetter';

/** Turns a drawing into an SVG of outlines, and that into a PNG. One at a time, which bounds the memory. */
export class SvgRenderer implements DrawingBackend {
  readonly #queue = pLimit(1);
  #fonts: Fonts | undefined;
  #jobs = 0;

  constructor(private readonly read: ReadAsset) {}

  draw(drawing: Drawing, { signal }: DrawOptions = {}): Promise<Reply> {
    // Each step holds the thread, so a request to stop can arrive only between two.
    const pause = async () => {
      await setImmediate();
      signal?.throwIfAborted();
    };
    return this.#queue(async () => {
      const job = ++this.#jobs;
      const reply = await this.#draw(job, drawing, pause).catch((error: unknown) => failedReply(job, error));
      await pause();
      return reply;
    });
  }

  async #draw(job: number, drawing: Drawing, pause: () => Promise<void>): Promise<Reply> {
    await pause();
    const typesetter = new Typesetter((this.#fonts ??= await Fonts.load(this.read)));
    const plan = await planOf(drawing, typesetter);
    return replyFor(job, plan, async (density) => {
      await startRasteriser(this.read);
      await pause();
      const markup = plan.markup();
      await pause();
      const pngBase64 = Buffer.from(pngOf(markup, plan, density)).toString('base64');
      return { pngBase64, findings: undrawable([...typesetter.lacking]) };
    });
  }
}

/** Mermaid and ELK are large, and each is loaded only by its own kind of drawing. */
async function planOf(drawing: Drawing, typesetter: Typesetter): Promise<SvgPlan> {
  if (drawing.kind === 'mermaid') return (await import('./mermaid/plan')).mermaidSvgPlan(drawing, typesetter);
  const measure = remembering((text, font) => typesetter.set(text, font).width);
  const scene =
    drawing.kind === 'cover'
      ? (await import('../../diagram/scene/cover')).coverScene(drawing.cover, measure)
      : (await import('../../diagram/scene/diagram')).diagramScene(drawing.diagram, measure);
  return { ...scene, markup: () => sceneMarkup(scene, typesetter) };
}
