import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { pngIn, svgDrawingOf } from '../../../../src/blog/render/svg-drawing';
import { readSvg } from '../../../../src/images/svg/read';
import { dataAddress, html, original, seen, svg } from '../../../support/converted';
import { png } from '../../../support/pictures';
import { svgRenderer } from '../../../support/svg-renderer';

const pngOf = async (text: string | Buffer) =>
  pngIn(await svgRenderer.draw(svgDrawingOf(await readSvg(Buffer.from(text), 'Fallback'))));
const painted = async (text: string | Buffer) => seen(await pngOf(text));
const FULL = 'width="100" height="50"';

test("draw.io's labels are wrapped in their boxes, on a white ground, with no link to its help", async () => {
  const { width, height, count, nameAt, at } = await painted(original('flow.drawio.svg'));
  expect([width, height, nameAt(5, 5), nameAt(768, 250)]).toEqual([1536, 312, 'clear', 'white']);
  expect([at(280, 30), nameAt(960, 30)]).toEqual([[218, 232, 252, 255], 'white']);
  // The third line of each label, which draw.io's own stand-in lacks.
  expect(count('red', [280, 138, 580, 170])).toBeGreaterThan(50);
  expect(count('black', [960, 138, 1250, 170])).toBeGreaterThan(100);
  expect(count('black', [600, 30, 930, 100])).toBe(0);
  expect(count('black', [260, 230, 1270, 312])).toBe(0);
});

test('Korean is drawn, whatever font is named', async () => {
  const text = (letter: string) => pngOf(svg(`<text y="40" font-size="40" font-family="Arial">${letter}</text>`));
  expect((await seen(await text('한'))).count('black')).toBeGreaterThan(150);
  expect(await text('한')).not.toEqual(await text('글'));
});

test.for(['woff2', 'ttf'])('an embedded %s font is used, under the name that the SVG gives it', async (kind) => {
  const font = readFileSync(`node_modules/katex/dist/fonts/KaTeX_Typewriter-Regular.${kind}`).toString('base64');
  const face = `<style>@font-face { font-family: Hand; src: url(data:font/${kind};base64,${font}); }</style>`;
  const inkAtEnd = async (family: string) =>
    (await painted(svg(`${face}<text y="30" font-size="30" font-family="${family}">iiiiii</text>`))).count(
      'black',
      [60, 0, 100, 50],
    );
  expect(await inkAtEnd('Other')).toBe(0);
  expect(await inkAtEnd('Hand, Other')).toBeGreaterThan(20);
});

test("Excalidraw's picture fills the box that uses it", async () => {
  const image = `<image href="${dataAddress('png', png(0xff0000))}" preserveAspectRatio="none" width="100%" height="100%"/>`;
  const inside = `<defs><symbol id="a">${image}</symbol></defs><rect ${FULL} fill="#00f"/><use href="#a" width="50" height="25"/>`;
  expect((await painted(svg(inside))).quarters).toBe('red blue blue blue');
});

test.for([
  ['variables', `<style>:root{--a:#0f0} rect{fill:var(--a, red)}</style><rect ${FULL}/>`],
  [
    'the more specific rule',
    `<style>g > .a:first-child{fill:#0f0} .a{fill:red}</style><g><rect class="a" ${FULL}/></g>`,
  ],
  ['an important rule', `<style>rect{fill:#0f0!important}</style><rect style="fill:red" ${FULL}/>`],
  [
    'the light theme',
    `<style>@media (prefers-color-scheme: light){rect{fill:#0f0}} @media (prefers-color-scheme: dark){rect{fill:red}}</style><rect ${FULL}/>`,
  ],
  ['a newer way to write a colour', `<rect fill="rgb(0 255 0 / 100%)" ${FULL}/>`],
  ['an embedded SVG', `<image ${FULL} href="${dataAddress('svg+xml', svg(`<rect fill="#0f0" ${FULL}/>`))}"/>`],
])('%s gives the colour', async ([, inside]) => {
  expect((await painted(svg(inside))).quarters).toBe('green green green green');
});

test.for([
  ['dark text gets a white ground', 'fill="#222"', '', 'white'],
  ['pale text gets a dark one', 'fill="#fff"', '', 'black'],
  ["Excalidraw's dark mode too", 'fill="#000"', 'filter="invert(93%) hue-rotate(180deg)"', 'black'],
  ['a colour that shows on both gets none', 'fill="#20c997"', '', 'clear'],
  ['its own background stays', 'fill="#fff"', 'style="background: #00f"', 'blue'],
])('%s', async ([, fill, root, ground]) => {
  const { nameAt } = await painted(svg(`<text y="30" font-size="30" ${fill}>Hi</text>`, `${FULL} ${root}`));
  expect(nameAt(90, 45)).toBe(ground);
});

test('a dark ground that ends between two pixels gets no white frame', async () => {
  const { width, count } = await painted(svg('<rect width="99.3" height="49.3"/>'));
  expect([width, count('white')]).toEqual([100, 0]);
});

test('an emoji is drawn in colour', async () => {
  const { count } = await painted(svg(`<rect ${FULL} fill="#fff"/><text y="40" font-size="40">🟥</text>`));
  expect(count('red')).toBeGreaterThan(500);
});

test.for([
  ['nothing', '<g/>', /shows nothing/],
  ['a letter that no font has', '<text y="20">ก</text>', /no font.*U\+0E01/],
  ['a table in a label', html('<table><tr><td>A</td></tr></table>'), /from VS Code/],
  [
    'a WebP',
    `<image ${FULL} href="${dataAddress('webp', readFileSync('test/fixtures/images/accept/lossy.webp'))}"/>`,
    /WebP/,
  ],
] as const)('an SVG that shows %s is refused, and not sent with a hole', async ([, inside, reason]) => {
  await expect(pngOf(svg(inside))).rejects.toThrow(reason);
});
