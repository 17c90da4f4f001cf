import { initWasm, Resvg } from '@resvg/resvg-wasm';
import type { Size } from '../../diagram/geometry';
import { undoPremultiplying, type Bitmap } from '../../images/convert/bitmap';
import type { ReadAsset } from './assets';
import { element } from './svg';

/** resvg can be started only once in a process. As WebAssembly, it can reach no file, font or address. */
let started: Promise<void> | undefined;

export const startRasteriser = (read: ReadAsset) => (started ??= initWasm(read('resvg.wasm')));

export function rasterise(markup: string, { w, h }: Size, density: number): Bitmap {
  const [width, height] = [Math.ceil(w * density), Math.ceil(h * density)];
  const scaled = element('g', { transform: `scale(${density})` }, markup);
  return rasteriseSvg(element('svg', { xmlns: 'http://www.w3.org/2000/svg', width, height }, scaled));
}

/** A whole document. A letter that its text's font lacks is taken from the first of `fonts` that has it. */
export function rasteriseSvg(svg: string, fonts: Uint8Array[] = []): Bitmap {
  const tree = new Resvg(svg, { font: { fontBuffers: fonts } });
  const image = tree.render();
  const { pixels, width, height } = image;
  // The garbage collector does not see into WebAssembly's memory.
  image.free();
  tree.free();
  undoPremultiplying(pixels);
  return { pixels, width, height };
}
