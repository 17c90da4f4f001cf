import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Codecs, Libheif } from '../images/convert/codecs';
import type sources from './assets.json';

/** libheif stays two files of its own, unchanged, since the LGPL gives everyone the right to replace it. */
export const codecsAt = (pathOf: (name: keyof typeof sources) => string): Codecs => ({
  wasm: (name) => readFileSync(pathOf(name)),
  libheif() {
    const script = pathOf('libheif.cjs');
    const start = createRequire(script)(script) as (options: { wasmBinary: Uint8Array }) => Libheif;
    return start({ wasmBinary: readFileSync(pathOf('libheif.wasm')) });
  },
});
