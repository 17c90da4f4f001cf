import { readFileSync, writeFileSync } from 'node:fs';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import { rasteriseSvg, startRasteriser } from '../../src/cli/drawing/raster';
import { validateImage } from '../../src/images/validate';
import { png } from './pictures';
import { readInstalledAsset } from './svg-renderer';

/** Most show four quarters: red and green above blue and white. */
export const original = (name: string) => readFileSync(`test/fixtures/converted/${name}`);

export const svg = (inside: string, attributes = 'width="100" height="50"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" ${attributes}>${inside}</svg>`;

export const html = (inside: string) =>
  `<foreignObject width="100" height="50"><div xmlns="http://www.w3.org/1999/xhtml">${inside}</div></foreignObject>`;

export const dataAddress = (type: string, bytes: Uint8Array | string) =>
  `data:image/${type};base64,${Buffer.from(bytes).toString('base64')}`;

const NAMES = { '000': 'black', '100': 'red', '010': 'green', '001': 'blue', '111': 'white' };

/** A PNG or JPEG as its pixels, read by a decoder that did not make it. */
export async function seen(bytes: Uint8Array) {
  const { format, width, height } = await validateImage(bytes);
  await startRasteriser(readInstalledAsset);
  const size = `width="${width}" height="${height}"`;
  const { pixels } = rasteriseSvg(
    svg(`<image ${size} image-rendering="optimizeSpeed" href="${dataAddress(format, bytes)}"/>`, size),
  );
  const at = (x: number, y: number) => [...pixels.subarray(4 * (y * width + x), 4 * (y * width + x + 1))];
  const nameAt = (x: number, y: number): string => {
    const [red, green, blue, alpha] = at(Math.floor(x), Math.floor(y));
    const levels = [red, green, blue].map((level) => (level > 200 ? 1 : level < 55 ? 0 : '?'));
    return alpha < 10 ? 'clear' : (NAMES[levels.join('')] ?? 'other');
  };
  /** How many pixels of a colour there are in a box, or in all. */
  const count = (name: string, [left, top, right, bottom] = [0, 0, width, height]) => {
    let found = 0;
    for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) if (nameAt(x, y) === name) found++;
    return found;
  };
  const quarters = [0.25, 0.75].flatMap((y) => [0.25, 0.75].map((x) => nameAt(x * width, y * height))).join(' ');
  return { format, width, height, at, nameAt, count, quarters };
}

/** A green SVG that names, in every way, a red picture on a loopback server and in the new file `file`. */
export async function reachingOut(file: string) {
  const requests: string[] = [];
  const server = createServer(({ url = '' }, response) => {
    requests.push(url);
    response.end(png(0xff0000));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  writeFileSync(file, png(0xff0000));
  const images = [`${origin}/a.png`, file, pathToFileURL(file).href, 'red.png'].map(
    (address) => `<image width="100" height="50" xlink:href="${address}"/>`,
  );
  const parts = [
    `<style>@import url(${origin}/b.css); @font-face{font-family:F;src:url(${origin}/c.woff)} *{font-family:F}</style>`,
    // CSS can spell both with escapes, which only the renderer's own isolation stops.
    `<style>@\\69mport "${origin}/d.css"; div{background:\\75rl(${origin}/e.png)}</style>`,
    `<rect width="100" height="50" fill="#0f0" onload="fetch('${origin}/f')"/>`,
    `<script>document.querySelector('rect').setAttribute('fill', 'red'); fetch('${origin}/g')</script>`,
    `<use href="${origin}/h.svg#a"/>`,
    html(`<iframe src="${origin}/i"/><link rel="stylesheet" href="${origin}/j.css"/>.`),
    ...images,
  ];
  const prolog = `<?xml-stylesheet href="${origin}/k.css"?><!DOCTYPE svg SYSTEM "${origin}/l.dtd">`;
  return { markup: prolog + svg(parts.join('')), requests, origin };
}
