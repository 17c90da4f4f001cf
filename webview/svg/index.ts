import { onGround } from '../../src/diagram/ground';
import { svgPlan } from '../../src/diagram/plan';
import { facesOf } from '../shared/font-faces';
import { startPage } from '../shared/page';

/** An animation would be caught at its start, where things are often still hidden. Nor may the editor's theme count. */
const STILL = '*{animation:none!important;color-scheme:light!important}';

let fontFaces: Promise<string> | undefined;

/** As an image, an SVG runs no script and loads nothing. It never enters the page. */
async function imageOf(markup: string): Promise<HTMLImageElement> {
  const reader = new FileReader();
  // From a blob address, one with HTML labels could not be read back from the canvas in VS Code 1.96.
  reader.readAsDataURL(new Blob([markup], { type: 'image/svg+xml' }));
  await new Promise((resolve) => (reader.onloadend = resolve));
  const image = new Image();
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = () => reject(new Error('The SVG cannot be shown.'));
    image.src = reader.result as string;
  });
  return image;
}

startPage('svg', async (drawing, fonts) => {
  if (drawing.kind !== 'svg') throw new Error('This page draws only SVG files.');
  const { markup, width, height } = drawing;
  const style = `<style>${await (fontFaces ??= facesOf(fonts))}${STILL}</style>`;
  const image = await imageOf(`${markup.slice(0, -'</svg>'.length)}${style}</svg>`);
  const scratch = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!scratch) throw new Error('There is no canvas.');
  scratch.drawImage(image, 0, 0, width, height);
  const pixels = new Uint8Array(scratch.getImageData(0, 0, width, height).data.buffer);
  const picture = onGround({ pixels, width, height }, drawing);
  const data = picture && new ImageData(new Uint8ClampedArray(picture.pixels), picture.width);
  return { ...svgPlan(picture), painter: () => Promise.resolve((context) => data && context.putImageData(data, 0, 0)) };
});
