import { initWasm, Resvg } from '@resvg/resvg-wasm';
import type { Size } from '../../diagram/geometry';
import type { ReadAsset } from './assets';
import { element } from './svg';

type Image = ReturnType<InstanceType<typeof Resvg>['render']>;

/** resvg can be started only once in a process. As WebAssembly, it can reach no file, font or address. */
let started: Promise<void> | undefined;

export const startRasteriser = (read: ReadAsset) => (started ??= initWasm(read('resvg.wasm')));

export const pngOf = (markup: string, size: Size, density: number) =>
  rasterise(markup, size, density, (image) => image.asPng());

/** Red, green, blue and alpha. resvg's own are premultiplied, and these are not. */
export function pixelsOf(markup: string, size: Size, density: number): Uint8Array {
  const pixels = rasterise(markup, size, density, (image) => image.pixels);
  for (let at = 0; at < pixels.length; at += 4) {
    const alpha = pixels[at + 3] ?? 0;
    if (alpha === 0 || alpha === 255) continue;
    for (let channel = at; channel < at + 3; channel++)
      pixels[channel] = Math.round(((pixels[channel] ?? 0) * 255) / alpha);
  }
  return pixels;
}

function rasterise(markup: string, { w, h }: Size, density: number, take: (image: Image) => Uint8Array): Uint8Array {
  const [width, height] = [Math.ceil(w * density), Math.ceil(h * density)];
  const scaled = element('g', { transform: `scale(${density})` }, markup);
  const svg = element('svg', { xmlns: 'http://www.w3.org/2000/svg', width, height }, scaled);
  const tree = new Resvg(svg, { font: { fontBuffers: [] } });
  let image: Image | undefined;
  try {
    return take((image = tree.render()));
  } finally {
    // The garbage collector does not see into WebAssembly's memory.
    image?.free();
    tree.free();
  }
}
