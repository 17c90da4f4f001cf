import { readFileSync } from 'node:fs';
import { inflateSync } from 'node:zlib';
import type { ReadAsset } from '../../src/cli/drawing/assets';
import sources from '../../src/cli/drawing/assets.json';
import { SvgRenderer } from '../../src/cli/drawing/svg-renderer';
import type { Drawing } from '../../src/diagram/protocol';

export const readInstalledAsset: ReadAsset = (name) =>
  readFileSync(new URL(`../../node_modules/${sources[name]}`, import.meta.url));

/** The command line's way of drawing, with no build and no thread. */
export const svgRenderer = new SvgRenderer(readInstalledAsset);

export const mermaid = (source: string, theme?: 'dark'): Drawing => ({ kind: 'mermaid', source, theme });
export const card = (title: string): Drawing => ({ kind: 'diagram', diagram: { title: 'T', nodes: [{ title }] } });

/** Throws unless there is a picture. */
export async function drawn(drawing: Drawing) {
  const reply = await svgRenderer.draw(drawing);
  if (reply.kind !== 'drawn') throw new Error(JSON.stringify(reply));
  return reply;
}

/** Reads a PNG of the command line's, which has one chunk of unfiltered rows. Colours are `0xrrggbbaa`. */
export function bitmapOf({ pngBase64 }: { pngBase64: string }) {
  const png = Buffer.from(pngBase64, 'base64');
  const [width, height] = [png.readUInt32BE(16), png.readUInt32BE(20)];
  const rows = inflateSync(png.subarray(41, 41 + png.readUInt32BE(33)));
  const at = (x: number, y: number) => rows.readUInt32BE(y * (width * 4 + 1) + 1 + x * 4);
  const count = (isWanted: (colour: number) => boolean) => {
    let found = 0;
    for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) if (isWanted(at(x, y))) found++;
    return found;
  };
  return { width, height, at, count, countOf: (hex: string) => count(isColour(hex)) };
}

function isColour(hex: string) {
  const wanted = Number.parseInt(`${hex.slice(1)}ff`, 16);
  return (colour: number) => colour === wanted;
}
