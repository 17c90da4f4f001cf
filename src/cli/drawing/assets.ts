import type sources from './assets.json';
import { unpackWoff } from './woff';

/**
 * `assets.json` says where in `node_modules` each is. The build copies them beside the thread's code, which is also
 * where HarfBuzz looks for its own.
 */
export type AssetName = keyof typeof sources;

/** The only way in which drawing reads a file. It is synchronous, since a layout may need a fallback font midway. */
export type ReadAsset = (name: AssetName) => Buffer;

export const readFont = (read: ReadAsset, name: AssetName) =>
  name.endsWith('.woff') ? unpackWoff(read(name)) : read(name);
