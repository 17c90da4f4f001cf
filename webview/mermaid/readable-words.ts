import type { Svg } from '../../src/diagram/mermaid/picture';
import { readableInks, runColour, type Colouring, type Layers } from '../../src/diagram/mermaid/readable-words';
import { imageOf } from './svg-image';

const ONLY_WORDS = '*{visibility:hidden!important}[data-words]{visibility:visible!important}';

/** Recolours the words that cannot be read. The picture never enters the page, so it is measured as an image. */
export async function withReadableWords(picture: Svg, faces: string, { ground, ownInks }: Colouring): Promise<Svg> {
  let count = 0;
  const numbered = picture.svg.replace(/<(?:text|tspan)(?=[\s>])/g, (tag) => `${tag} data-words="${count++}"`);
  const inks = readableInks(await layersOf({ ...picture, svg: numbered }, count, faces, ground), ownInks);
  const rules = Array.from(inks, ([run, ink]) => `[data-words="${run}"]{fill:${ink}!important}`);
  return { ...picture, svg: `<style>${rules.join('')}</style>${numbered}` };
}

async function layersOf(picture: Svg, count: number, faces: string, ground: string): Promise<Layers> {
  const spelt = Array.from({ length: count }, (_, run) => {
    const colour = `${runColour(run)}!important`;
    return `[data-words="${run}"]{fill:${colour};stroke:${colour}}`;
  });
  const solid = '*{opacity:1!important;fill-opacity:1!important;stroke-opacity:1!important;stroke-width:2px!important}';
  const [runs, words, behind] = await Promise.all([
    pixelsOf(picture, faces + ONLY_WORDS + solid + spelt.join('')),
    pixelsOf(picture, `${faces}${ONLY_WORDS}[data-words]{stroke:none!important}`),
    pixelsOf(picture, '[data-words]{visibility:hidden!important}', ground),
  ]);
  return { runs, words, behind };
}

async function pixelsOf(picture: Svg, css: string, ground = 'transparent'): Promise<Uint8ClampedArray> {
  const [width, height] = [Math.ceil(picture.width) || 1, Math.ceil(picture.height) || 1];
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!context) return new Uint8ClampedArray();
  context.fillStyle = ground;
  context.fillRect(0, 0, width, height);
  context.drawImage(await imageOf(picture, css), 0, 0, picture.width, picture.height);
  return context.getImageData(0, 0, width, height).data;
}
