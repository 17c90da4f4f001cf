import { readFileSync } from 'node:fs';
import type { ReadAsset } from '../../src/cli/drawing/assets';
import sources from '../../src/cli/drawing/assets.json';
import { SvgRenderer } from '../../src/cli/drawing/svg-renderer';

export const readInstalledAsset: ReadAsset = (name) =>
  readFileSync(new URL(`../../node_modules/${sources[name]}`, import.meta.url));

/** The command line's way of drawing, with no need for a build. */
export const svgRenderer = () => new SvgRenderer(readInstalledAsset);
