import path from 'node:path';
import sources from '../../src/decoder/assets.json';
import { codecsAt } from '../../src/decoder/codecs';
import type { Raster } from '../../src/images/convert/convert';

const codecs = codecsAt((name) => path.resolve('node_modules', sources[name]));

/** The real decoders, with no build and no thread. */
export function decoderInProcess() {
  const formats: string[] = [];
  const convert: (raster: Raster, signal?: AbortSignal) => Promise<Uint8Array | undefined> = async (raster) => {
    formats.push(raster.format);
    return (await import('../../src/images/convert/convert')).convertRaster(raster, codecs);
  };
  return { convert, formats };
}
