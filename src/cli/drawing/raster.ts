import { initWasm, Resvg } from '@resvg/resvg-wasm';
import type { Size } from '../../diagram/geometry';
import type { ReadAsset } from './assets';
import type { Bitmap } from './png';
import { element } from './svg';

/** resvg can be started only once in a process. As WebAssembly, it can reach no file, font or address. */
let started: Promise<void> | undefined;

export const startRasteriser = (read: ReadAsset) => (started ??= initWasm(read('resvg.wasm')));

export function rasterise(markup: string, { w, h }: Size, density: number): Bitmap {
  const [width, height] = [Math.ceil(w * density), Math.ceil(h * density)];
  const scaled = element('g', { transform: `scale(${density})` }, markup);
  const svg = element('svg', { xmlns: 'http://www.w3.org/2000/svg', width, height }, scaled);
  const tree = new Resvg(svg, { font: { fontBuffers: [] } });
  const image = tree.render();
  const { pixels } = image;
  // The garbage collector does not see into WebAssembly's memory.
  image.free();
  tree.free();
  undoPremultiplying(pixels);
  return { pixels, width, height };
}

function undoPremultiplying(pixels: Uint8Array): void {
  for (let at = 0; at < pixels.length; at += 4) {
    const alpha = pixels[at + 3] ?? 0;
    if (alpha === 0 || alpha === 255) continue;
    for (let channel = at; channel < at + 3; channel++)
      pixels[channel] = Math.round(((pixels[channel] ?? 0) * 255) / alpha);
  }
}
